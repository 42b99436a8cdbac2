struct brighten_arguments {
  first: vec2u,
  global_size_x: u32,
}

@group(0) @binding(0) var<storage, read_write> pixels: array<u32>;
@group(0) @binding(1) var<uniform> args: brighten_arguments;

fn bitcast_uchar4_from_uint(a: u32) -> vec4u {
  return vec4u(a & 0xffu, (a >> 8u) & 0xffu, (a >> 16u) & 0xffu, (a >> 24u) & 0xffu);
}

fn popcount_uint(x: u32) -> u32 {
  return countOneBits(x);
}

fn bitcast_uint_from_uchar4(a: vec4u) -> u32 {
  return a.x | (a.y << 8u) | (a.z << 16u) | (a.w << 24u);
}

@compute @workgroup_size(256, 1, 1)
fn brighten(@builtin(global_invocation_id) global_id: vec3u) {
  if global_id.x >= args.global_size_x {
    return;
  }
  let first = args.first;
  var pixel = bitcast_uchar4_from_uint(pixels[i32(first.x) + 1]);
  let value = pixel.zx;
  pixel.x = value.x;
  pixel.z = value.y;
  pixels[i32(first.x)] = popcount_uint(bitcast_uint_from_uchar4(pixel));
}
