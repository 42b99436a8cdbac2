import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { opencl } from '@kernelport/opencl-native';
import { describe, expect, onTestFinished, test } from 'vitest';
import { buildProxy, DRIVERS, kernelOf, open } from './support.js';
import { forms } from './triple-forms.mjs';

const TABLE = 'constant int3 t[2] = {(int3)(4, 5, 6), (int3)(1, 2, 3)};';
const KERNEL = 'kernel void k(global int* out) { *out = t[*out + 1].y; }';

/** A driver that gets all but the first triple of a list wrong, and the sources that it has been given. */
async function openFaulty(spec = DRIVERS.Oclgrind) {
  const library = buildProxy('TRIPLES');
  const context = await open(spec, { library, cache: false });
  return { context, library, sources: () => readFileSync(`${library}.log`, 'utf8').split('\f').slice(0, -1) };
}

async function resultOf(context, kernel, ...args) {
  const out = context.createBuffer('int', 1);
  kernel.launchTask([out, ...args]);
  return (await out.read())[0];
}

const warnings = (program) => program.diagnostics.filter(({ message }) => /misplaces 3-component/.test(message));

describe('on a driver that misplaces triples', () => {
  test('every form of initializer is rewritten, and gives the right value', async () => {
    const { context, sources } = await openFaulty();
    const program = await context.createProgram(forms.map(({ source }) => source).join('')).build();
    expect(warnings(program)).toEqual([]);
    expect(sources().at(-1)).not.toMatch(/\{\s*\(\w+3\)/);
    for (const { name, kernelName, expected } of forms) {
      expect(await resultOf(context, program.createKernel(kernelName), 2), name).toBe(expected);
    }
  });

  test('variables outside constant memory are rewritten too', async () => {
    const { context } = await openFaulty(DRIVERS.PoCL);
    const source = `
      global int3 first[] = {(int3)(0), (int3)(1, 2, 3)};
      kernel void k(global int* out) {
        static global const int3 second[] = {(int3)(0), (int3)(10, 20, 30)};
        *out = first[*out + 1].y + second[*out + 1].z;
      }`;
    expect(await resultOf(context, await kernelOf(context, source, 'k', '-cl-std=CL2.0'))).toBe(32);
  });

  test('the device is tried once, and only for a source that needs it', async () => {
    const { context, sources } = await openFaulty();
    const plain = 'kernel void k(global float3* p) { float3 v = {1, 2, 3}; float w[2] = {4, 5}; *p = v * w[1]; }';
    await context.createProgram(plain).build();
    expect(sources()).toEqual([expect.stringContaining(plain)]);
    await Promise.all([1, 2].map(() => context.createProgram(TABLE + KERNEL).build()));
    expect(sources()).toHaveLength(4);
  });

  test('a kernel that is built again for an unaligned view stays right', async () => {
    const { context } = await openFaulty();
    const out = context.createBuffer('int', 2);
    (await kernelOf(context, TABLE + KERNEL, 'k')).launchTask([out.subarray(1)]);
    expect(await out.read()).toEqual(Int32Array.of(0, 2));
  });

  test('messages keep their file, line and column', async () => {
    const { context, library } = await openFaulty();
    writeFileSync(join(dirname(library), 'table.h'), `#define N 2\n${TABLE.replaceAll('),', '),\n')}\n#warning old\n`);
    const source = '#include "table.h"\n\nkernel void k(global int* out) { *out = t[N - 1].y; t[0].x == N; }';
    const options = { includePaths: [dirname(library)] };
    const program = await context.createProgram(source).build(options);
    expect(program.diagnostics).toMatchObject([
      { severity: 'warning', line: 3, column: 60 },
      ...program.diagnostics.filter(({ severity }) => severity === 'note'),
      { severity: 'warning', file: expect.stringMatching(/table\.h$/), line: 4, message: 'old' },
    ]);
    expect(await resultOf(context, program.createKernel('k'))).toBe(2);
    const failing = context.createProgram(source.replace('].y', '].q')).build(options);
    await expect(failing).rejects.toThrow(/:3:49: error: .*'q'/);
  });

  test.each([
    ['holds a pointer', 'constant struct { int3 v; constant int* p; } u[1] =\n{{(int3)(1), 0}};'],
    ['is packed by a pragma', '#pragma pack(1)\nconstant struct { char c; int3 v; } u = {1, (int3)(1)};'],
    [
      "has a type of Clang's",
      'typedef int V __attribute__((ext_vector_type(5)));\nconstant V u[1] = {{1, 2, 3, 4, 5}};',
    ],
  ])('a table that %s gets a warning at its line', async (_, table) => {
    const { context } = await openFaulty();
    const program = await context
      .createProgram(`${table}\nkernel void k(global int* out) { *out = sizeof u; }`)
      .build();
    expect(warnings(program)).toMatchObject([{ severity: 'warning', line: 2 }]);
  });

  test('a table of triples that an attribute makes is rewritten', async () => {
    const { context } = await openFaulty();
    const source = `typedef int V __attribute__((ext_vector_type(3)));
      constant V u[2] = {{1, 2, 3}, {4, 5, 6}};
      kernel void k(global int* out) { *out = u[*out + 1].y; }`;
    const program = await context.createProgram(source).build();
    expect(warnings(program)).toEqual([]);
    expect(await resultOf(context, program.createKernel('k'))).toBe(5);
  });

  test('a cached binary from before the remedy is refused, and a stored one still loads', async () => {
    const { devices } = await opencl({ library: buildProxy('TRIPLES') }).backend.discover();
    const simulator = devices.find(({ description }) => description.fallback);
    const driver = await simulator.open({ profiling: false, log() {} });
    onTestFinished(() => driver.close());
    const loads = async (text: string, isOld: boolean, isCached: boolean) => {
      const source = { text, flags: [], files: new Map() };
      const binary = Buffer.from(await (await driver.compile(source)).program.getBinary());
      const given = isOld ? binary.subarray(binary.indexOf('{}') + 2) : binary;
      return (await driver.loadBinary(given, [], [], isCached ? source : undefined)).program !== undefined;
    };
    expect(await loads(TABLE + KERNEL, true, true)).toBe(false);
    expect(await loads(TABLE + KERNEL, false, true)).toBe(true);
    expect(await loads(TABLE + KERNEL, true, false)).toBe(true);
    expect(await loads('kernel void k(global int* out) { *out = 1; }', true, true)).toBe(true);
  });
});

test('a driver that passes the trial gets the source as it is', async () => {
  const library = buildProxy('TRIPLES', 'ONLY_LOGS');
  const context = await open(DRIVERS.Oclgrind, { library, cache: false });
  expect(await resultOf(context, await kernelOf(context, TABLE + KERNEL, 'k'))).toBe(2);
  expect(readFileSync(`${library}.log`, 'utf8')).toContain(TABLE + KERNEL);
});
