// The pull of all n bodies (x, y, z, mass) on each, n a multiple of GROUP. One item for each body.
#define GROUP 256
#define SOFTENING 0.01f

kernel void nbody(global float4* accelerations, global const float4* bodies, uint n) {
  local float4 tile[GROUP];
  uint item = get_local_id(0);
  float3 position = bodies[get_global_id(0)].xyz;
  float3 acceleration = 0.0f;
  for (uint start = 0; start < n; start += GROUP) {
    tile[item] = bodies[start + item];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0; k < GROUP; k++) {
      float4 other = tile[k];
      float3 apart = other.xyz - position;
      float inverse = rsqrt(dot(apart, apart) + SOFTENING);
      acceleration += apart * (other.w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  accelerations[get_global_id(0)] = (float4)(acceleration, 0.0f);
}
