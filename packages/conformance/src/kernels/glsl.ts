import type { KernelSet } from './kernel-set.js';

export const glslKernels: KernelSet = {
  saxpy: `#version 310 es
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Y { float y[]; };
layout(std430, binding = 1) readonly buffer X { float x[]; };
layout(std140, binding = 2) uniform Params { float a; uint n; } params;

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < params.n) y[i] += params.a * x[i];
}`,

  values: `#version 310 es
layout(local_size_x = 1) in;
struct Item { vec3 position; uint id; };
layout(std430, binding = 0) buffer Result { uint result[]; };
layout(std140, binding = 1) uniform Params { int i; uint u; float f; vec3 v; uvec2 w; Item item; } params;

void main() {
  result[0] = uint(params.i);
  result[1] = params.u;
  result[2] = floatBitsToUint(params.f);
  for (int k = 0; k < 3; k++) {
    result[3 + k] = floatBitsToUint(params.v[k]);
    result[8 + k] = floatBitsToUint(params.item.position[k]);
  }
  result[6] = params.w.x;
  result[7] = params.w.y;
  result[11] = params.item.id;
}`,

  points: `#version 310 es
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Result { float result[]; };
layout(std430, binding = 1) readonly buffer Points { vec3 points[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  result[i] = points[i].x + points[i].y + points[i].z;
}`,

  locate: `#version 310 es
layout(local_size_x = 2) in;
layout(std430, binding = 0) buffer Result { uint result[]; };
layout(std140, binding = 1) uniform Params { uint width; uint height; uint axis; } params;

void main() {
  uvec3 id = gl_GlobalInvocationID;
  uint at = 4u * (id.x + params.width * (id.y + params.height * id.z));
  result[at] += 1u;
  result[at + 1u] = gl_WorkGroupID[params.axis];
  result[at + 2u] = gl_NumWorkGroups[params.axis];
  result[at + 3u] = gl_LocalInvocationID.x;
}`,

  reverse: `#version 310 es
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Data { uint data[]; };
layout(std430, binding = 1) buffer Total { uint total[]; };
shared uint tile[64];

void main() {
  uint inside = gl_LocalInvocationIndex;
  tile[inside] = data[gl_GlobalInvocationID.x];
  memoryBarrierShared();
  barrier();
  data[gl_GlobalInvocationID.x] = tile[63u - inside];
  atomicAdd(total[0], tile[inside]);
}`,

  unused: `#version 310 es
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Result { uint result[]; };
layout(std430, binding = 1) readonly buffer Spare { float spare[]; };
layout(std140, binding = 2) uniform Params { float ignored; uint key; } params;

void main() {
  if (params.key == 1234u) result[0] = params.key;
}`,

  report: `#version 310 es
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Result { uint result[]; };
layout(std430, binding = 1) buffer Report { uint report[]; };
layout(std140, binding = 2) uniform Params { uint code; } params;

void main() {
  result[0] = 1u;
  report[0] = params.code;
}`,

  constant: (line) => `#version 310 es
${line}
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Result { uint result[]; };

void main() {
  result[0] = uint(VALUE);
}
`,
  declare: (value) => `#define VALUE ${value}`,
  mistake: 'const int broken = ;',
  comment: (text) => `// ${text}`,
};
