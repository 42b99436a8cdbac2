(module
  (type (func (param i32)))
  (type (func (param i32 i32 i32 i32 i32)))
  (import "host" "memory" (memory 0 65536 shared))
  (func (type 0) (param i32)
    (local i32 i64 i32 i32 i32 i32 i32 i32 i32 i32 v128 v128 i32 i32 i64 i32 i32 i32 i32 i32 i32 v128 v128 v128 v128 i32 i32 i32)
    local.get 0  i32.load offset=128  local.set 14
    local.get 14  local.set 1
    local.get 0  i64.load offset=256  local.set 15
    local.get 15  local.set 2
    local.get 0  i32.load offset=52  local.set 14
    local.get 14  local.set 3
    local.get 0  i32.load offset=12  local.set 14
    local.get 14  local.set 4
    local.get 0  i32.load offset=64  local.set 14
    local.get 14  local.set 5
    local.get 0  i32.load offset=24  local.set 14
    local.get 14  local.set 6
    local.get 5  local.get 6  i32.mul  local.set 14
    local.get 14  local.set 7
    local.get 4  local.get 7  i32.sub  local.set 14
    local.get 6  local.get 14  i32.gt_u  local.set 16
    local.get 14  local.get 6  local.get 16  select  local.set 17
    local.get 17  local.set 5
    local.get 0  i32.load offset=8  local.set 17
    local.get 17  local.set 7
    local.get 0  i32.load offset=60  local.set 17
    local.get 17  local.set 6
    local.get 0  i32.load offset=20  local.set 17
    local.get 17  local.set 4
    local.get 6  local.get 4  i32.mul  local.set 17
    local.get 17  local.set 8
    local.get 7  local.get 8  i32.sub  local.set 17
    local.get 4  local.get 17  i32.gt_u  local.set 16
    local.get 17  local.get 4  local.get 16  select  local.set 14
    local.get 14  local.set 6
    local.get 0  i32.load offset=4  local.set 14
    local.get 14  local.set 8
    local.get 0  i32.load offset=56  local.set 14
    local.get 14  local.set 4
    local.get 0  i32.load offset=16  local.set 14
    local.get 14  local.set 7
    local.get 4  local.get 7  i32.mul  local.set 14
    local.get 14  local.set 9
    local.get 8  local.get 9  i32.sub  local.set 14
    local.get 7  local.get 14  i32.gt_u  local.set 16
    local.get 14  local.get 7  local.get 16  select  local.set 17
    local.get 17  local.set 4
    local.get 0  local.get 3  i32.add  local.set 17
    local.get 17  local.set 9
    i32.const 0  local.set 3
    block
      loop
        i32.const 0  local.set 7
        block
          loop
            i32.const 0  local.set 8
            block
              loop
                local.get 8  local.set 10
                local.get 7  local.set 10
                local.get 3  local.set 10
                local.get 2  i32.wrap_i64  local.set 17
                local.get 17  i32.const 2  i32.shl  local.set 16
                local.get 1  local.get 16  i32.add  local.set 14
                local.get 14  i32.load offset=4  local.set 18
                local.get 18  local.set 10
                local.get 10  i32.const 255  i32.and  local.set 18
                local.get 10  i32.const 8  i32.shr_u  local.set 14
                local.get 14  i32.const 255  i32.and  local.set 16
                local.get 10  i32.const 16  i32.shr_u  local.set 17
                local.get 17  i32.const 255  i32.and  local.set 19
                local.get 10  i32.const 24  i32.shr_u  local.set 20
                local.get 20  i32.const 255  i32.and  local.set 21
                local.get 18  i32x4.splat  local.set 22
                local.get 22  local.get 16  i32x4.replace_lane 1  local.set 23
                local.get 23  local.get 19  i32x4.replace_lane 2  local.set 24
                local.get 24  local.get 21  i32x4.replace_lane 3  local.set 25
                local.get 25  local.set 11
                local.get 11  local.get 11  i8x16.shuffle 8 9 10 11 0 1 2 3 8 9 10 11 8 9 10 11  local.set 25
                local.get 25  local.set 12
                local.get 12  i32x4.extract_lane 0  local.set 21
                local.get 21  i32x4.splat  local.set 25
                local.get 25  local.get 11  i8x16.shuffle 0 1 2 3 20 21 22 23 24 25 26 27 28 29 30 31  local.set 24
                local.get 24  local.set 11
                local.get 12  i32x4.extract_lane 1  local.set 21
                local.get 21  i32x4.splat  local.set 24
                local.get 11  local.get 24  i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 12 13 14 15  local.set 25
                local.get 25  local.set 11
                local.get 11  local.set 12
                local.get 12  i32x4.extract_lane 0  local.set 21
                local.get 12  i32x4.extract_lane 1  local.set 20
                local.get 20  i32.const 8  i32.shl  local.set 19
                local.get 21  local.get 19  i32.or  local.set 17
                local.get 12  i32x4.extract_lane 2  local.set 16
                local.get 16  i32.const 16  i32.shl  local.set 14
                local.get 17  local.get 14  i32.or  local.set 18
                local.get 12  i32x4.extract_lane 3  local.set 26
                local.get 26  i32.const 24  i32.shl  local.set 27
                local.get 18  local.get 27  i32.or  local.set 28
                local.get 28  local.set 10
                local.get 10  i32.popcnt  local.set 28
                local.get 28  local.set 13
                local.get 2  i32.wrap_i64  local.set 28
                local.get 28  i32.const 2  i32.shl  local.set 27
                local.get 1  local.get 27  i32.add  local.set 26
                local.get 26  local.get 13  i32.store
                local.get 9  local.set 9
                local.get 8  i32.const 1  i32.add  local.set 26
                local.get 26  local.set 8
                local.get 8  local.get 4  i32.ge_u  local.set 26
                local.get 26  if
                  br 2
                end
                br 0
              end
            end
            local.get 7  i32.const 1  i32.add  local.set 26
            local.get 26  local.set 7
            local.get 7  local.get 6  i32.ge_u  local.set 26
            local.get 26  if
              br 2
            end
            br 0
          end
        end
        local.get 3  i32.const 1  i32.add  local.set 26
        local.get 26  local.set 3
        local.get 3  local.get 5  i32.ge_u  local.set 26
        local.get 26  if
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
