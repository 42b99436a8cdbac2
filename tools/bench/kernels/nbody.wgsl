// nbody.cl, written by hand.
const GROUP = 256u;
const SOFTENING = 0.01f;

@group(0) @binding(0) var<storage, read_write> accelerations: array<vec4f>;
@group(0) @binding(1) var<storage, read> bodies: array<vec4f>;
@group(0) @binding(2) var<uniform> n: u32;

var<workgroup> tile: array<vec4f, GROUP>;

@compute @workgroup_size(GROUP)
fn nbody(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) item: u32) {
  let position = bodies[id.x].xyz;
  var acceleration = vec3f();
  for (var start = 0u; start < n; start += GROUP) {
    tile[item] = bodies[start + item];
    workgroupBarrier();
    for (var k = 0u; k < GROUP; k++) {
      let other = tile[k];
      let apart = other.xyz - position;
      let inverse = inverseSqrt(dot(apart, apart) + SOFTENING);
      acceleration += apart * (other.w * inverse * inverse * inverse);
    }
    workgroupBarrier();
  }
  accelerations[id.x] = vec4f(acceleration, 0.0);
}
