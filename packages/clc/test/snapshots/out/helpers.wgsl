struct Ray {
  origin: vec3f,
  direction: vec3f,
}

struct shade_arguments {
  width: i32,
  eye: vec4f,
  global_size_x: u32,
}

@group(0) @binding(0) var<storage, read_write> pixels: array<vec4f>;
@group(0) @binding(1) var<storage, read> heights: array<f32>;
@group(0) @binding(2) var<uniform> args: shade_arguments;
const weights: array<f32, 3> = array<f32, 3>(0.25f, 0.5f, 0.25f);
var<private> seed: u32;

fn blur(row: u32, x: i32) -> f32 {
  var sum = 0.0f;
  for (var tap = 0; tap < 3; tap++) {
    sum += weights[tap] * heights[row + u32(x + tap)];
  }
  return sum;
}

fn next_random() -> u32 {
  seed = seed * 1664525u + 0x3c6ef35fu;
  return seed >> 8u;
}

@compute @workgroup_size(256, 1, 1)
fn shade(@builtin(global_invocation_id) global_id: vec3u) {
  if global_id.x >= args.global_size_x {
    return;
  }
  let width = args.width;
  let eye = args.eye.xyz;
  let x = i32(global_id.x);
  let y = i32(global_id.y);
  seed = u32(x ^ y);
  var ray = Ray(eye, vec3f(f32(x), f32(y), blur(u32(y * width), x)));
  let result = next_random();
  if (result & 1u) != 0u {
    ray.direction.z = -ray.direction.z;
  }
  pixels[y * width + x] = vec4f(ray.direction - ray.origin, 1.0f);
}
