import { describe, expect, test } from 'vitest';
import { createProgram } from '../../../src/compilers/wgsl.js';
import { limits, translate } from './translate.js';

async function wgslOf(parameters: string, body: string, flags: string[] = []): Promise<string> {
  return (await translate(`kernel void run(${parameters}) { int i = get_global_id(0); ${body} }`, flags)).emit();
}

test.each([
  ['global float* a', 'a[i] *= 2;', 'array<f32>'],
  ['global int2* a', 'a[i] = a[i].yx; a[i].y++;', 'array<vec2i>'],
  ['global float* a', '((global float4*)(a + i))[1] = 1;', 'array<vec4f>'],
  ['global float* a', 'vstore4(vload4(i, a) + a[0], i, a);', 'array<vec4f>'],
  ['global float* a', 'int start = i << 2; vstore4(vload4(0, a + start + 8), 0, a + start);', 'array<vec4f>'],
  ['global float* a', 'vstore4(1, 0, a + i);', 'array<f32>'],
  ['global float* a', 'vstore4(1, i, a); a[0] = 2;', 'array<f32>'],
  ['global struct { float4 p, v; }* a', 'a[i].p += a[i].v;', 'array<vec4f>'],
  ['global float* a', 'a[i] = ((global int*)a)[0];', 'array<u32>'],
  ['global uchar4* a', 'a[i] += (uchar)1;', 'array<u32>'],
  ['global uchar* a', 'a[i]++;', 'array<atomic<u32>>'],
  ['global long* a', 'a[i]++;', 'array<vec2u>'],
  ['volatile global int* a', 'a[i]++;', 'array<atomic<i32>>'],
])('%s under `%s` is an %s', async (parameter, body, type) => {
  expect(await wgslOf(parameter, body)).toContain(`a: ${type};`);
});

test('a struct of buffers costs no choice at run time', async () => {
  const body = 'struct { global float* from; global float* to; } pair = {a, b}; pair.to[i] = pair.from[i];';
  const wgsl = await wgslOf('global float* a, global float* b', body);
  expect(wgsl).toContain('b[i] = a[i];');
  expect(wgsl).toContain('var<storage, read> a');
});

test('a counter that only loops use is declared in each of them', async () => {
  const loops = 'int k; for (k = 0; k < 4; k++) a[k] = 1; for (k = 1; k < 3; k++) a[k] = 2;';
  expect((await wgslOf('global int* a', loops)).match(/for \(var k = /g)).toHaveLength(2);
  expect(await wgslOf('global int* a', `${loops} a[k] = 3;`)).not.toContain('for (var k');
  expect(
    await wgslOf('global int* a', 'int k; for (k = 0; k < 9; k++) for (k = *a; k < 3; k++) a[k]++;'),
  ).not.toContain('for (var k');
});

test('a counter that is read after its loop is declared before it', async () => {
  const loop = 'int k = 0; for (; k < 4; k++) a[k] = 1;';
  expect(await wgslOf('global int* a', loop)).toContain('for (var k = 0;');
  expect(await wgslOf('global int* a', `${loop} a[k] = 2;`)).toMatch(/^ {2}var k = 0;/m);
});

test.each([
  ['for (int k = 0; k < n; k++) a[k] = 1;', true],
  ['for (int k = 0; k < 64; k += 4) a[k] = 1;', true],
  ['for (int k = starts[i]; k < starts[i + 1]; k++) a[k] = 1;', true],
  ['int k = 0; while (a[k] && k < n) k++; *a = k;', true],
  ['int k = 0; while (k < n) if (a[k]) k++;', false],
  ['for (int k = 0; k < 64; k++) a[k] = 1;', false],
  ['for (int k = 0; k < a[0]; k++) a[k] = 1;', false],
  ['for (int k = 0; k < n; k++) n -= a[k];', false],
])('`%s` counts its trips down: %s', async (loop, counts) => {
  const parameters = 'global int* a, global const int* starts, int n';
  expect((await wgslOf(parameters, loop)).includes('trips_left--')).toBe(counts);
  expect(await wgslOf(parameters, loop, ['-cl-opt-disable'])).not.toContain('trips_left');
});

test('`-cl-opt-disable` leaves a remainder and a loop as they are', async () => {
  const body = 'int v[2]; for (int k = 0; k < 2; k++) v[k] = a[k]; *a = v[t % 2];';
  expect(await wgslOf('global int* a, ulong t', body)).not.toMatch(/for \(|cl_divide/);
  expect(await wgslOf('global int* a, ulong t', body, ['-cl-opt-disable'])).toMatch(/for \(.*cl_divide/s);
});

test.each([
  ['global half* a', 'vstore_half(vload_half(i, a) * 2, i, a);', 'array<f16>'],
  ['global short* a', 'vstore3(vload3(i, a) + (short)1, i, a);', 'array<f16>'],
  ['global short* a', 'a[i] = *(global int*)a;', 'array<atomic<u32>>'],
  ['volatile global short* a', 'a[i]++;', 'array<atomic<u32>>'],
  ['global short2* a', 'a[i]++;', 'array<u32>'],
])('with `f16`, %s under `%s` is an %s', (parameter, body, type) => {
  const source = { text: `kernel void run(${parameter}) { int i = get_global_id(0); ${body} }` };
  const halves = { arithmetic: true, fma: true, storage: true };
  const build = createProgram({ source, limits, narrowDoubles: false, adapter: 'gpu', trusted: [], halves }).build();
  expect(build.text).toContain(`a: ${type};`);
  expect(build.halfUses.includes('storage')).toBe(type === 'array<f16>');
});

test('a pass reaches a helper through callers that need none', async () => {
  const { emit } = await translate(`
    int inner(global int* a) { int k, sum = 0; for (k = 0; k < 4; k++) sum += k ? a[k] : ((int8)(*a) * 2).s7; return sum; }
    int outer(global int* a) { return inner(a); }
    kernel void run(global int* a) { *a = outer(a); }`);
  for (const sign of ['for (var k = 0;', 'var chosen', 'multiply_int8(']) expect(emit()).toContain(sign);
});

describe('on a GPU, a constant is hidden where it is stored to a lane in a private array', () => {
  test.each([
    ['int2 t[2] = {1, 2}; *a = t[*a].y; t[1].y = 9;', true],
    ['long3 t[2] = {1, 2}; *a = t[*a].y; t[1].zy = 9;', true],
    ['struct { float8 v; } t[2] = {{1}, {2}}; *b = t[*a].v.s5; t[1].v.s5 = 9;', true],
    ['int2 t[2] = {1, 2}; *a = t[*a].y; t[1].y = a[1];', false],
    ['int2 t[2] = {1, 2}; *a = t[*a].y; t[1] = 9;', false],
    ['int2 v = *a; v.y = 9; *a = v.x * v.y;', false],
  ])('%s', async (body, hidden) => {
    expect((await wgslOf('global int* a, global float* b', body)).includes('args.dimensions')).toBe(hidden);
  });
});

describe('on a GPU, a constant with the bits of 1.0f or all ones is hidden where it changes family', () => {
  test.each([
    ['a[i] = as_int(1.0f);', true],
    ['a[i] = 0x3f80000000000001 >> *a;', false],
    ['long wide = i ? 0x3f80000000000001 : 2; a[i] = wide >> *a;', true],
    ['for (int k = 0; k < 2; k++) a[k] = as_int((float)k);', true],
    ['float4 x = *b; if (i) x = 1; vstore4(as_int4(x), 0, a);', true],
    ['union { int i; float f; } u; if (i) u.i = -1; else u.f = 1; a[i] = u.i;', true],
    ['int mask = -1; b[i] = as_float(mask);', true],
    ['constant int table[] = {-1, 0x3f800000}; a[i] = table[1];', true],
    ['constant int table[] = {-1, 0x3f800000}; a[i] = table[i];', false],
    ['a[i] = as_int(b[i] + 1.0f);', false],
    ['b[i] = as_float(0x3f800000 | a[i] >> 9);', false],
    ['a[i] = -1; b[i] = pow(1.0f, 2.0f);', false],
  ])('%s', async (body, hidden) => {
    expect((await wgslOf('global int* a, global float* b', body)).includes('args.dimensions')).toBe(hidden);
  });

  test.each([
    ['bits(1)', true],
    ['as_int(one())', true],
    ['bits(*a)', false],
  ])('%s', async (value, hidden) => {
    const { emit } = await translate(`int bits(float x) { return as_int(x); } float one() { return 1; }
      kernel void run(global int* a) { *a = ${value}; }`);
    expect(emit().includes('args.dimensions')).toBe(hidden);
  });
});

test('a constant that is a sound divisor or index keeps its name', async () => {
  const wgsl = await wgslOf('global int* a', 'int width = 16; a[width] = i / width;');
  expect(wgsl).toContain('a[width] = i / width;');
});

test('a local scalar is shared only where items have a way to synchronize', async () => {
  const body = 'local float whole; a[i] = fract(a[i], &whole) + whole;';
  expect(await wgslOf('global float* a', body)).toContain('var<private> whole');
  expect(await wgslOf('global float* a', `${body} barrier(CLK_LOCAL_MEM_FENCE);`)).toContain('var<workgroup> whole');
});

test('nothing is written where WGSL would warn that it is unreachable', async () => {
  const { emit } = await translate(`
    int both(int x) { if (x) return 1; else return 2; x = 77; }
    int each(int x) { switch (x) { case 1: return 3; default: return 4; } }
    kernel void run(global int* a) { *a = both(*a) + each(*a); }`);
  expect(emit()).not.toMatch(/77|return i32\(\)/);
});

test('the fields of a struct within bytes have fixed lanes', async () => {
  const body = 'global struct { int4 v; int a, b; }* s = (global void*)(bytes + i); *out = s->v + s->b;';
  expect(await wgslOf('global uchar* bytes, global int4* out', body)).toContain('bytes[(s >> 4u) + 1u].y');
});

describe('a group votes only where WGSL cannot prove that it agrees', () => {
  test.each([
    ['if (get_group_id(0) >= n) return;', false],
    ['for (int k = 0; k < counts[get_group_id(0)]; k++)', false],
    ['if (i < n) a[i] = 0;', false],
    ['if (i >= n) return;', true],
    ['for (int k = 0; k < a[0]; k++)', true],
  ])('%s', async (code, votes) => {
    const wgsl = await wgslOf('global int* a, global const int* counts, int n', `${code} barrier(0); a[i] = 1;`);
    expect(wgsl.includes('any_in_group')).toBe(votes);
  });
});

test.each([
  ['i', 'u32(i) & 31u'],
  ['(i & 3) * 8', 'u32((i & 3) * 8)'],
  ['(i & 7) * 8', 'u32((i & 7) * 8) & 31u'],
  ['i & -2', 'u32(i & -2) & 31u'],
])('the shift count %s is masked unless it is plainly small', async (count, written) => {
  expect((await wgslOf('global int* a', `a[i] = *a << (${count});`)).replace(/<< \((.*)\);/, '<< $1;')).toContain(
    `<< ${written};`,
  );
});

test('early returns in a row share one vote', async () => {
  const body = `${'if (a[i]-- == 0) return; '.repeat(5)} barrier(0); a[i] = 1;`;
  expect((await wgslOf('global int* a', body)).match(/= cl_any_in_group/g)).toHaveLength(1);
});

test("only relaxed math takes the hardware's sine", async () => {
  expect(await wgslOf('global float* a', 'a[i] = sin(a[i]);')).not.toMatch(/\bsin\(/);
  expect(await wgslOf('global float* a', 'a[i] = sin(a[i]);', ['-cl-fast-relaxed-math'])).toContain(
    'a[i] = sin(a[i]);',
  );
});
