import { BuildError, LimitError } from '@kernelport/core';
import { expect, test } from 'vitest';
import { kernelOf, openWasm } from './devices.js';

const context = await openWasm();

/** A kernel above `count` helpers, each of which adds 1 under `branches` conditions and calls the next. */
function chain(count: number, branches: number, last = ''): string {
  const helpers = Array.from(
    { length: count },
    (_, i) => `void f${i + 1}(global int* p) { ${'if (*p >= 0) '.repeat(branches)}{ ++*p; f${i}(p); } }`,
  );
  return `void f0(global int* p) { ${last} } ${helpers.join(' ')}
    kernel void k(global int* out) { f${count}(out + get_global_id(0)); }`;
}

async function run(source: string): Promise<number[]> {
  const out = context.createBuffer(Int32Array.of(0, -1, 5, 7));
  (await kernelOf(context, source)).launch([out], { global: 4, local: 4 });
  return [...(await out.read())];
}

test('the longest chain of calls runs, though only its start is inlined', async () => {
  expect(await run(chain(126, 4))).toEqual([126, -1, 131, 133]);
});

test('calls and statements that together nest too deeply fail the build at the kernel', async () => {
  const error = await run(chain(126, 5)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BuildError);
  expect(error.diagnostics).toMatchObject([{ line: 2, message: expect.stringContaining('the limit is 1280 levels') }]);
});

test('the calls on the way to a barrier are all inlined, up to a limit', async () => {
  const barrier = 'barrier(CLK_GLOBAL_MEM_FENCE); *p *= 2;';
  expect(await run(chain(126, 0, barrier))).toEqual([252, 250, 262, 266]);
  const error = await run(chain(126, 2, barrier)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(LimitError);
  expect(error.message).toContain('576 levels of nesting');
});
