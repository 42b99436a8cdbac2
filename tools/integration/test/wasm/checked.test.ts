import { type ComputeContext, ComputeError, local } from '@kernelport/core';
import { KernelCheckError } from '@kernelport/wasm';
import { describe, expect, test } from 'vitest';
import { runScript } from '../support/script.js';
import { type Case, correct, faulty, sourceOf } from './checked-kernels.js';
import { kernelOf, openWasm } from './devices.js';

const [plain, checked, bigChecked] = await Promise.all([
  openWasm(),
  openWasm({ checked: true }),
  openWasm({ checked: true, byteOrder: 'big' }),
]);

async function run(context: ComputeContext, kernelCase: Case) {
  const kernel = await kernelOf(context, sourceOf(kernelCase));
  const out = context.createBuffer('int', 16);
  const numbers = (length: number) => context.createBuffer(Int32Array.from({ length }, (_, index) => index));
  kernel.launch([out, numbers(16), numbers(4), local(32), 0], { global: 16, local: 8 });
  return out.read();
}

const failureOf = (promise: Promise<unknown>): Promise<KernelCheckError> =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

test.each(Object.entries(faulty))('finds %s', async (_, kernelCase) => {
  for (const context of [checked, bigChecked]) {
    const { findings } = await failureOf(run(context, kernelCase));
    expect(findings[0]).toMatchObject({ kernel: 'k', file: 'test.cl', ...kernelCase.finding });
    expect(new Set(findings.map(({ kind }) => kind)).size).toBe(1);
  }
});

test.each(Object.entries(correct))('passes %s, with the result of a plain device', async (_, kernelCase) => {
  expect(await run(checked, kernelCase)).toEqual(await run(plain, kernelCase));
});

test('the error names the kernel, place, item, buffer and index', async () => {
  const error = await failureOf(run(checked, { body: 'out[i + 2] = 1;' }));
  expect(error).toBeInstanceOf(KernelCheckError);
  expect(error).toBeInstanceOf(ComputeError);
  expect(error).toMatchObject({ name: 'KernelCheckError', code: 'ERR_KERNEL_CHECK' });
  expect(error.message).toBe(
    'Kernel k failed its checks:\n  test.cl:3:4: work-item (14, 0, 0) writes out[16], outside its 16 elements of global memory (2 times in all)',
  );
});

test('a view is checked by its own ends, and the stray write is not made', async () => {
  const kernel = await kernelOf(checked, 'kernel void k(global int* p) { p[get_global_id(0)] = 1; }');
  const [whole, next] = [checked.createBuffer('int', 8), checked.createBuffer('int', 4096)];
  const event = kernel.launch([whole.subarray(2, 5)], { global: 4096 });
  expect((await failureOf(event.wait())).findings).toMatchObject([{ buffer: 'p', index: 3, length: 3, count: 4093 }]);
  expect(await next.read()).toEqual(new Int32Array(4096));
});

// Oclgrind reports this one: Clang loads and stores the whole vector.
test('an item may read one half of a vector while another writes the other', async () => {
  const body = `local int4 tile[8];
    tile[l].lo = i; barrier(CLK_LOCAL_MEM_FENCE);
    tile[l].hi = tile[7 - l].lo + 1; tile[l].hi *= 3; out[i] = tile[l].w;`;
  expect([...(await run(checked, { body })).subarray(0, 8)]).toEqual([24, 21, 18, 15, 12, 9, 6, 3]);
});

test('components that lie inside a buffer may be read though the rest of their vector does not', async () => {
  const kernel = await kernelOf(
    checked,
    'kernel void k(global int2* out, global int* in) { *out = ((global int4*)in)->zx; }',
  );
  const out = checked.createBuffer('int', 2);
  kernel.launch([out, checked.createBuffer(Int32Array.of(5, 6, 7))], { global: 1 });
  expect([...(await out.read())]).toEqual([7, 5]);
});

test('an index whose byte offset wraps around is still out of bounds', async () => {
  const { findings } = await failureOf(run(checked, { body: 'out[i + zero + 0x40000000] = 1;' }));
  expect(findings[0].index).toBe(0x40000000);
});

test('ids count three dimensions and the offset', async () => {
  const kernel = await kernelOf(
    checked,
    'kernel void k(global int* p) { p[get_global_id(0) == 13 && get_global_id(1) == 23 && get_global_id(2) == 32] = 0; }',
  );
  const range = { global: [4, 6, 4], local: [2, 3, 2], offset: [10, 20, 30] };
  const { findings } = await failureOf(kernel.launch([checked.createBuffer('int', 1)], range).wait());
  expect(findings).toMatchObject([{ globalId: [13, 23, 32], localId: [1, 0, 0], groupId: [1, 1, 1] }]);
});

test('a loop that runs off its buffer for ever is stopped', async () => {
  const { findings } = await failureOf(run(checked, { body: 'while (in[i] >= 0) i++;\nout[l] = i;' }));
  expect(findings).toMatchObject([{ buffer: 'in', index: 16 }]);
});

describe('beside Oclgrind', () => {
  const KINDS = {
    'out-of-bounds': /Invalid (read|write)|exceeds static array size/,
    'uninitialized-read': /[Uu]ninitiali[sz]ed/,
    'divergent-barrier': /divergence/,
    race: /data race at local/,
  };
  const cases = { ...faulty, ...correct };

  // Oclgrind reports on the process's standard error, and stops at nothing.
  const { status, stderr } = runScript(
    `import { writeSync } from 'node:fs';
    import { local, PluginRegistry } from '@kernelport/core';
    import { parseFilter } from '@kernelport/device-filter';
    import { opencl } from '@kernelport/opencl-native';
    const context = await new PluginRegistry([opencl()]).createContext({ filter: parseFilter('name=oclgrind'), cache: false });
    const numbers = (length) => context.createBuffer(Int32Array.from({ length }, (_, index) => index));
    for (const source of ${JSON.stringify(Object.values(cases).map(sourceOf))}) {
      writeSync(2, '<case>');
      const program = await context.createProgram(source).build({ options: '-cl-opt-disable' });
      program.createKernel('k').launch([numbers(16), numbers(16), numbers(4), local(32), 0], { global: 16, local: 8 });
      await context.finish();
    }`,
    { OCLGRIND_DATA_RACES: '1', OCLGRIND_UNINITIALIZED: '1', OCLGRIND_MAX_ERRORS: '100000', OCLGRIND_NUM_THREADS: '1' },
  );
  const logs = stderr.split('<case>').slice(1);
  const logOf = (name: string) => logs[Object.keys(cases).indexOf(name)];

  test('it ran them all', () => expect([status, logs.length]).toEqual([0, Object.keys(cases).length]));

  test.each(Object.entries(faulty))('it too finds %s', (name, { finding }) => {
    expect(logOf(name)).toMatch(KINDS[finding.kind]);
  });

  test.each(Object.keys(correct))('it too passes %s', (name) => expect(logOf(name).trim()).toBe(''));
});
