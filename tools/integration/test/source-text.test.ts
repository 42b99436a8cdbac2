/** What is read from a program's text and options means the same on every backend. */
import { clc } from '@kernelport/clc';
import { arrayOf, type BuildOptions, type ComputeContext, type Plugin, PluginRegistry } from '@kernelport/core';
import { gles } from '@kernelport/gles';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, onTestFinished, test } from 'vitest';

async function open(...plugins: Plugin[]): Promise<ComputeContext> {
  const context = await new PluginRegistry(plugins).createContext({ cache: false });
  onTestFinished(() => context.dispose());
  return context;
}

function build(context: ComputeContext, language: string, source: string, options: BuildOptions = {}) {
  return context.createProgram(source, { language }).build(options);
}

test.each([
  ['OpenCL', [opencl()]],
  ['WebGPU', [webgpu(), clc()]],
  ['the built-in device', [wasm()]],
])('quotes, spaces and backslashes in defines, on %s', async (_, plugins) => {
  const context = await open(...plugins);
  const source = `kernel void k(global int* out) {
    int values[] = { DIGIT, SPACE, QUOTE, SLASH, SUM, sizeof(TEXT), sizeof(TYPE), NAMED };
    for (int i = 0; i < 8; i++) out[i] = values[i];
  }`;
  const options = String.raw`-D DIGIT='7' -DSPACE=' ' -D QUOTE='\'' -D SLASH='\\' -D SUM='1 + 2' -D TEXT=\"a b\n\" -D TYPE="unsigned short"`;
  const program = await build(context, 'opencl-c', source, { options, defines: { NAMED: `'"'` } });
  const out = context.createBuffer('int', 8);
  program.createKernel('k').launch([out], { global: 1 });
  expect([...(await out.read())]).toEqual([55, 32, 39, 92, 3, 5, 2, 34]);
});

describe.each([
  {
    language: 'wgsl',
    plugin: webgpu(),
    source: `@group(0) @binding(0) var<storage, read_write> result: vec3f;
      @group(0) @binding(1) var<storage> grid: array<array<vec2f, 3>, 2>;
      @group(0) @binding(2) var<storage> turn: mat2x3f;
      @compute @workgroup_size(1) fn main() { result = vec3f(grid[1][2].y, turn[1].z, result.z + 1); }`,
  },
  {
    language: 'glsl',
    plugin: gles(),
    source: `layout(local_size_x = 1) in;
      layout(std430, binding = 0) buffer A { vec3 result; };
      layout(std430, binding = 1) readonly buffer B { vec2 grid[2][3]; };
      layout(std430, binding = 2) readonly buffer C { mat2x3 turn; };
      void main() { result = vec3(grid[1][2].y, turn[1].z, result.z + 1.0); }`,
  },
])('$language', ({ language, plugin, source }) => {
  test('a storage variable of fixed size takes a buffer of its own type, and a lone triple three values', async () => {
    const context = await open(plugin);
    const kernel = (await build(context, language, source)).createKernel('main');
    const row = arrayOf('float2', 3, 'wgsl');
    const args = {
      result: context.createBuffer(Float32Array.of(0, 0, 4)),
      grid: context.createBuffer(
        arrayOf(row, 2, 'wgsl'),
        Float32Array.from({ length: 12 }, (_, i) => i),
      ),
      turn: context.createBuffer(arrayOf('float3', 2, 'wgsl'), Float32Array.of(1, 2, 3, 0, 4, 5, 6, 0)),
    };
    kernel.launch(args, { global: 1 });
    expect([...(await args.result.read())]).toEqual([11, 6, 5]);

    const launchWith = (other: object) => () => kernel.launch({ ...args, ...other }, { global: 1 });
    const transposed = context.createBuffer(arrayOf(arrayOf('float2', 2), 3), 1);
    expect(launchWith({ grid: transposed })).toThrow(/grid .* takes a buffer of float2\[3\]/);
    expect(launchWith({ result: context.createBuffer('float', 2) })).toThrow(/at least 12 bytes; got 8/);
    expect(launchWith({ turn: context.createBuffer('float', 6) })).toThrow(/tightly packed triples/);
  });

  test('source pasted from a web page, with no-break spaces, builds', async () => {
    const program = await build(await open(plugin), language, source.replaceAll(' ', '\u00a0'));
    expect(program.kernelNames).toEqual(['main']);
  });

  test('quotes around one character of a define are dropped, since only C has character constants', async () => {
    const context = await open(plugin);
    const text = {
      wgsl: `@group(0) @binding(0) var<storage, read_write> out: array<i32>;
        @compute @workgroup_size(1) fn main() { out[0] = N; }`,
      glsl: `layout(local_size_x = 1) in;
        layout(std430, binding = 0) buffer A { int result[]; };
        void main() { result[0] = N; }`,
    }[language] as string;
    const out = context.createBuffer('int', 1);
    (await build(context, language, text, { options: "-D N='7'" })).createKernel('main').launchTask([out]);
    expect([...(await out.read())]).toEqual([7]);
  });
});

test.each([
  ['in its body', '@workgroup_size(1) fn other() { out[0] = gain; }'],
  ['in its group size', '@workgroup_size(gain) fn other() { out[0] = 2; }'],
  ['through another override', '@workgroup_size(1) fn other() { out[0] = twice; }'],
  ['in the size of an array', '@workgroup_size(1) fn other() { out[0] = 2 + tile[0]; }'],
])('an override with no value stops only the kernel that uses it %s', async (_, other) => {
  const context = await open(webgpu());
  const source = `@group(0) @binding(0) var<storage, read_write> out: array<i32>;
    override gain: i32;
    override twice = 2 * gain;
    var<workgroup> tile: array<i32, gain>;
    @compute ${other}
    @compute @workgroup_size(1) fn main() { let gain = 4; out[0] = gain; }`;
  const run = async (name: string, options?: BuildOptions): Promise<number> => {
    const out = context.createBuffer('int', 1);
    const program = await build(context, 'wgsl', source, options);
    expect(program.diagnostics.map(({ severity }) => severity)).toEqual(options ? [] : ['warning']);
    await program.createKernel(name).launch({ out }, { global: 1 }).wait();
    return (await out.read())[0];
  };
  expect(await run('main')).toBe(4);
  await expect(run('other')).rejects.toThrow(/Kernel 'other' cannot run: 'gain' has no value/);
  expect(await run('other', { defines: { gain: 1 } })).toBeGreaterThan(0);
});
