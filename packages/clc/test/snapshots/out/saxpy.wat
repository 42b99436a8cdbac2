(module
  (type (func (param i32)))
  (type (func (param i32 i32 i32 i32 i32)))
  (import "host" "memory" (memory 0 65536 shared))
  (func (type 0) (param i32)
    (local i32 i32 f32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 v128 v128 i32 f32 i32 i32 v128 v128 i32 v128 v128 v128)
    local.get 0  i32.load offset=128  local.set 16
    local.get 16  local.set 1
    local.get 0  i32.load offset=136  local.set 16
    local.get 16  local.set 2
    local.get 0  f32.load offset=256  local.set 17
    local.get 17  local.set 3
    local.get 0  i32.load offset=56  local.set 16
    local.get 16  local.set 4
    local.get 0  i32.load offset=16  local.set 16
    local.get 16  local.set 5
    local.get 4  local.get 5  i32.mul  local.set 16
    local.get 16  local.set 6
    local.get 0  i32.load offset=40  local.set 16
    local.get 16  local.set 5
    local.get 6  local.get 5  i32.add  local.set 16
    local.get 16  local.set 4
    local.get 0  i32.load offset=52  local.set 16
    local.get 16  local.set 5
    local.get 0  i32.load offset=12  local.set 16
    local.get 16  local.set 6
    local.get 0  i32.load offset=64  local.set 16
    local.get 16  local.set 7
    local.get 0  i32.load offset=24  local.set 16
    local.get 16  local.set 8
    local.get 7  local.get 8  i32.mul  local.set 16
    local.get 16  local.set 9
    local.get 6  local.get 9  i32.sub  local.set 16
    local.get 8  local.get 16  i32.gt_u  local.set 18
    local.get 16  local.get 8  local.get 18  select  local.set 19
    local.get 19  local.set 7
    local.get 0  i32.load offset=8  local.set 19
    local.get 19  local.set 9
    local.get 0  i32.load offset=60  local.set 19
    local.get 19  local.set 8
    local.get 0  i32.load offset=20  local.set 19
    local.get 19  local.set 6
    local.get 8  local.get 6  i32.mul  local.set 19
    local.get 19  local.set 10
    local.get 9  local.get 10  i32.sub  local.set 19
    local.get 6  local.get 19  i32.gt_u  local.set 18
    local.get 19  local.get 6  local.get 18  select  local.set 16
    local.get 16  local.set 8
    local.get 0  i32.load offset=4  local.set 16
    local.get 16  local.set 10
    local.get 0  i32.load offset=56  local.set 16
    local.get 16  local.set 6
    local.get 0  i32.load offset=16  local.set 16
    local.get 16  local.set 9
    local.get 6  local.get 9  i32.mul  local.set 16
    local.get 16  local.set 11
    local.get 10  local.get 11  i32.sub  local.set 16
    local.get 9  local.get 16  i32.gt_u  local.set 18
    local.get 16  local.get 9  local.get 18  select  local.set 19
    local.get 19  local.set 6
    local.get 0  local.get 5  i32.add  local.set 19
    local.get 19  local.set 11
    i32.const 0  local.set 5
    block
      loop
        i32.const 0  local.set 9
        block
          loop
            i32.const 0  local.set 10
            block
              loop
                local.get 10  local.set 12
                local.get 9  local.set 13
                local.get 5  local.set 13
                local.get 12  i32.const 0  i32.add  local.set 19
                local.get 19  local.set 13
                local.get 4  local.get 13  i32.add  local.set 19
                local.get 19  local.set 12
                local.get 12  i32.const 2  i32.shl  local.set 19
                local.get 1  local.get 19  i32.add  local.set 18
                local.get 18  v128.load  local.set 20
                local.get 3  f32x4.splat  local.set 21
                local.get 12  i32.const 2  i32.shl  local.set 16
                local.get 2  local.get 16  i32.add  local.set 22
                local.get 22  v128.load  local.set 23
                local.get 21  local.get 23  f32x4.mul  local.set 24
                local.get 20  local.get 24  f32x4.add  local.set 25
                local.get 25  local.set 14
                local.get 12  i32.const 2  i32.shl  local.set 22
                local.get 1  local.get 22  i32.add  local.set 16
                local.get 16  local.get 14  v128.store
                local.get 11  local.set 11
                local.get 10  i32.const 4  i32.add  local.set 16
                local.get 16  local.set 10
                local.get 10  local.get 6  i32.ge_u  local.set 16
                local.get 16  if
                  br 2
                end
                br 0
              end
            end
            local.get 9  i32.const 1  i32.add  local.set 16
            local.get 16  local.set 9
            local.get 9  local.get 8  i32.ge_u  local.set 16
            local.get 16  if
              br 2
            end
            br 0
          end
        end
        local.get 5  i32.const 1  i32.add  local.set 16
        local.get 16  local.set 5
        local.get 5  local.get 7  i32.ge_u  local.set 16
        local.get 16  if
          br 2
        end
        br 0
      end
    end)
  (func (type 1) (param i32 i32 i32 i32 i32)
    (local i32 i32 i32 i32 i32 i32 i32)
    local.get 0  i32.load offset=28  local.set 9
    local.get 9  local.set 5
    local.get 0  i32.load offset=32  local.set 9
    local.get 9  local.set 6
    i32.const 0  local.set 7
    block
      loop
        local.get 0  local.get 1  i32.store offset=56
        local.get 0  local.get 2  i32.store offset=60
        local.get 0  local.get 3  i32.store offset=64
        i32.const 0  local.set 8
        block
          loop
            local.get 0  i32.const 0  i32.store offset=68
            local.get 8  i32.const 0  i32.eq  local.set 9
            local.get 9  if
              local.get 0  call 0
            end
            local.get 0  i32.load offset=68  local.set 9
            local.get 9  local.set 8
            local.get 8  i32.const 0  i32.eq  local.set 9
            local.get 9  if
              br 2
            end
            br 0
          end
        end
        local.get 1  i32.const 1  i32.add  local.set 9
        local.get 9  local.set 1
        local.get 1  local.get 5  i32.eq  local.set 9
        local.get 9  if
          i32.const 0  local.set 1
          local.get 2  i32.const 1  i32.add  local.set 10
          local.get 10  local.set 2
          local.get 2  local.get 6  i32.eq  local.set 10
          local.get 10  if
            i32.const 0  local.set 2
            local.get 3  i32.const 1  i32.add  local.set 11
            local.get 11  local.set 3
          end
        end
        local.get 7  i32.const 1  i32.add  local.set 9
        local.get 9  local.set 7
        local.get 7  local.get 4  i32.ge_u  local.set 9
        local.get 9  if
          br 2
        end
        br 0
      end
    end)
  (export "run" (func 1)))
