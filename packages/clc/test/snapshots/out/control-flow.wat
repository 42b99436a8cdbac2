(module
  (type (func (param i32)))
  (type (func (param i32 i32 i32 i32 i32)))
  (import "host" "memory" (memory 0 65536 shared))
  (func (type 0) (param i32)
    (local i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32)
    local.get 0  i32.load offset=128  local.set 15
    local.get 15  local.set 1
    local.get 0  i32.load offset=256  local.set 15
    local.get 15  local.set 2
    local.get 0  i32.load offset=52  local.set 15
    local.get 15  local.set 3
    local.get 0  i32.load offset=12  local.set 15
    local.get 15  local.set 4
    local.get 0  i32.load offset=64  local.set 15
    local.get 15  local.set 5
    local.get 0  i32.load offset=24  local.set 15
    local.get 15  local.set 6
    local.get 5  local.get 6  i32.mul  local.set 15
    local.get 15  local.set 7
    local.get 4  local.get 7  i32.sub  local.set 15
    local.get 6  local.get 15  i32.gt_u  local.set 16
    local.get 15  local.get 6  local.get 16  select  local.set 17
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
    local.get 17  local.get 4  local.get 16  select  local.set 15
    local.get 15  local.set 6
    local.get 0  i32.load offset=4  local.set 15
    local.get 15  local.set 8
    local.get 0  i32.load offset=56  local.set 15
    local.get 15  local.set 4
    local.get 0  i32.load offset=16  local.set 15
    local.get 15  local.set 7
    local.get 4  local.get 7  i32.mul  local.set 15
    local.get 15  local.set 9
    local.get 8  local.get 9  i32.sub  local.set 15
    local.get 7  local.get 15  i32.gt_u  local.set 16
    local.get 15  local.get 7  local.get 16  select  local.set 17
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
                i32.const 0  local.set 10
                i32.const 0  local.set 11
                i32.const 0  local.set 12
                block
                  loop
                    local.get 12  local.get 2  i32.lt_s  local.set 17
                    local.get 17  i32.eqz  local.set 16
                    local.get 16  if
                      br 2
                    end
                    block
                      local.get 12  i32.const 2  i32.shl  local.set 16
                      local.get 1  local.get 16  i32.add  local.set 17
                      local.get 17  i32.load  local.set 15
                      local.get 15  local.set 13
                      block
                        local.get 13  i32.const 0  i32.eq  local.set 15
                        local.get 15  if
                          br 2
                        end
                        local.get 13  i32.const 1  i32.eq  local.set 15
                        local.get 13  i32.const 2  i32.eq  local.set 17
                        local.get 15  local.get 17  i32.or  local.set 16
                        local.get 16  if
                          i32.const 0  local.set 14
                          block
                            local.get 13  i32.const 1  i32.eq  local.set 18
                            local.get 18  if
                              i32.const 0  local.set 14
                              br 1
                            end
                            local.get 13  i32.const 2  i32.eq  local.set 18
                            local.get 18  if
                              i32.const 1  local.set 14
                              br 1
                            end
                          end
                          local.get 14  i32.const 0  i32.le_s  local.set 18
                          local.get 18  if
                            local.get 11  i32.const 1  i32.add  local.set 19
                            local.get 19  local.set 11
                          end
                          local.get 11  i32.const 1  i32.shl  local.set 18
                          local.get 18  local.set 11
                          br 1
                        end
                        i32.const 5  local.set 10
                      end
                      local.get 10  i32.const 0  i32.ne  local.set 16
                      local.get 16  if
                        br 3
                      end
                    end
                    local.get 12  i32.const 1  i32.add  local.set 16
                    local.get 16  local.set 12
                    br 0
                  end
                end
                local.get 10  i32.const 0  i32.eq  local.set 16
                local.get 16  if
                  i32.const 0  local.get 11  i32.sub  local.set 17
                  local.get 17  local.set 11
                end
                local.get 11  local.set 10
                local.get 1  local.get 10  i32.store
                local.get 9  local.set 9
                local.get 8  i32.const 1  i32.add  local.set 16
                local.get 16  local.set 8
                local.get 8  local.get 4  i32.ge_u  local.set 16
                local.get 16  if
                  br 2
                end
                br 0
              end
            end
            local.get 7  i32.const 1  i32.add  local.set 16
            local.get 16  local.set 7
            local.get 7  local.get 6  i32.ge_u  local.set 16
            local.get 16  if
              br 2
            end
            br 0
          end
        end
        local.get 3  i32.const 1  i32.add  local.set 16
        local.get 16  local.set 3
        local.get 3  local.get 5  i32.ge_u  local.set 16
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
