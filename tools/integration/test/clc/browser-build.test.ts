/** Browsers get another build of core, webgpu and clc than Node does. Each of its lazy pieces must do as in Node. */
import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { afterAll, describe, expect, test } from 'vitest';
import { openPage } from '../support/browser.js';
import { openWebGpu } from './devices.js';

const MODULE = `
  import { clc } from '@kernelport/clc';
  import { PluginRegistry } from '@kernelport/core';
  import { wasm } from '@kernelport/wasm';
  import { webgpu } from '@kernelport/webgpu';

  // A compiler's worker that fails is replaced by the calling thread without a word, so its answers are counted.
  export const answers = () => count;
  let count = 0;
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data }) => { if (data?.result?.messages) count++; });
    }
  };

  const registries = { webgpu: new PluginRegistry([webgpu(), clc()]), wasm: new PluginRegistry([wasm({ threads: 1 })]) };
  const contexts = {};
  export async function run(device, ...args) {
    contexts[device] ??= await registries[device].createContext();
    return (${outcomeOf})(contexts[device], ...args);
  }

  export async function countInParts(total) {
    const context = await registries.webgpu.createContext();
    const program = await context.createProgram('kernel void k(global uint* n) { atomic_inc(n); }').build();
    const counter = context.createBuffer('uint', 1);
    const launch = (global) => program.createKernel('k').launch([counter], { global, local: 1 }).wait();
    await launch(total);
    await context.splitRange(total, ({ begin, end }) => launch(end - begin));
    return (await counter.read())[0];
  }

  export const analyze = (path) => registries.webgpu.analyze(path);`;

/** The body of a kernel that has `i`, its item's id, and sets `out[i]`. */
const BODIES = {
  'goto and switch':
    'switch (i) { case 1: i += 4; case 2 ... 4: goto end; default: i *= 3; } i++; end: out[i & 7] = i & 7;',
  printf: 'constant char* format = "%d"; if (i > 8) printf(format, i); out[i] = i;',
  barriers: 'local int t[8]; t[i] = i; for (int j = 0; j < t[1]; j++) barrier(CLK_LOCAL_MEM_FENCE); out[i] = i;',
  'long integers and vectors': 'ulong8 v = (ulong8)(0x123456789UL * i) / (i + 3); out[i] = as_uchar8(v.s5).s2;',
  'unrolled loops': 'int t[4] = {1, 2, 3, 4}; for (int j = 0; j < 4; j++) t[j] *= i; out[i] = t[1] + t[3];',
  'math functions': 'out[i] = 100 * (2 + sin((float)i)) + convert_int_sat_rte(tgamma(i + 1.0f));',
  double: 'double x = i; out[i] = as_ulong(x / 3 + 1) >> 20;',
  half: 'half x = i; out[i] = as_ushort((half)(x / (half)3));',
  'sub-groups': 'out[i] = work_group_scan_inclusive_add(i) + sub_group_broadcast(7, 0);',
  'C11 atomics': 'atomic_fetch_add((global atomic_uint*)out, i);',
  includes: '\n#include "step.h"\nout[i] = i * STEP;',
  mistakes: 'float4 v = (float4)(1, 2); out[i] = missing; i.x = "text"; break;',
};

async function outcomeOf(context, body, padding) {
  const source = `kernel void k(global uint* out) { int i = get_global_id(0); ${body} }${' '.repeat(padding)}`;
  const options = {
    options: '-cl-std=CL2.0 -cl-fp32-correctly-rounded-divide-sqrt',
    headers: { 'step.h': '#define STEP 5' },
  };
  const program = await context
    .createProgram(source)
    .build(options)
    .catch((error) => error);
  if (program.diagnostics && program.name === 'BuildError') return program.diagnostics.map(({ message }) => message);
  const out = context.createBuffer('uint', 8);
  program.createKernel('k').launch([out], { global: 8, local: 8 });
  return [...(await out.read())];
}

const files = { '/k.cl': 'kernel void k(global float* p) { *p = 1; }' };
const { call, problems, close } = await openPage({ module: MODULE, minify: true, isolated: true, files });
const inNode = {
  webgpu: await openWebGpu(),
  wasm: await new PluginRegistry([wasm({ threads: 1 }), clc()]).createContext(),
};
afterAll(close);

// The worker comes second, since it downloads every part.
describe.each([
  ['the calling thread', 0],
  ['a worker', 40_000],
])('on %s', (_, padding) => {
  describe.each(['webgpu', 'wasm'] as const)('for %s', (device) => {
    test.each(Object.entries(BODIES))('a kernel with %s does as in Node', async (name, body) => {
      const expected = await outcomeOf(inNode[device], body, 0);
      expect(typeof expected[0]).toBe(name === 'mistakes' ? 'string' : 'number');
      const before = await call<number>('answers');
      expect(await call('run', device, body, padding)).toEqual(expected);
      expect((await call<number>('answers')) > before).toBe(padding > 0);
      expect(problems).toEqual([]);
    });
  });
});

test('a launch is folded, and a range is split', async () => {
  expect(await call('countInParts', 70_000)).toBe(140_000);
});

test('a file is analysed', async () => {
  expect(await call('analyze', '/k.cl')).toMatchObject({ kernels: [{ name: 'k' }] });
});
