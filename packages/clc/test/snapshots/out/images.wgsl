struct blend_arguments {
  picture_size: vec4i,
  result_size: vec4i,
  global_size_x: u32,
}

@group(0) @binding(0) var<uniform> args: blend_arguments;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var result: texture_storage_2d<rgba32float, write>;

fn get_result_dim_int4(size: vec4i) -> vec2i {
  return size.xy;
}

fn write_result_int4(size: vec4i, point: vec2i, color: vec4f) {
  let texel = color;
  if u32(point.x) < u32(size.x) && u32(point.y) < u32(size.y) {
    textureStore(result, vec2i(point.x, point.y), texel);
  }
}

fn floor_float(x: f32) -> f32 {
  return floor(x);
}

fn read_picture_int4(size: vec4i, point: vec2f) -> vec4f {
  let x_exact = (point.x - floor_float(point.x)) * f32(size.x) - 0.5f;
  let x_floor = i32(floor_float(x_exact));
  let x_fraction = x_exact - floor_float(x_exact);
  let x0 = select(size.x - 1, x_floor, u32(x_floor) < u32(size.x));
  let x1 = select(0, x_floor + 1, u32(x_floor + 1) < u32(size.x));
  let y_exact = (point.y - floor_float(point.y)) * f32(size.y) - 0.5f;
  let y_floor = i32(floor_float(y_exact));
  let y_fraction = y_exact - floor_float(y_exact);
  let y0 = select(size.y - 1, y_floor, u32(y_floor) < u32(size.y));
  let y1 = select(0, y_floor + 1, u32(y_floor + 1) < u32(size.y));
  let texel = vec4f((1.0f - x_fraction) * (1.0f - y_fraction)) * textureLoad(picture, vec2i(x0, y0), 0) + vec4f(x_fraction * (1.0f - y_fraction)) * textureLoad(picture, vec2i(x1, y0), 0) + vec4f((1.0f - x_fraction) * y_fraction) * textureLoad(picture, vec2i(x0, y1), 0) + vec4f(x_fraction * y_fraction) * textureLoad(picture, vec2i(x1, y1), 0);
  return texel;
}

fn shifted(picture_size: vec4i, point: vec2f) -> vec4f {
  return read_picture_int4(picture_size, point + 0.25f);
}

fn read_picture_int4_2(size: vec4i, point: vec2i) -> vec4f {
  let x = point.x;
  let y = point.y;
  let texel = select(vec4f(0.0f), textureLoad(picture, vec2i(x, y), 0), u32(x) < u32(size.x) && u32(y) < u32(size.y));
  return texel;
}

@compute @workgroup_size(256, 1, 1)
fn blend(@builtin(global_invocation_id) global_id: vec3u) {
  if global_id.x >= args.global_size_x {
    return;
  }
  let picture_size = args.picture_size;
  let result_size = args.result_size;
  let at = vec2i(i32(global_id.x), i32(global_id.y));
  let point = vec2f(at) / vec2f(get_result_dim_int4(result_size));
  write_result_int4(result_size, at, shifted(picture_size, point) + read_picture_int4_2(picture_size, at));
}
