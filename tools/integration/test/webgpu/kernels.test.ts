import { ArgumentError, BuildError, type ComputeContext, LimitError, PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';

const OUT = '@group(0) @binding(0) var<storage, read_write> out: array<u32>;';

let context: ComputeContext;
beforeAll(async () => {
  context = await new PluginRegistry([webgpu()]).createContext();
});
afterAll(() => context.dispose());

async function kernelOf(source: string, options = {}) {
  const program = await context.createProgram(source, { language: 'wgsl' }).build(options);
  return program.createKernel('main');
}

async function outputOf(kernel, length: number, args = {}, global: number | number[] = 1) {
  const out = context.createBuffer('uint', length);
  kernel.launch({ out, ...args }, { global });
  return [...(await out.read())];
}

test('launches between awaits of settled promises share one submission, which needs no wait', async () => {
  const kernel = await kernelOf(`${OUT} @compute @workgroup_size(1) fn main() { out[0]++; }`);
  const out = context.createBuffer('uint', 1);
  await context.finish();
  const submit = vi.spyOn(Object.getPrototypeOf((context.getHandle() as GPUDevice).queue), 'submit');
  for (let i = 0; i < 10; i++) await Promise.resolve(kernel.launch({ out }, { global: 1 }));
  await new Promise(setImmediate);
  const submissions = submit.mock.calls.length;
  submit.mockRestore();
  expect([submissions, ...(await out.read())]).toEqual([1, 10]);
});

describe('uniforms', () => {
  const source = `${OUT}
    struct Params { index: u32, turn: mat2x2f, rows: array<vec4u, 2> }
    @group(2) @binding(5) var<uniform> params: Params;
    @group(2) @binding(1) var<uniform> bias: u32;
    @compute @workgroup_size(1) fn main() { out[params.index] += bias + u32(params.turn[1].x) + params.rows[1].w; }`;
  const turn = [
    [0, 0],
    [20, 0],
  ];
  const rows = [
    [0, 0, 0, 0],
    [0, 0, 0, 300],
  ];

  test('each launch of several batches gets its own values', async () => {
    const kernel = await kernelOf(source);
    const out = context.createBuffer('uint', 500);
    for (let i = 0; i < 1000; i++) kernel.launch({ out, index: i >> 1, bias: i >> 1, turn, rows }, { global: 1 });
    expect([...(await out.read())]).toEqual(Array.from({ length: 500 }, (_, i) => 2 * (i + 320)));
  });

  test.each([
    ['directly', 'fn first() -> u32 { return u32(small.a); }', 'first()'],
    ['through a pointer', 'fn first(p: ptr<uniform, Small>) -> u32 { return u32((*p).a); }', 'first(&small)'],
  ])('a small block that is read %s keeps up with two kernels that take turns', async (_, helper, first) => {
    const add = await kernelOf(`${OUT}
      struct Small { a: f32, b: vec3u }
      @group(0) @binding(1) var<uniform> small: Small;
      ${helper}
      @compute @workgroup_size(1) fn main() { out[0] += ${first}; }
      @compute @workgroup_size(1) fn scale() { out[0] *= small.b.z; }`);
    const scale = add.program.createKernel('scale');
    const out = context.createBuffer('uint', 1);
    let expected = 0;
    for (const a of [1, 1, 2, 0]) {
      for (const kernel of [add, add, scale]) kernel.launch({ out, a, b: [0, 0, 3] }, { global: 1 });
      expected = (expected + 2 * a) * 3;
    }
    expect([...(await out.read())]).toEqual([expected]);
  });

  test('blocks so large that the ring fills before the batch does', async () => {
    const kernel = await kernelOf(`${OUT}
      @group(0) @binding(1) var<uniform> table: array<vec4u, 4096>;
      @compute @workgroup_size(1) fn main() { out[table[0].x] = table[4095].w; }`);
    const out = context.createBuffer('uint', 40);
    for (let i = 0; i < 40; i++) kernel.launch({ out, table: Array(4096).fill([i, 0, 0, i + 1]) }, { global: 1 });
    expect([...(await out.read())]).toEqual(Array.from({ length: 40 }, (_, i) => i + 1));
  });

  test('the first block moves to another binding point, past its neighbour and back', async () => {
    const kernel = await kernelOf(source);
    expect(kernel.bindingPoint).toBe(1);
    for (const point of [9, 0]) {
      kernel.setBindingPoint(point);
      expect(kernel.bindingPoint).toBe(point);
      expect(await outputOf(kernel, 1, { index: 0, bias: 1, turn, rows })).toEqual([321]);
    }
    expect(() => kernel.setBindingPoint(5)).toThrow(/already uses @group\(2\) @binding\(5\)/);
    expect(() => kernel.setBindingPoint(1e6)).toThrow(LimitError);
  });
});

test('more bindings of one kernel than the cache holds, and more than the default limit of eight', async () => {
  const inputs = Array.from({ length: 8 }, (_, i) => `in${i}`);
  const kernel = await kernelOf(`${OUT}
    ${inputs.map((name, i) => `@group(1) @binding(${i}) var<storage> ${name}: u32;`).join('\n')}
    @compute @workgroup_size(1) fn main() { out[0] += ${inputs.join(' + ')}; }`);
  const out = context.createBuffer('uint', 1);
  for (let i = 1; i <= 300; i++) {
    const input = context.createBuffer(Uint32Array.of(i));
    kernel.launch([out, ...inputs.map(() => input)], { global: 1 });
    input.dispose();
  }
  expect([...(await out.read())]).toEqual([4 * 300 * 301]);
});

test('defines set overrides, constants and aliases', async () => {
  const kernel = await kernelOf(
    `${OUT}
    override WIDTH = 1u;
    @id(7) override STEP: u32;
    override ON = false;
    @compute @workgroup_size(WIDTH * 2) fn main(@builtin(local_invocation_index) i: u32) {
      out[i] = select(T(), i * STEP + WIDTH + BASE, ON);
    }`,
    { options: '-D WIDTH=2 -D STEP=10 -D ON -D BASE=100 -D T=u32' },
  );
  expect(kernel.getWorkGroupInfo().requiredSize).toEqual([4, 1, 1]);
  expect(await outputOf(kernel, 4)).toEqual([102, 112, 122, 132]);
});

describe('more groups along a dimension than WebGPU allows', () => {
  const source = `${OUT}
    struct Ids { @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u }
    alias Place = Ids;
    var<workgroup> folded_x: u32;
    @compute @workgroup_size(2)
    fn main(place: Place, @builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) item: u32) {
      if place.group.x < place.groups.x { workgroupBarrier(); }
      let group = (place.group.z * place.groups.y + place.group.y) * place.groups.x + place.group.x;
      out[group * 2 + item] += 1 + id.x + id.y * 3 + id.z * 5;
    }`;

  test.each([
    [65_537, 1, 1],
    [65_541, 1, 1],
    [2, 65_539, 1],
    [1, 2, 65_536],
  ])('%i x %i x %i groups see their true ids, which stay uniform', async (x, y, z) => {
    const output = await outputOf(await kernelOf(source), 2 * x * y * z + 4, {}, [2 * x, y, z]);
    const expected = (i: number) =>
      1 + (i % (2 * x)) + (Math.floor(i / (2 * x)) % y) * 3 + Math.floor(i / (2 * x * y)) * 5;
    expect(output.splice(-4)).toEqual([0, 0, 0, 0]);
    expect(output.findIndex((value, i) => value !== expected(i))).toBe(-1);
  });

  test('linear indices and subgroup built-ins are true too', async () => {
    const kernel = await kernelOf(`enable subgroups; ${OUT}
      @compute @workgroup_size(2) fn main(
        @builtin(global_invocation_index) item: u32, @builtin(workgroup_index) group: u32, @builtin(subgroup_size) size: u32,
      ) { out[item] = group + min(size, 1); }`);
    const output = await outputOf(kernel, 4 * 65_537, {}, [2 * 65_537, 2]);
    const expected = (i: number) => 1 + (i >> 1);
    expect(output.findIndex((value, i) => value !== expected(i))).toBe(-1);
  });

  test('a launch past what can be folded states the limit', async () => {
    await expect(outputOf(await kernelOf(source), 1, {}, [2 ** 20, 2 ** 20])).rejects.toThrow(
      /at most 4294836225 groups/,
    );
  });
});

test.each([
  ['a group beyond the limit', '\n@compute @workgroup_size(4096) fn main() {}', /exceeds/],
  ['an override with no value', 'override N: u32;\n@compute @workgroup_size(N) fn main() {}', /'N' has no value/],
  [
    'a bind group beyond the limit',
    '@group(900) @binding(0) var<storage> a: u32;\n@compute @workgroup_size(1) fn main() { _ = a; }',
    /bind the arguments of kernel 'main'/,
  ],
  ['a constant that depends on itself', '\nconst A = A; @compute @workgroup_size(A) fn main() {}', /cyclic/],
])('%s fails the build at its line', async (_, source, message) => {
  const error = await kernelOf(source).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BuildError);
  expect(error.diagnostics[0]).toMatchObject({ line: 2, message: expect.stringMatching(message) });
});

test('a cube map stops only the kernels that use it', async () => {
  const source = `${OUT}
    @group(0) @binding(1) var picture: texture_cube<u32>;
    @compute @workgroup_size(1) fn main() { out[0] = 1; }
    @compute @workgroup_size(1) fn sample() { out[0] = textureDimensions(picture).x; }`;
  const kernel = await kernelOf(source);
  expect(await outputOf(kernel, 1)).toEqual([1]);
  await expect(outputOf(kernel.program.createKernel('sample'), 1)).rejects.toThrow(ArgumentError);
});
