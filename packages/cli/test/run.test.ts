import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NO_DRIVERS, npy, project, SAXPY_CL, SAXPY_WGSL } from './support.js';

const SAXPY_GLSL = `#version 310 es
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Y { float y[]; };
layout(std430, binding = 1) readonly buffer X { float x[]; };
layout(std140, binding = 2) uniform Params { float a; };
void main() { y[gl_GlobalInvocationID.x] += a * x[gl_GlobalInvocationID.x]; }
`;

const KINDS_CL = `typedef struct { uchar tag; float3 at; } Point;
kernel void values(global ulong* out, ulong big, int2 pair, Point p, local int* tile) {
  tile[0] = pair.y;
  out[0] = big;
  out[1] = tile[0] + p.tag + (int)p.at.z;
}
kernel void shift(global Point* points, global float3* by) {
  points[get_global_id(0)].at += by[get_global_id(0)];
  by[get_global_id(0)] *= 2;
}
`;

const saxpyFiles = () => ({
  'saxpy.cl': SAXPY_CL,
  'saxpy.wgsl': SAXPY_WGSL,
  'saxpy.comp': SAXPY_GLSL,
  'x.npy': npy("'<f4'", '(2, 2)', Float32Array.of(1, 2, 3, 4)),
  'doubles.npy': npy("'<f8'", '(1,)', Float64Array.of(1)),
});

test.each([
  ['saxpy.cl --kernel saxpy --device opencl', {}],
  ['saxpy.cl --device webgpu', {}],
  ['saxpy.cl', NO_DRIVERS],
  ['saxpy.wgsl', {}],
  ['saxpy.comp', {}],
])('runs %s and prints what it writes', async (words, env) => {
  const result = await project(saxpyFiles()).kernelport(`run ${words} --global 3 y=zeros:3 x=1,2,0.2 a=.5`, env);
  expect(result).toMatchObject({ status: 0, stdout: 'y = [0.5, 1, 0.1]\n' });
});

test.each([
  ['--global 1,000 y=zeros:1000 x=1', 2, /--global: a comma parts .* write 1000, not 1,000/],
  ['--global 1,024 y=1 x=1', 0, /warning: 1,024 is 1 by 24, not 1024/],
  ['--global 0x100 y=1 x=1', 0, /warning: 0x100 is 0 by 100, not 256/],
  ['--global 0 y=zeros:0x3 x=1', 0, /warning: 0x3 is 0 by 3/],
  ['--global 1 y=zeros:1,000,000 x=1', 1, /Argument y .* write 1000000/],
  ['--global 3 y=zeros:3 x=255,000,064', 0, /^$/],
  ['--global 4,0 y=1 x=1', 0, /warning: --global 4,0 has no work-items/],
  ['--global 1,200 y=zeros:1200 x=1', 0, /warning: --global 1,200 is 1 by 200 work-items, not 1200/],
  ['--global 1,200 y=zeros:1,200 x=1', 0, /^$/],
])('run %s ends with status %i and says %s', async (words, status, message) => {
  const result = await project(saxpyFiles()).kernelport(`run saxpy.cl --device wasm a=1 ${words}`);
  expect([result.status, result.stderr]).toEqual([status, expect.stringMatching(message)]);
});

test('a character keeps its quotes in -D and in --options alike', async () => {
  const { kernelport } = project({ 'k.cl': 'kernel void k(global int* y) { y[0] = A; y[1] = B; }' });
  const { stdout } = await kernelport(`run k.cl --device wasm --global 1 y=0,0 -D A='7' --options=-DB='\\n'`);
  expect(stdout).toBe('y = [55, 10]\n');
});

test('takes null for a pointer, beside a kernel that cannot run', async () => {
  const source = `kernel void k(global int* y, global int* x) { *y = x ? 1 : 2; }
    kernel void tuned() { asm("nop"); }`;
  const { kernelport } = project({ 'k.cl': source });
  expect((await kernelport('run k.cl --kernel k --device wasm --global 1 y=0 x=null')).stdout).toBe('y = [2]\n');
  expect((await kernelport('build k.cl --device wasm')).stdout).toContain('tuned cannot run: inline assembly');
});

test('takes 64-bit integers, vectors, structs and local memory', async () => {
  const values = 'out=zeros:2 big=9007199254740993 pair=[1,0x10] p={tag:1,at:[0,0,3]} tile=local:4';
  const { stdout } = await project({ 'k.cl': KINDS_CL }).kernelport(`run k.cl --kernel values --global 1 ${values}`);
  expect(stdout).toBe('out = [9007199254740993, 20]\n');
});

test('saves arrays with their shapes, and reads back the structs and triples that it saved', async () => {
  const { folder, kernelport } = project({ 'k.cl': KINDS_CL });
  const shift = 'run k.cl --kernel shift --global 2 --device wasm';
  const points = 'points={tag:7,at:[1,1,1]},{tag:8,at:[0,0,0]}';
  const saved = await kernelport(`${shift} ${points} by=1,2,3,4,5,6 --save points=p.npy --save by=by.npy`);
  expect(saved).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(readFileSync(join(folder, 'by.npy'))).toEqual(npy("'<f4'", '(2, 3)', Float32Array.of(2, 4, 6, 8, 10, 12)));
  expect((await kernelport(`${shift} points=@p.npy by=@by.npy`)).stdout).toBe(
    'points = [{tag: 7, at: [4, 7, 10]}, {tag: 8, at: [12, 15, 18]}]\nby = [[4, 8, 12], [16, 20, 24]]\n',
  );
});

test('replaces an input only when told to, even through a link', async () => {
  const files = saxpyFiles();
  const { folder, kernelport } = project(files);
  symlinkSync('x.npy', join(folder, 'link.npy'));
  const words = 'run saxpy.cl --device wasm --global 4 y=@x.npy x=@x.npy a=1 --save y=link.npy';
  expect(await kernelport(words)).toMatchObject({ status: 1, stderr: expect.stringContaining('--overwrite') });
  expect(readFileSync(join(folder, 'x.npy'))).toEqual(files['x.npy']);
  await kernelport(`${words} --overwrite`);
  expect(readFileSync(join(folder, 'x.npy'))).toEqual(npy("'<f4'", '(2, 2)', Float32Array.of(2, 4, 6, 8)));
});

test('cuts a long array short, and says so', async () => {
  const { stdout } = await project(saxpyFiles()).kernelport(
    'run saxpy.cl --device wasm --global 1 y=zeros:5000 x=1 a=2',
  );
  expect(stdout).toBe('y = [2, 0, 0, …, 0, 0, 0] (5000 values; --save y=FILE.npy keeps them all)\n');
});

test.each([
  ['y=0 x=1', /\ba\b/],
  ['y=0 x=1 a=1 b=2', /no parameter "b".*y, x, a/],
  ['y=0 x=1,two a=1', /Argument x .*"two"/],
  ['y=0 x=1 a=1,5', /Argument a .*one value; got 2/],
  ['y=0 x=@absent.npy a=1', /absent\.npy: no such file/],
  ['y=0 x=@doubles.npy a=1', /float64.*astype\('float32'\)/],
  ['y=0 x=1 a=1 --save y=absent/y.npy', /folder does not exist/],
  ['y=0 x=1 a=1 --kernel absent', /absent.*saxpy/],
])('explains %s in one line', async (words, message) => {
  const { status, stdout, stderr } = await project(saxpyFiles()).kernelport(
    `run saxpy.cl --device wasm --global 1 ${words}`,
  );
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/^kernelport: .*\n$/);
  expect(stderr).toMatch(message);
});

test('lists the devices when the one asked for is not there', async () => {
  const result = await project(saxpyFiles()).kernelport('run saxpy.cl --global 1', { KERNELPORT_DEVICE: '9:9' });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('opencl:0:0') });
});

test('--debug makes assert and PRINT live', async () => {
  const { kernelport } = project({
    'k.cl': 'kernel void k(global int* x) {\n  PRINT("x is %d", x[0]);\n  assert(x[0] > 0);\n}\n',
  });
  expect(await kernelport('run k.cl --global 1 x=-3')).toMatchObject({ status: 0, stdout: 'x = [-3]\n' });
  const { status, stdout, stderr } = await kernelport('run k.cl --global 1 x=-3 --debug');
  expect(status).toBe(1);
  expect(stdout + stderr).toMatch(/x is -3.*k\.cl:3/s);
});

test('--check finds an access out of bounds', async () => {
  const { status, stderr } = await project(saxpyFiles()).kernelport(
    'run saxpy.cl --check --global 3 y=zeros:3 x=1,2 a=1',
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/saxpy\.cl:2/);
});
