@group(0) @binding(0) var<storage, read> data: array<i32>;
@group(0) @binding(1) var<storage, read_write> total: array<atomic<i32>>;
var<workgroup> tile: array<i32, 16>;

@compute @workgroup_size(256, 1, 1)
fn mirror(@builtin(local_invocation_id) local_id: vec3u) {
  let l = i32(local_id.x);
  tile[l] = data[l];
  workgroupBarrier();
  atomicAdd(&total[0], tile[15 - l]);
}
