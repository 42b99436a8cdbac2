// matmul.cl, written by hand.
const TILE = 16u;

@group(0) @binding(0) var<storage, read_write> c: array<f32>;
@group(0) @binding(1) var<storage, read> a: array<f32>;
@group(0) @binding(2) var<storage, read> b: array<f32>;
@group(0) @binding(3) var<uniform> n: u32;

var<workgroup> a_tile: array<array<f32, TILE>, TILE>;
var<workgroup> b_tile: array<array<f32, TILE>, TILE>;

@compute @workgroup_size(TILE, TILE)
fn matmul(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) item: vec3u) {
  var sum = 0.0f;
  for (var start = 0u; start < n; start += TILE) {
    a_tile[item.y][item.x] = a[id.y * n + start + item.x];
    b_tile[item.y][item.x] = b[(start + item.y) * n + id.x];
    workgroupBarrier();
    for (var k = 0u; k < TILE; k++) {
      sum += a_tile[item.y][k] * b_tile[k][item.x];
    }
    workgroupBarrier();
  }
  c[id.y * n + id.x] = sum;
}
