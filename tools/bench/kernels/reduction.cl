// One partial sum of `values` for each group of GROUP items.
#define GROUP 256

kernel void reduction(global float* sums, global const float* values, uint n) {
  local float partial[GROUP];
  uint item = get_local_id(0);
  float sum = 0.0f;
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) sum += values[i];
  partial[item] = sum;
  for (uint stride = GROUP / 2; stride > 0; stride >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) partial[item] += partial[item + stride];
  }
  if (item == 0) sums[get_group_id(0)] = partial[0];
}
