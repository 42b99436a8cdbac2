// stencil.cl, written by hand.
struct Params { width: i32, height: i32 }

@group(0) @binding(0) var<storage, read_write> next: array<f32>;
@group(0) @binding(1) var<storage, read> grid: array<f32>;
@group(0) @binding(2) var<uniform> params: Params;

fn cell(x: i32, y: i32) -> f32 {
  return grid[clamp(y, 0, params.height - 1) * params.width + clamp(x, 0, params.width - 1)];
}

@compute @workgroup_size(32, 8)
fn stencil(@builtin(global_invocation_id) id: vec3u) {
  let x = i32(id.x);
  let y = i32(id.y);
  if x >= params.width || y >= params.height {
    return;
  }
  let around = cell(x - 1, y) + cell(x + 1, y) + cell(x, y - 1) + cell(x, y + 1);
  next[y * params.width + x] = 0.2 * (grid[y * params.width + x] + around);
}
