import { BuildError, type ComputeContext, LimitError, PluginRegistry, structOf } from '@kernelport/core';
import { gles } from '@kernelport/gles';
import { afterAll, beforeAll, expect, test } from 'vitest';

const HEAD = `#version 310 es
  layout(local_size_x = 1) in;
  layout(std430, binding = 0) buffer Result { float result[]; };`;

let context: ComputeContext;
beforeAll(async () => {
  context = await new PluginRegistry([gles()]).createContext({ cache: false });
});
afterAll(() => context.dispose());

async function kernelOf(source: string) {
  return (await context.createProgram(source, { language: 'glsl' }).build()).createKernel('main');
}

async function resultOf(kernel, length: number, args = {}, global: number | number[] = 1) {
  const result = context.createBuffer('float', length);
  kernel.launch({ result, ...args }, { global });
  return [...(await result.read())];
}

test.each([
  ['a std140 block', (members: string) => `layout(std140, binding = 2) uniform Params { ${members} };`],
  ['plain uniforms', (members: string) => members.replace(/[^;]+;/g, 'uniform $&')],
])('every kind of value arrives through %s', async (_, declare) => {
  const kernel = await kernelOf(`${HEAD}
    struct Light { vec3 color; int steps[2]; };
    ${declare('bool on; uvec3 size; float weights[3]; mat2x3 turn; Light lights[2]; float spare;')}
    void main() {
      float values[6] = float[](float(on), float(size.z), weights[2], turn[1][2], lights[1].color.g, float(lights[1].steps[1]));
      for (int i = 0; i < 6; i++) result[i] = values[i];
    }`);
  const light = { color: [0, 5, 0], steps: [0, -6] };
  const turn = [
    [0, 0, 0],
    [0, 0, 4],
  ];
  const lights = [{ color: [9, 9, 9], steps: [9, 9] }, light];
  const args = { on: 1, size: [0, 0, 2], weights: [0, 0, 3], turn, lights, spare: 0 };
  expect(await resultOf(kernel, 6, args)).toEqual([1, 2, 3, 4, 5, -6]);
});

test('a buffer of structs has the std430 layout, and an empty one has no elements', async () => {
  const kernel = await kernelOf(`${HEAD}
    struct Body { vec3 place; float mass; vec2 spin; };
    layout(std430, binding = 1) readonly buffer Bodies { Body all[]; } bodies;
    layout(std430, binding = 2) readonly buffer Empty { uint empty[]; };
    void main() { result[0] = bodies.all[1].mass + bodies.all[1].spin.y; result[1] = float(empty.length()); }`);
  const body = { place: [0, 0, 0], mass: 3, spin: [0, 4] };
  const bodies = context.createBuffer(structOf({ place: 'float3', mass: 'float', spin: 'float2' }, 'wgsl'), [
    body,
    body,
  ]);
  expect(await resultOf(kernel, 2, { bodies, empty: context.createBuffer('uint', 0) })).toEqual([7, 0]);
});

test('two kernels of one program keep binding points of their own', async () => {
  const kernel = await kernelOf(`${HEAD}
    layout(std140, binding = 1) uniform First { float a; };
    layout(std140, binding = 2) uniform Second { float b; };
    void main() { result[0] = a - b; }`);
  const moved = kernel.program.createKernel('main');
  moved.setBindingPoint(5);
  expect([kernel.bindingPoint, moved.bindingPoint]).toEqual([1, 5]);
  expect(await resultOf(moved, 1, { a: 5, b: 1 })).toEqual([4]);
  expect(await resultOf(kernel, 1, { a: 7, b: 1 })).toEqual([6]);
  expect(() => moved.setBindingPoint(2)).toThrow(/'Second' already has binding point 2/);
  expect(() => moved.setBindingPoint(1e6)).toThrow(LimitError);
});

test('a program from a binary runs more groups than one dispatch may have', async () => {
  const { program } = await kernelOf(`
    #ifdef GL_ES
    #extension GL_OES_shader_image_atomic : warn
    #endif
    ${HEAD}
    uniform float base;
    void main() { result[gl_WorkGroupID.y] += base + float(gl_GlobalInvocationID.y + gl_NumWorkGroups.y); }`);
  const loaded = await context.createProgramFromBinaries(await program.getBinaries()).build();
  const result = await resultOf(loaded.createKernel('main'), 70_000, { base: 0.5 }, [1, 70_000]);
  expect(result.findIndex((value, i) => value !== i + 70_000.5)).toBe(-1);
});

test.each([
  ['a mistake', 'void main() { result[0] = missing; }', /missing/],
  [
    'a block without a standard layout',
    'uniform Loose { float a; }; void main() { result[0] = a; }',
    /layout\(std140\)/,
  ],
])("%s fails the build at the user's line", async (_, line, message) => {
  const program = context.createProgram(`// Größe\n${HEAD}\n${line}`, { language: 'glsl' });
  const error = await program.build({ defines: { A: 1, B: 2 } }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BuildError);
  expect(error.diagnostics[0]).toMatchObject({ line: 5, message: expect.stringMatching(message) });
});

test('a loop that gets far ahead of the device loses no launch, even behind a long write', async () => {
  const kernel = await kernelOf(`${HEAD} void main() { result[0] += 1.0; }`);
  const result = context.createBuffer('float', 1 << 21);
  for (const first of [() => {}, () => result.write(new Float32Array(1 << 21))]) {
    first();
    for (let i = 0; i < 20_000; i++) kernel.launch([result], { global: 1 });
    expect([...(await result.subarray(0, 1).read())]).toEqual([20_000]);
  }
});
