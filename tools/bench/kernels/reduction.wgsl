// reduction.cl, written by hand.
const GROUP = 256u;

@group(0) @binding(0) var<storage, read_write> sums: array<f32>;
@group(0) @binding(1) var<storage, read> values: array<f32>;
@group(0) @binding(2) var<uniform> n: u32;

var<workgroup> partial: array<f32, GROUP>;

@compute @workgroup_size(GROUP)
fn reduction(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) item: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  var sum = 0.0f;
  for (var i = id.x; i < n; i += groups.x * GROUP) {
    sum += values[i];
  }
  partial[item] = sum;
  for (var stride = GROUP / 2u; stride > 0u; stride >>= 1u) {
    workgroupBarrier();
    if item < stride {
      partial[item] += partial[item + stride];
    }
  }
  if item == 0u {
    sums[group.x] = partial[0];
  }
}
