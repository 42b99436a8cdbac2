struct saxpy_arguments {
  a: f32,
  global_size_x: u32,
}

@group(0) @binding(0) var<storage, read_write> y: array<f32>;
@group(0) @binding(1) var<storage, read> x: array<f32>;
@group(0) @binding(2) var<uniform> args: saxpy_arguments;

@compute @workgroup_size(256, 1, 1)
fn saxpy(@builtin(global_invocation_id) global_id: vec3u) {
  if global_id.x >= args.global_size_x {
    return;
  }
  let a = args.a;
  let i = global_id.x;
  y[i] += a * x[i];
}
