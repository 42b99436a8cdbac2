import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ComputeContext } from '@kernelport/core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { compare, openDevices } from '../src/compare.js';
import { generate } from '../src/program.js';
import { reduce } from '../src/reduce.js';

const programs = (count: number) => Array.from({ length: count }, (_, k) => generate(k + 1));

const main = fileURLToPath(new URL('../dist/main.js', import.meta.url));

function command(...args: string[]) {
  return spawnSync(process.execPath, [main, ...args], { encoding: 'utf8' });
}

let pocl: ComputeContext;
let webgpu: ComputeContext;
let wasm: ComputeContext;
beforeAll(async () => {
  [pocl, webgpu, wasm] = await openDevices(['name=pthread', 'webgpu', 'wasm']);
});
afterAll(() => Promise.all([pocl, webgpu, wasm].map((context) => context?.dispose())));

const summary = ({ mismatches }) =>
  mismatches.map(({ program, description }) => `seed ${program.seed}: ${description}`);

test('WebGPU agrees with PoCL', async () => {
  expect(summary(await compare([pocl, webgpu], programs(12)))).toEqual([]);
});

test('the built-in device agrees with PoCL', async () => {
  expect(summary(await compare([pocl, wasm], programs(20)))).toEqual([]);
});

test('optimised kernels agree with unoptimised ones, and with PoCL', async () => {
  const loops = Array.from({ length: 60 }, (_, k) => generate(k + 1, 'loops'));
  expect(summary(await compare([wasm, wasm], loops))).toEqual([]);
  expect(summary(await compare([pocl, webgpu, wasm], loops.slice(0, 8)))).toEqual([]);
});

test('doubles agree with PoCL, and halves between the two compilers', async () => {
  const small = (floats) => [5, 6, 8, 9].map((seed) => generate(seed, 'small', floats));
  const [doubles, halves] = [small(['float', 'double']), small(['half', 'double'])];
  expect(doubles.map(({ source }) => source).join()).toMatch(/as_u?long\d*\(.*double/);
  expect(halves.map(({ source }) => source).join()).toMatch(/\dh\b/);
  expect(summary(await compare([pocl, webgpu, wasm], doubles))).toEqual([]);
  expect(summary(await compare([wasm, webgpu], halves))).toEqual([]);
});

test('a different result and a failed build are each put down to their own program', async () => {
  const [sound, differing, broken] = programs(3);
  const comparison = await compare(
    [pocl, wasm],
    [
      sound,
      // Addresses have 64 bits on PoCL and 32 on the built-in device.
      { ...differing, source: differing.source.replace('hash = sizeof(', 'hash = sizeof(size_t) + sizeof(') },
      { ...broken, source: `${broken.source} not C` },
    ],
  );
  expect(summary(comparison)).toEqual([
    expect.stringMatching(/^seed 2: word \d+ is/),
    expect.stringMatching(/^seed 3: the reference failed/),
  ]);
});

test('a seed always gives the same program, and a few hundred cover the language', () => {
  expect(generate(7)).toEqual(generate(7));
  const text = programs(200).reduce((all, { source }) => all + source, '');
  for (const feature of [
    'goto',
    'switch',
    'union',
    'atomic_xor',
    'constant const',
    'ulong16',
    'helper',
    'fma',
    'do {',
  ]) {
    expect(text.includes(feature), feature).toBe(true);
  }
});

test('reducing keeps the fault and a program that runs', async () => {
  const original = programs(50).find(({ source }) => source.includes('rotate('));
  const reduced = await reduce(original, async ({ source }) => source.includes('rotate('));
  expect(reduced.source).toContain('rotate(');
  expect(reduced.source.length).toBeLessThan(original.source.length / 2);
  expect(summary(await compare([pocl, wasm], [reduced]))).toEqual([]);
});

test('the command shares seeds among jobs and reports the total', () => {
  const { status, stdout } = command('--count=13', '--jobs=2', '--size=small', '--devices=name=pthread wasm');
  expect(stdout).toContain('13 of 13 small programs agree');
  expect(status).toBe(0);
});

test('the command saves a program that fails', () => {
  const folder = mkdtempSync(join(tmpdir(), 'kernelport-random-é '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // PoCL adds these to every build, so that every hash starts from another value there.
  const env = { ...process.env, POCL_EXTRA_BUILD_FLAGS: '-Dsizeof=1+sizeof' };
  const args = ['--count=1', '--size=small', '--devices=wasm name=pthread', `--save=${folder}`];
  const { status, stdout } = spawnSync(process.execPath, [main, ...args], { encoding: 'utf8', env });
  expect(stdout).toMatch(/^seed 1 on opencl:.*word \d+ is/);
  expect(status).toBe(1);
  expect(readFileSync(join(folder, '1.cl'), 'utf8')).toBe(generate(1, 'small').source);
});

test.each([
  ['--count=many', "--count takes a number from 1 to 999999999, not 'many'"],
  ['--size=huge', "--size is small, large or loops, not 'huge'"],
  ['--floats=quad', "any of half, float and double, with commas between them, not 'quad'"],
  ['--devices=wasm', 'two or more filters'],
  ['--devices=wasm nonsense', 'nonsense'],
])('%s is refused', (option, message) => {
  const { status, stderr } = command(option);
  expect(stderr).toContain(message);
  expect(status).not.toBe(0);
});
