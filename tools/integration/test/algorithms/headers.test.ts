import { headers } from '@kernelport/algorithms';
import { wasm } from '@kernelport/wasm';
import { beforeAll, describe, expect, test } from 'vitest';
import { blockOf, FROM_BLOCK } from './random-reference.js';
import { DEVICES, expectValues, open, useContext } from './support.js';

/** Counter, key and result: the lines for philox4x32-10 in `tests/kat_vectors` of D. E. Shaw Research's Random123. */
const KNOWN_ANSWERS = [
  '00000000 00000000 00000000 00000000 00000000 00000000 6627e8d5 e169c58d bc57ac4c 9b00dbd8',
  'ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff 408f276d 41c83b0e a20bc7c6 6d5451fd',
  '243f6a88 85a308d3 13198a2e 03707344 a4093822 299f31d0 d16cfe09 94fdcceb 5001e420 24126ea1',
].map((line) => line.split(' ').map((word) => Number.parseInt(word, 16)));

const SOURCE = `
#include <kernelport/random.h>
#include <kernelport/atomic_float.h>
#include <kernelport/random.h>
#include <kernelport/atomic_float.h>

kernel void philox(uint4 counter, uint2 key, global uint4 *out) { *out = kp_philox(counter, key); }
kernel void bits(ulong seed, ulong stream, ulong block, global uint4 *out) { *out = kp_random_bits(seed, stream, block); }

kernel void convert(global const uint4 *bits, global float4 *uniforms, global float4 *normals) {
  size_t i = get_global_id(0);
  uniforms[i] = kp_uniform(bits[i]);
  normals[i] = kp_normal(bits[i]);
}

kernel void combine(global const float *x, global float *results) {
  local float own[3];
  bool is_first = get_local_id(0) == 0;
  if (is_first) { own[0] = 0; own[1] = INFINITY; own[2] = -INFINITY; }
  barrier(CLK_LOCAL_MEM_FENCE);
  float value = x[get_global_id(0)];
  kp_atomic_add_local(&own[0], value);
  kp_atomic_min_local(&own[1], value);
  kp_atomic_max_local(&own[2], value);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!is_first) return;
  kp_atomic_add_global(&results[0], own[0]);
  kp_atomic_min_global(&results[1], own[1]);
  kp_atomic_max_global(&results[2], own[2]);
}

kernel void take_turns(global float *next, global float *turns) { turns[get_global_id(0)] = kp_atomic_add_global(next, 1); }
`;

const PLACES = { ...DEVICES, 'the checked big-endian device': () => open([wasm({ checked: true, byteOrder: 'big' })]) };

describe.each(Object.keys(PLACES))('on %s', (name) => {
  const holder = useContext(PLACES[name]);
  let program;
  beforeAll(async () => {
    program = await holder.context.createProgram(SOURCE).build({ headers, options: '-Werror' });
  });

  function blockFrom(kernel, args) {
    const out = holder.context.createBuffer('uint4', 1);
    program.createKernel(kernel).launchTask([...args, out]);
    return out.read();
  }

  test('kp_philox gives the published answers', async () => {
    for (const line of KNOWN_ANSWERS) {
      expect([...(await blockFrom('philox', [line.slice(0, 4), line.slice(4, 6)]))]).toEqual(line.slice(6));
    }
  });

  test('kp_random_bits uses all 64 bits of the seed, stream and block', async () => {
    const args = [0x299f31d0a4093822n, 0x0370734413198a2en, 0x85a308d3243f6a88n];
    expect([...(await blockFrom('bits', args))]).toEqual(KNOWN_ANSWERS[2].slice(6));
    expect(blockOf(...args).map(Number)).toEqual(KNOWN_ANSWERS[2].slice(6));
  });

  test('extreme bits give uniform values below 1 and finite normal ones', async () => {
    const edges = [0, 1, 2 ** 30 - 1, 2 ** 30, 2 ** 31, 0xb504f300, 3 * 2 ** 30, 2 ** 32 - 256, 2 ** 32 - 1];
    const blocks = edges.flatMap((x) => edges.map((y) => [x, y, y, x]));
    const [uniforms, normals] = [0, 1].map(() => holder.context.createBuffer('float4', blocks.length));
    const bits = holder.context.createBuffer('uint4', blocks);
    program.createKernel('convert').launch({ bits, uniforms, normals }, { global: blocks.length });
    const expected = (law) => blocks.flatMap((words) => FROM_BLOCK[law](words.map(BigInt), 'float'));
    expectValues(await uniforms.read(), expected('uniform'));
    expect(Math.max(...(await uniforms.read()))).toBe(1 - 2 ** -24);
    expectValues(await normals.read(), expected('normal'), () => 2e-6);
  });

  test.each([
    ['both signs', (i) => ((i * 37) % 101) / 4 - 12],
    ['negative values', (i) => -1 - (i % 7)],
    ['positive values', (i) => 1 + (i % 7)],
    ['both zeros', (i) => (i % 2 ? 0 : -0)],
    ['NaN', (i) => (i % 5 ? (i % 9) - 4 : Number.NaN)],
  ])('float atomics add, and find the extremes of, %s', async (_, valueAt) => {
    const x = Float32Array.from({ length: 1024 }, (_, i) => valueAt(i));
    const results = holder.context.createBuffer('float', [0, Infinity, -Infinity]);
    program.createKernel('combine').launch([holder.context.createBuffer(x), results], { global: 1024, local: 64 });
    const numbers = x.filter((value) => !Number.isNaN(value));
    expectValues(await results.read(), [x.reduce((a, b) => a + b), Math.min(...numbers), Math.max(...numbers)]);
  });

  test('an atomic addition returns what was there before', async () => {
    const [next, turns] = [1, 2000].map((length) => holder.context.createBuffer('float', length));
    program.createKernel('take_turns').launch({ next, turns }, { global: turns.length });
    expectValues((await turns.read()).sort(), [...Array(turns.length).keys()]);
  });
});
