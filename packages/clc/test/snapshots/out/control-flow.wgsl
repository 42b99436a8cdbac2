struct classify_arguments {
  count: i32,
  global_size_x: u32,
}

@group(0) @binding(0) var<storage, read_write> data: array<i32>;
@group(0) @binding(1) var<uniform> args: classify_arguments;

@compute @workgroup_size(256, 1, 1)
fn classify(@builtin(global_invocation_id) global_id: vec3u) {
  if global_id.x >= args.global_size_x {
    return;
  }
  let count = args.count;
  var jump = 0;
  var score = 0;
  let trips = select(0u, u32(count), 0 < count);
  let i_end = i32(trips);
  for (var trips_left = trips; trips_left > 0u; trips_left--) {
    let i = i_end - i32(trips_left);
    let selector = data[i];
    switch selector {
      case 0: {
        continue;
      }
      case 1, 2: {
        var entry = 0;
        switch selector {
          case 1: {
            entry = 0;
          }
          case 2: {
            entry = 1;
          }
          default: {
          }
        }
        if entry <= 0 {
          score++;
        }
        score *= 2;
      }
      default: {
        jump = 5;
      }
    }
    if jump != 0 {
      break;
    }
  }
  if jump == 0 {
    score = -score;
  }
  if jump == 5 {
    jump = 0;
  }
  data[0] = score;
}
