(module
  (type (func (param i32)))
  (type (func (param i32 i32 i32 i32 i32)))
  (import "host" "memory" (memory 0 65536 shared))
  (func (type 0) (param i32)
    (local v128 i32 v128 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 v128 v128 v128 f32 f32 f32 f32 i32 i32 v128 v128 i32 i32 i32 v128 v128 f32 f32 f32 f32 f32 i32 i32 v128 i32 i32 i32 i32 i32 v128 v128 v128 f32 f32 v128 i32 i32 i32 i32 i32 v128 v128 v128 f32 v128 i32 i32 i32 i32 i32 v128 v128 v128)
    local.get 0  v128.load offset=256  local.set 27
    local.get 27  local.set 1
    local.get 0  i32.load offset=136  local.set 28
    local.get 28  local.set 2
    local.get 0  v128.load offset=272  local.set 27
    local.get 27  local.set 3
    local.get 0  i32.load offset=152  local.set 28
    local.get 28  local.set 4
    local.get 0  i32.load offset=56  local.set 28
    local.get 28  local.set 5
    local.get 0  i32.load offset=16  local.set 28
    local.get 28  local.set 6
    local.get 5  local.get 6  i32.mul  local.set 28
    local.get 28  local.set 7
    local.get 0  i32.load offset=40  local.set 28
    local.get 28  local.set 6
    local.get 7  local.get 6  i32.add  local.set 28
    local.get 28  local.set 5
    local.get 0  i32.load offset=60  local.set 28
    local.get 28  local.set 6
    local.get 0  i32.load offset=20  local.set 28
    local.get 28  local.set 7
    local.get 6  local.get 7  i32.mul  local.set 28
    local.get 28  local.set 8
    local.get 0  i32.load offset=44  local.set 28
    local.get 28  local.set 7
    local.get 8  local.get 7  i32.add  local.set 28
    local.get 28  local.set 6
    local.get 0  i32.load offset=52  local.set 28
    local.get 28  local.set 7
    local.get 0  i32.load offset=12  local.set 28
    local.get 28  local.set 8
    local.get 0  i32.load offset=64  local.set 28
    local.get 28  local.set 9
    local.get 0  i32.load offset=24  local.set 28
    local.get 28  local.set 10
    local.get 9  local.get 10  i32.mul  local.set 28
    local.get 28  local.set 11
    local.get 8  local.get 11  i32.sub  local.set 28
    local.get 10  local.get 28  i32.gt_u  local.set 29
    local.get 28  local.get 10  local.get 29  select  local.set 30
    local.get 30  local.set 9
    local.get 0  i32.load offset=8  local.set 30
    local.get 30  local.set 11
    local.get 0  i32.load offset=60  local.set 30
    local.get 30  local.set 10
    local.get 0  i32.load offset=20  local.set 30
    local.get 30  local.set 8
    local.get 10  local.get 8  i32.mul  local.set 30
    local.get 30  local.set 12
    local.get 11  local.get 12  i32.sub  local.set 30
    local.get 8  local.get 30  i32.gt_u  local.set 29
    local.get 30  local.get 8  local.get 29  select  local.set 28
    local.get 28  local.set 10
    local.get 0  i32.load offset=4  local.set 28
    local.get 28  local.set 12
    local.get 0  i32.load offset=56  local.set 28
    local.get 28  local.set 8
    local.get 0  i32.load offset=16  local.set 28
    local.get 28  local.set 11
    local.get 8  local.get 11  i32.mul  local.set 28
    local.get 28  local.set 13
    local.get 12  local.get 13  i32.sub  local.set 28
    local.get 11  local.get 28  i32.gt_u  local.set 29
    local.get 28  local.get 11  local.get 29  select  local.set 30
    local.get 30  local.set 8
    local.get 0  local.get 7  i32.add  local.set 30
    local.get 30  local.set 13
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
                local.get 5  local.get 16  i32.add  local.set 30
                local.get 6  local.get 15  i32.add  local.set 29
                local.get 30  i32x4.splat  local.set 27
                local.get 27  local.get 29  i32x4.replace_lane 1  local.set 31
                local.get 31  local.set 17
                local.get 3  local.set 18
                local.get 17  f32x4.convert_i32x4_s  local.set 31
                local.get 18  f32x4.convert_i32x4_s  local.set 27
                local.get 31  local.get 27  f32x4.div  local.set 32
                local.get 32  local.set 19
                local.get 19  v128.const i32x4 0x3e800000 0x3e800000 0x3e800000 0x3e800000  f32x4.add  local.set 32
                local.get 32  local.set 18
                local.get 18  f32x4.extract_lane 0  local.set 33
                local.get 33  local.set 20
                local.get 20  f32.floor  local.set 33
                local.get 33  local.set 21
                local.get 18  f32x4.extract_lane 0  local.set 33
                local.get 33  local.get 21  f32.sub  local.set 34
                local.get 1  i32x4.extract_lane 0  local.set 29
                local.get 29  f32.convert_i32_s  local.set 35
                local.get 34  local.get 35  f32.mul  local.set 36
                local.get 36  f32.const 0x1p-1  f32.sub  local.set 37
                local.get 37  local.set 20
                local.get 20  f32.floor  local.set 37
                local.get 37  local.set 21
                local.get 21  i32.trunc_sat_f32_s  local.set 29
                local.get 29  local.set 16
                local.get 20  f32.floor  local.set 37
                local.get 37  local.set 21
                local.get 20  local.get 21  f32.sub  local.set 37
                local.get 37  local.set 22
                local.get 1  i32x4.extract_lane 0  local.set 29
                local.get 16  local.get 29  i32.lt_u  local.set 30
                local.get 1  i32x4.extract_lane 0  local.set 28
                local.get 28  i32.const -1  i32.add  local.set 38
                local.get 16  local.get 38  local.get 30  select  local.set 39
                local.get 39  local.set 15
                local.get 16  i32.const 1  i32.add  local.set 39
                local.get 1  i32x4.extract_lane 0  local.set 38
                local.get 39  local.get 38  i32.lt_u  local.set 28
                local.get 16  i32.const 1  i32.add  local.set 30
                local.get 30  i32.const 0  local.get 28  select  local.set 29
                local.get 29  local.set 14
                local.get 18  f32x4.extract_lane 1  local.set 37
                local.get 37  local.set 21
                local.get 21  f32.floor  local.set 37
                local.get 37  local.set 20
                local.get 18  f32x4.extract_lane 1  local.set 37
                local.get 37  local.get 20  f32.sub  local.set 36
                local.get 1  i32x4.extract_lane 1  local.set 29
                local.get 29  f32.convert_i32_s  local.set 35
                local.get 36  local.get 35  f32.mul  local.set 34
                local.get 34  f32.const 0x1p-1  f32.sub  local.set 33
                local.get 33  local.set 21
                local.get 21  f32.floor  local.set 33
                local.get 33  local.set 20
                local.get 20  i32.trunc_sat_f32_s  local.set 29
                local.get 29  local.set 16
                local.get 21  f32.floor  local.set 33
                local.get 33  local.set 20
                local.get 21  local.get 20  f32.sub  local.set 33
                local.get 33  local.set 23
                local.get 1  i32x4.extract_lane 1  local.set 29
                local.get 16  local.get 29  i32.lt_u  local.set 30
                local.get 1  i32x4.extract_lane 1  local.set 28
                local.get 28  i32.const -1  i32.add  local.set 38
                local.get 16  local.get 38  local.get 30  select  local.set 39
                local.get 39  local.set 24
                local.get 16  i32.const 1  i32.add  local.set 39
                local.get 1  i32x4.extract_lane 1  local.set 38
                local.get 39  local.get 38  i32.lt_u  local.set 28
                local.get 16  i32.const 1  i32.add  local.set 30
                local.get 30  i32.const 0  local.get 28  select  local.set 29
                local.get 29  local.set 25
                f32.const 0x1p+0  local.get 22  f32.sub  local.set 33
                f32.const 0x1p+0  local.get 23  f32.sub  local.set 34
                local.get 33  local.get 34  f32.mul  local.set 35
                local.get 35  f32x4.splat  local.set 32
                local.get 1  i32x4.extract_lane 0  local.set 29
                local.get 24  local.get 29  i32.mul  local.set 30
                local.get 30  local.get 15  i32.add  local.set 28
                local.get 28  i32.const 4  i32.shl  local.set 38
                local.get 2  local.get 38  i32.add  local.set 39
                local.get 39  v128.load  local.set 27
                local.get 32  local.get 27  f32x4.mul  local.set 31
                f32.const 0x1p+0  local.get 23  f32.sub  local.set 36
                local.get 22  local.get 36  f32.mul  local.set 37
                local.get 37  f32x4.splat  local.set 40
                local.get 1  i32x4.extract_lane 0  local.set 41
                local.get 24  local.get 41  i32.mul  local.set 42
                local.get 42  local.get 14  i32.add  local.set 43
                local.get 43  i32.const 4  i32.shl  local.set 44
                local.get 2  local.get 44  i32.add  local.set 45
                local.get 45  v128.load  local.set 46
                local.get 40  local.get 46  f32x4.mul  local.set 47
                local.get 31  local.get 47  f32x4.add  local.set 48
                f32.const 0x1p+0  local.get 22  f32.sub  local.set 49
                local.get 49  local.get 23  f32.mul  local.set 50
                local.get 50  f32x4.splat  local.set 51
                local.get 1  i32x4.extract_lane 0  local.set 52
                local.get 25  local.get 52  i32.mul  local.set 53
                local.get 53  local.get 15  i32.add  local.set 54
                local.get 54  i32.const 4  i32.shl  local.set 55
                local.get 2  local.get 55  i32.add  local.set 56
                local.get 56  v128.load  local.set 57
                local.get 51  local.get 57  f32x4.mul  local.set 58
                local.get 48  local.get 58  f32x4.add  local.set 59
                local.get 22  local.get 23  f32.mul  local.set 60
                local.get 60  f32x4.splat  local.set 61
                local.get 1  i32x4.extract_lane 0  local.set 62
                local.get 25  local.get 62  i32.mul  local.set 63
                local.get 63  local.get 14  i32.add  local.set 64
                local.get 64  i32.const 4  i32.shl  local.set 65
                local.get 2  local.get 65  i32.add  local.set 66
                local.get 66  v128.load  local.set 67
                local.get 61  local.get 67  f32x4.mul  local.set 68
                local.get 59  local.get 68  f32x4.add  local.set 69
                local.get 69  local.set 18
                local.get 17  i32x4.extract_lane 0  local.set 66
                local.get 66  local.set 25
                local.get 17  i32x4.extract_lane 1  local.set 66
                local.get 66  local.set 24
                local.get 1  i32x4.extract_lane 0  local.set 66
                local.get 25  local.get 66  i32.lt_u  local.set 65
                local.get 1  i32x4.extract_lane 1  local.set 64
                local.get 24  local.get 64  i32.lt_u  local.set 63
                local.get 65  local.get 63  i32.and  local.set 62
                local.get 62  if
                  local.get 1  i32x4.extract_lane 0  local.set 56
                  local.get 24  local.get 56  i32.mul  local.set 55
                  local.get 55  local.get 25  i32.add  local.set 54
                  local.get 54  i32.const 4  i32.shl  local.set 53
                  local.get 2  local.get 53  i32.add  local.set 52
                  local.get 52  v128.load  local.set 69
                  local.get 69  local.set 19
                else
                  v128.const i32x4 0x00000000 0x00000000 0x00000000 0x00000000  local.set 19
                end
                local.get 19  local.set 26
                local.get 18  local.get 26  f32x4.add  local.set 69
                local.get 69  local.set 19
                local.get 17  i32x4.extract_lane 0  local.set 62
                local.get 3  i32x4.extract_lane 0  local.set 63
                local.get 62  local.get 63  i32.lt_u  local.set 64
                local.get 17  i32x4.extract_lane 1  local.set 65
                local.get 3  i32x4.extract_lane 1  local.set 66
                local.get 65  local.get 66  i32.lt_u  local.set 52
                local.get 64  local.get 52  i32.and  local.set 53
                local.get 53  if
                  local.get 17  i32x4.extract_lane 1  local.set 54
                  local.get 3  i32x4.extract_lane 0  local.set 55
                  local.get 54  local.get 55  i32.mul  local.set 56
                  local.get 17  i32x4.extract_lane 0  local.set 45
                  local.get 56  local.get 45  i32.add  local.set 44
                  local.get 44  i32.const 4  i32.shl  local.set 43
                  local.get 4  local.get 43  i32.add  local.set 42
                  local.get 42  local.get 19  v128.store
                end
                local.get 13  local.set 13
                local.get 12  i32.const 1  i32.add  local.set 53
                local.get 53  local.set 12
                local.get 12  local.get 8  i32.ge_u  local.set 53
                local.get 53  if
                  br 2
                end
                br 0
              end
            end
            local.get 11  i32.const 1  i32.add  local.set 53
            local.get 53  local.set 11
            local.get 11  local.get 10  i32.ge_u  local.set 53
            local.get 53  if
              br 2
            end
            br 0
          end
        end
        local.get 7  i32.const 1  i32.add  local.set 53
        local.get 53  local.set 7
        local.get 7  local.get 9  i32.ge_u  local.set 53
        local.get 53  if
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
