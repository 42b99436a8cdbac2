import type { KernelSet } from './kernel-set.js';

export const wgslKernels: KernelSet = {
  saxpy: `
struct Params { a: f32, n: u32 }
@group(0) @binding(0) var<storage, read_write> y: array<f32>;
@group(0) @binding(1) var<storage, read> x: array<f32>;
@group(0) @binding(2) var<uniform> params: Params;

@compute @workgroup_size(64)
fn saxpy(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < params.n) { y[id.x] += params.a * x[id.x]; }
}`,

  values: `
struct Item { position: vec3f, id: u32 }
struct Params { i: i32, u: u32, f: f32, v: vec3f, w: vec2u, item: Item }
@group(0) @binding(0) var<storage, read_write> result: array<u32>;
@group(0) @binding(1) var<uniform> params: Params;

@compute @workgroup_size(1)
fn values() {
  result[0] = bitcast<u32>(params.i);
  result[1] = params.u;
  result[2] = bitcast<u32>(params.f);
  for (var k = 0; k < 3; k++) {
    result[3 + k] = bitcast<u32>(params.v[k]);
    result[8 + k] = bitcast<u32>(params.item.position[k]);
  }
  result[6] = params.w.x;
  result[7] = params.w.y;
  result[11] = params.item.id;
}`,

  points: `
@group(0) @binding(0) var<storage, read_write> result: array<f32>;
@group(0) @binding(1) var<storage, read> points: array<vec3f>;

@compute @workgroup_size(1)
fn sum(@builtin(global_invocation_id) id: vec3u) {
  result[id.x] = points[id.x].x + points[id.x].y + points[id.x].z;
}`,

  locate: `
struct Params { width: u32, height: u32, axis: u32 }
@group(0) @binding(0) var<storage, read_write> result: array<u32>;
@group(0) @binding(1) var<uniform> params: Params;

@compute @workgroup_size(2)
fn locate(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_id) inside: vec3u,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  let at = 4 * (id.x + params.width * (id.y + params.height * id.z));
  result[at] += 1;
  result[at + 1] = group[params.axis];
  result[at + 2] = groups[params.axis];
  result[at + 3] = inside.x;
}`,

  reverse: `
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<storage, read_write> total: array<atomic<u32>>;
var<workgroup> tile: array<u32, 64>;

@compute @workgroup_size(64)
fn reverse(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) inside: u32) {
  tile[inside] = data[id.x];
  workgroupBarrier();
  data[id.x] = tile[63 - inside];
  atomicAdd(&total[0], tile[inside]);
}`,

  unused: `
struct Params { ignored: f32, key: u32 }
@group(0) @binding(0) var<storage, read_write> result: array<u32>;
@group(0) @binding(1) var<storage, read> spare: array<f32>;
@group(0) @binding(2) var<uniform> params: Params;

@compute @workgroup_size(1)
fn unused() {
  if (params.key == 1234) { result[0] = params.key; }
}`,

  report: `
struct Params { code: u32 }
@group(0) @binding(0) var<storage, read_write> result: array<u32>;
@group(0) @binding(1) var<storage, read_write> report: array<u32>;
@group(0) @binding(2) var<uniform> params: Params;

@compute @workgroup_size(1)
fn check() {
  result[0] = 1;
  report[0] = params.code;
}`,

  constant: (line) => `// Stores a number that the build chooses.
${line}
@group(0) @binding(0) var<storage, read_write> result: array<u32>;

@compute @workgroup_size(1)
fn store() {
  result[0] = u32(VALUE);
}
`,
  declare: (value) => `const VALUE = ${value};`,
  mistake: 'const broken = ;',
  comment: (text) => `// ${text}`,
};
