import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BuildError, LimitError } from '@kernelport/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { driverFaults } from '../../../../packages/opencl-native/src/faults/driver-faults.js';
import { runScript } from '../support/script.js';
import { buildProxy, DRIVERS, kernelOf, open, opening } from './support.js';

const cases = Object.entries(driverFaults).flatMap(([name, fault]) => ('case' in fault ? [[name, fault.case]] : []));

describe.each(Object.entries(DRIVERS))('on %s', (driver, spec) => {
  // The simulator would take minutes over thousands of work-items.
  const affordable = cases.filter(([, { items = 1 }]) => driver === 'PoCL' || items < 100);

  test.each(affordable)('the case of %s is right', async (_, { source, expected, items = 1, flags = [] }) => {
    const context = await open(spec);
    const words = context.createBuffer('int', expected.length);
    (await kernelOf(context, source, 'k', flags.join(' '))).launch([words], { global: items });
    expect([...(await words.read())]).toEqual(expected);
  });
});

test('the docs list every fault as the code has it', () => {
  const page = readFileSync(new URL('../../../../docs/driver-faults.md', import.meta.url), 'utf8').replace(/ +/g, ' ');
  for (const [name, { seenOn, symptom, remedy }] of Object.entries(driverFaults)) {
    const row = page.split('\n').find((line) => line.startsWith(`| \`${name}\` |`));
    expect(row).toContain(`| ${seenOn} | ${symptom} |`);
    expect(row).toContain(`| ${remedy} |`);
  }
});

describe('private memory on PoCL', () => {
  const source = `
    typedef struct { int values[N]; } Block;
    int pick(int seed, global int* p) {
      Block block;
      for (int i = 0; i < N; i++) block.values[i] = i + p[i & seed & 1] - p[0];
      return block.values[(seed + 1) % N];
    }
    kernel void k(global int* p, global int* out) {
      out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = pick(pick(pick(p[0], p), p), p);
    }`;

  async function prepare(ints: number) {
    const context = await open(DRIVERS.PoCL);
    const program = await context.createProgram(source).build({ defines: { N: ints } });
    return { context, program, args: [context.createBuffer('int', 2), context.createBuffer('int', 8190)] };
  }

  test('groups are chosen to fit, counting every call of a helper, also in a stored binary', async () => {
    const { context, program, args } = await prepare(1024);
    const stored = await context.createProgramFromBinaries(await program.getBinaries()).build();
    for (const each of [program, stored]) {
      args[1].fill(0);
      each.createKernel('k').launch(args, { global: [2730, 3] });
      expect(await args[1].read()).toEqual(new Int32Array(8190).fill(3));
      expect(() => each.createKernel('k').launch(args, { global: 4096, local: 4096 })).toThrow(
        /12288 bytes of private arrays.*at most \d+ work-items/,
      );
    }
  });

  test('arrays that no stack can hold are refused', async () => {
    const { program, args } = await prepare(1 << 27);
    expect(() => program.createKernel('k').launchTask(args)).toThrow(LimitError);
  });
});

describe('recursion on PoCL', () => {
  const build = async (source: string) => (await open(DRIVERS.PoCL)).createProgram(source).build();

  test('is an error at the call, through macros and functions that only the driver knows', async () => {
    const building = build(`
      #define AGAIN(n) odd((n) - 1)
      int odd(int n);
      int even(int n) { return n ? abs(n) * AGAIN(n) + AGAIN(n - 2) : 1; }
      int odd(int n) {
        return n ? get_work_dim() + even(n - 1) : 0;
      }
      kernel void k(global int* p) { *p = even(*p); }`);
    await expect(building).rejects.toThrow(BuildError);
    await expect(building).rejects.toThrow(/:6:37: error: .*recursion: even calls odd calls even/);
  });

  test('is not seen in overloads, in unused functions, or in a branch that the driver skips', async () => {
    const program = await build(`
      __attribute__((overloadable)) int half_of(int n) { return n / 2; }
      __attribute__((overloadable)) int half_of(float x) { return half_of((int)x); }
      int unused(int n) { return n ? unused(n - 1) : 0; }
      int same(int n) {
      #ifndef __clang__
        if (n) return same(n - 1) + 1;
      #endif
        return n;
      }
      kernel void k(global int* p) { *p = same(half_of(1.0f * *p)); }`);
    expect(program.kernelNames).toEqual(['k']);
  });
});

test('PoCL works without a home folder, and leaves nothing behind', () => {
  const folder = mkdtempSync(join(tmpdir(), 'kernelport-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // Nothing can be made under a plain file, even by root.
  const nowhere = join(folder, 'file', 'home');
  writeFileSync(join(folder, 'file'), '');
  const script = `${opening(DRIVERS.PoCL)}
    const y = context.createBuffer('int', 1);
    (await context.createProgram('kernel void k(global int* y) { *y = 7; }').build()).createKernel('k').launchTask([y]);
    console.log((await y.read())[0], process.env.POCL_CACHE_DIR);`;
  const env = { HOME: nowhere, TMPDIR: folder, XDG_CACHE_HOME: undefined, POCL_CACHE_DIR: undefined };
  expect(runScript(script, env)).toMatchObject({ status: 0, stdout: '7 undefined' });
  expect(readdirSync(folder)).toEqual(['file']);
  expect(runScript(script, { POCL_CACHE_DIR: nowhere }).stderr).toMatch(/cannot write its cache: set POCL_CACHE_DIR/);
});

test("a driver that behaves as Apple's is reported to has its fills, vendor and times put right", async () => {
  const library = buildProxy('APPLE');
  const context = await open('name=pthread', { library });
  expect(context.primaryDevice.vendorId).toBe(0x106b);
  const buffer = context.createBuffer('int', 3);
  buffer.subarray(2).fill(9);
  expect(await buffer.read()).toEqual(Int32Array.of(0, 0, 9));

  const event = (await open('name=pthread', { library, profiling: true })).createBuffer('int', 1).fill(1);
  await event.wait();
  expect(event.times.end - event.times.start).toBeCloseTo(1000);
});

test('a driver that fails at far fills is given copies instead', async () => {
  const context = await open('name=pthread', { library: buildProxy('NVIDIA') });
  const length = 2 ** 30 + 3;
  const start = length - 40_000_000;
  const bytes = context.createBuffer('uchar', length);
  bytes.subarray(start, -1).fill(7);
  const around = async (at) => [...(await bytes.subarray(at - 1, at + 1).read())];
  expect(await Promise.all([start, start + 2 ** 24, length - 1].map(around))).toEqual([
    [0, 7],
    [7, 7],
    [7, 0],
  ]);
});

describe('a driver that fails on overlapping sub-buffers', () => {
  /** Sums the first elements of views of one buffer, each `[begin, end]` in KiB. The output has a + or - for each sub-buffer made or released. */
  function addToViews(views, { space = 'global const', fromBinary = false }) {
    const source = `kernel void k(global int* out, ${space} int* p) { out[0] += p[0]; }`;
    const { status, stdout } = runScript(`
      ${opening('name=pthread').replace('opencl()', `opencl({ library: ${JSON.stringify(buildProxy('NVIDIA'))} })`)}
      let program = await context.createProgram(${JSON.stringify(source)}).build();
      if (${fromBinary}) program = await context.createProgramFromBinaries(await program.getBinaries()).build();
      const out = context.createBuffer('int', 1);
      const numbers = context.createBuffer(Int32Array.from({ length: 2048 }, (_, i) => i / 256 + 1));
      for (const [begin, end] of ${JSON.stringify(views)}) {
        program.createKernel('k').launchTask([out, numbers.subarray(begin * 256, end * 256)]);
      }
      console.log('=' + (await out.read()));
      await context.dispose();`);
    expect(status).toBe(0);
    return stdout.replace(/\s/g, '');
  }
  const overlapping = [
    [0, 4],
    [1, 3],
    [2, 8],
  ];

  test('gets none for a global pointer', () => expect(addToViews(overlapping, {})).toBe('=6'));

  test.each([
    [{ space: 'constant' }, '+++=6'],
    [{ fromBinary: true }, '++=6'],
  ])('keeps those that overlap for %j', (options, output) => expect(addToViews(overlapping, options)).toBe(output));

  test('releases those that do not', () =>
    expect(
      addToViews(
        [
          [2, 3],
          [1, 2],
          [3, 8],
          [2, 3],
        ],
        { fromBinary: true },
      ),
    ).toBe('+++=12---'));
});
