import type { KernelSet } from './kernel-set.js';

export const openclCKernels: KernelSet = {
  saxpy: `
kernel void saxpy(global float* y, global const float* x, float a, uint n) {
  size_t i = get_global_id(0);
  if (i < n) y[i] += a * x[i];
}`,

  values: `
typedef struct { float3 position; uint id; } Item;

kernel void values(global uint* result, int i, uint u, float f, float3 v, uint2 w, Item item) {
  result[0] = as_uint(i);
  result[1] = u;
  result[2] = as_uint(f);
  vstore3(as_uint3(v), 0, result + 3);
  vstore2(w, 0, result + 6);
  vstore3(as_uint3(item.position), 0, result + 8);
  result[11] = item.id;
}`,

  points: `
kernel void points(global float* result, global const float3* points) {
  size_t i = get_global_id(0);
  result[i] = points[i].x + points[i].y + points[i].z;
}`,

  locate: `
kernel __attribute__((reqd_work_group_size(2, 1, 1)))
void locate(global uint* result, uint width, uint height, uint axis) {
  size_t at = 4 * (get_global_id(0) + width * (get_global_id(1) + height * get_global_id(2)));
  result[at] += 1;
  result[at + 1] = get_group_id(axis);
  result[at + 2] = get_num_groups(axis);
  result[at + 3] = get_local_id(0);
}`,

  reverse: `
#ifndef GROUP_ITEMS
#define GROUP_ITEMS 64
#endif

kernel __attribute__((reqd_work_group_size(GROUP_ITEMS, 1, 1)))
void reverse(global uint* data, global uint* total) {
  local uint tile[GROUP_ITEMS];
  tile[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[GROUP_ITEMS - 1 - get_local_id(0)];
  atomic_add(total, tile[get_local_id(0)]);
}`,

  unused: `
kernel void unused(global uint* result, global const float* spare, float ignored, uint key) {
  if (key == 1234) result[0] = key;
}`,

  report: `
kernel void check(global uint* result, global uint* report, uint code) {
  result[0] = 1;
  report[0] = code;
}`,

  constant: (line) => `// Stores a number that the build chooses.
${line}
kernel void store(global uint* result) {
  result[0] = VALUE;
}
`,
  declare: (value) => `#define VALUE ${value}`,
  mistake: 'constant int broken = ;',
  comment: (text) => `// ${text}`,
};
