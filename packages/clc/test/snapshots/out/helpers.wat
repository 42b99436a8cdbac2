(module
  (type (func (param i32)))
  (type (func (param i32 i32 i32 i32 i32)))
  (import "host" "memory" (memory 0 65536 shared))
  (func (type 0) (param i32)
    (local i32 i32 i32 v128 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 v128 i32 f32 f32 v128 v128 i32 v128 i32 i32 f32 f32 f32 v128 v128 f32 f32 v128 v128 i32)
    local.get 0  i32.load offset=128  local.set 23
    local.get 23  local.set 1
    local.get 0  i32.load offset=136  local.set 23
    local.get 23  local.set 2
    local.get 0  i32.load offset=256  local.set 23
    local.get 23  local.set 3
    local.get 0  v128.load offset=272  local.set 24
    local.get 24  local.set 4
    local.get 0  i32.load offset=56  local.set 23
    local.get 23  local.set 5
    local.get 0  i32.load offset=16  local.set 23
    local.get 23  local.set 6
    local.get 5  local.get 6  i32.mul  local.set 23
    local.get 23  local.set 7
    local.get 0  i32.load offset=40  local.set 23
    local.get 23  local.set 6
    local.get 7  local.get 6  i32.add  local.set 23
    local.get 23  local.set 5
    local.get 0  i32.load offset=60  local.set 23
    local.get 23  local.set 6
    local.get 0  i32.load offset=20  local.set 23
    local.get 23  local.set 7
    local.get 6  local.get 7  i32.mul  local.set 23
    local.get 23  local.set 8
    local.get 0  i32.load offset=44  local.set 23
    local.get 23  local.set 7
    local.get 8  local.get 7  i32.add  local.set 23
    local.get 23  local.set 6
    local.get 0  i32.load offset=52  local.set 23
    local.get 23  local.set 7
    local.get 0  i32.load offset=12  local.set 23
    local.get 23  local.set 8
    local.get 0  i32.load offset=64  local.set 23
    local.get 23  local.set 9
    local.get 0  i32.load offset=24  local.set 23
    local.get 23  local.set 10
    local.get 9  local.get 10  i32.mul  local.set 23
    local.get 23  local.set 11
    local.get 8  local.get 11  i32.sub  local.set 23
    local.get 10  local.get 23  i32.gt_u  local.set 25
    local.get 23  local.get 10  local.get 25  select  local.set 26
    local.get 26  local.set 9
    local.get 0  i32.load offset=8  local.set 26
    local.get 26  local.set 11
    local.get 0  i32.load offset=60  local.set 26
    local.get 26  local.set 10
    local.get 0  i32.load offset=20  local.set 26
    local.get 26  local.set 8
    local.get 10  local.get 8  i32.mul  local.set 26
    local.get 26  local.set 12
    local.get 11  local.get 12  i32.sub  local.set 26
    local.get 8  local.get 26  i32.gt_u  local.set 25
    local.get 26  local.get 8  local.get 25  select  local.set 23
    local.get 23  local.set 10
    local.get 0  i32.load offset=4  local.set 23
    local.get 23  local.set 12
    local.get 0  i32.load offset=56  local.set 23
    local.get 23  local.set 8
    local.get 0  i32.load offset=16  local.set 23
    local.get 23  local.set 11
    local.get 8  local.get 11  i32.mul  local.set 23
    local.get 23  local.set 13
    local.get 12  local.get 13  i32.sub  local.set 23
    local.get 11  local.get 23  i32.gt_u  local.set 25
    local.get 23  local.get 11  local.get 25  select  local.set 26
    local.get 26  local.set 8
    local.get 0  local.get 7  i32.add  local.set 26
    local.get 26  local.set 13
    i32.const 0  local.set 7
    block
      loop
        i32.const 0  local.set 11
        block
          loop
            i32.const 0  local.set 12
            block
              loop
                local.get 12  local.set 14
                local.get 11  local.set 15
                local.get 7  local.set 16
                local.get 14  local.set 16
                local.get 5  local.get 16  i32.add  local.set 26
                local.get 26  local.set 14
                local.get 6  local.get 15  i32.add  local.set 26
                local.get 26  local.set 16
                local.get 14  local.get 16  i32.xor  local.set 26
                local.get 26  local.set 15
                local.get 4  local.set 17
                local.get 16  local.get 3  i32.mul  local.set 26
                local.get 26  i32.const 2  i32.shl  local.set 25
                local.get 2  local.get 25  i32.add  local.set 23
                local.get 23  local.set 18
                local.get 14  i32.const 2  i32.shl  local.set 23
                local.get 18  local.get 23  i32.add  local.set 25
                local.get 25  f32.load  local.set 27
                f32.const 0x1p-2  local.get 27  f32.mul  local.set 28
                f32.const 0x0p+0  local.get 28  f32.add  local.set 29
                local.get 29  local.set 19
                local.get 14  i32.const 2  i32.shl  local.set 25
                local.get 18  local.get 25  i32.add  local.set 23
                local.get 23  f32.load offset=4  local.set 29
                f32.const 0x1p-1  local.get 29  f32.mul  local.set 28
                local.get 19  local.get 28  f32.add  local.set 27
                local.get 27  local.set 19
                local.get 14  i32.const 2  i32.shl  local.set 23
                local.get 18  local.get 23  i32.add  local.set 25
                local.get 25  f32.load offset=8  local.set 27
                f32.const 0x1p-2  local.get 27  f32.mul  local.set 28
                local.get 19  local.get 28  f32.add  local.set 29
                local.get 29  local.set 19
                local.get 19  local.set 20
                local.get 14  f32.convert_i32_s  local.set 29
                local.get 16  f32.convert_i32_s  local.set 28
                local.get 29  f32x4.splat  local.set 24
                local.get 24  local.get 28  f32x4.replace_lane 1  local.set 30
                local.get 30  local.get 20  f32x4.replace_lane 2  local.set 31
                local.get 31  local.set 21
                local.get 17  local.set 22
                local.get 21  local.set 17
                local.get 15  i32.const 1664525  i32.mul  local.set 25
                local.get 25  local.set 18
                local.get 18  i32.const 1013904223  i32.add  local.set 25
                local.get 25  local.set 15
                local.get 15  i32.const 8  i32.shr_u  local.set 25
                local.get 25  local.set 18
                local.get 18  i32.const 1  i32.and  local.set 25
                local.get 25  i32.const 0  i32.ne  local.set 23
                local.get 23  if
                  local.get 17  f32x4.extract_lane 2  local.set 28
                  local.get 28  f32.neg  local.set 29
                  local.get 17  f32x4.extract_lane 0  local.set 27
                  local.get 27  f32x4.splat  local.set 31
                  local.get 17  f32x4.extract_lane 1  local.set 32
                  local.get 31  local.get 32  f32x4.replace_lane 1  local.set 30
                  local.get 17  f32x4.extract_lane 2  local.set 33
                  local.get 30  local.get 33  f32x4.replace_lane 2  local.set 24
                  local.get 24  local.get 29  f32x4.replace_lane 3  local.set 34
                  local.get 34  local.get 34  i8x16.shuffle 0 1 2 3 4 5 6 7 12 13 14 15 0 1 2 3  local.set 35
                  local.get 35  local.set 21
                  local.get 21  local.set 17
                end
                local.get 17  local.get 22  f32x4.sub  local.set 35
                local.get 35  f32x4.extract_lane 0  local.set 33
                local.get 33  f32x4.splat  local.set 34
                local.get 35  f32x4.extract_lane 1  local.set 32
                local.get 34  local.get 32  f32x4.replace_lane 1  local.set 24
                local.get 35  f32x4.extract_lane 2  local.set 27
                local.get 24  local.get 27  f32x4.replace_lane 2  local.set 30
                local.get 30  f32.const 0x1p+0  f32x4.replace_lane 3  local.set 31
                local.get 31  local.set 21
                local.get 16  local.get 3  i32.mul  local.set 23
                local.get 23  local.get 14  i32.add  local.set 25
                local.get 25  i32.const 4  i32.shl  local.set 26
                local.get 1  local.get 26  i32.add  local.set 36
                local.get 36  local.get 21  v128.store
                local.get 13  local.set 13
                local.get 12  i32.const 1  i32.add  local.set 36
                local.get 36  local.set 12
                local.get 12  local.get 8  i32.ge_u  local.set 36
                local.get 36  if
                  br 2
                end
                br 0
              end
            end
            local.get 11  i32.const 1  i32.add  local.set 36
            local.get 36  local.set 11
            local.get 11  local.get 10  i32.ge_u  local.set 36
            local.get 36  if
              br 2
            end
            br 0
          end
        end
        local.get 7  i32.const 1  i32.add  local.set 36
        local.get 36  local.set 7
        local.get 7  local.get 9  i32.ge_u  local.set 36
        local.get 36  if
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
