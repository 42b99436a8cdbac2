import { Worker } from 'node:worker_threads';
import { clc } from '@kernelport/clc';
import { DisposedError, LimitError, PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { deno, node, run } from '../support/runtimes.js';
import { runScriptAsync } from '../support/script.js';
import { kernelOf, openPocl } from '../wasm/devices.js';
import { expectedOn, LARGE, openContext, padded, watchWorkers } from './scenario.mjs';

const MAIN = 'tools/integration/test/compile-worker/main.mjs';
const SETTER = 'kernel void k(global int* out) { out[get_global_id(0)] = VALUE; }';

// A translation from the disk would need no worker.
vi.stubEnv('KERNELPORT_CACHE', 'off');

const answers = watchWorkers(Worker);

beforeEach(() => {
  answers.length = 0;
});

const setterOf = (value: number): string => SETTER.replace('VALUE', `${value}`);

async function open(backend: string) {
  const context = await openContext(backend);
  onTestFinished(() => context.dispose());
  return context;
}

async function resultOf(context, kernel, options = {}): Promise<number[]> {
  const out = context.createBuffer('int', 2);
  kernel.launch([out], { global: 1, ...options });
  return [...(await out.read())];
}

describe.each(['wasm', 'webgpu'])('on %s', (backend) => {
  test.each([
    ['Node', node, []],
    ["an application's worker", node, ['in-a-worker']],
    ['Deno', deno, []],
  ])('a large program is compiled in a worker, and the process then ends: %s', async (_, runtime, args) => {
    expect(JSON.parse(await run(runtime(), MAIN, backend, ...args))).toEqual(expectedOn(backend));
  });

  test('disposing of the context during a build rejects the build', async () => {
    const context = await openContext(backend);
    const building = context.createProgram(LARGE).build();
    const rejected = expect(building).rejects.toThrow(DisposedError);
    await context.dispose();
    await rejected;
  });

  test('a launch that waits for its variant runs though its program is disposed of', async () => {
    const context = await open(backend);
    const program = await context.createProgram(padded(setterOf(5))).build();
    const result = resultOf(context, program.createKernel('k'));
    program.dispose();
    expect(await result).toEqual([5, 0]);
  });

  test('a program that the worker has dropped for later ones still gets new variants', async () => {
    const context = await open(backend);
    const kernels = await Promise.all(
      [1, 2, 3].map((value) => kernelOf(context, `${setterOf(value)}${' '.repeat(600_000)}`)),
    );
    const results = await Promise.all(kernels.map((kernel) => resultOf(context, kernel, { offset: 1 })));
    expect(results.flat()).toEqual([0, 1, 0, 2, 0, 3]);
    expect(answers).toHaveLength(6);
  });

  test('fake timers do not hold up a build', async () => {
    const context = await open(backend);
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    expect((await context.createProgram(LARGE).build()).createAllKernels()).toHaveLength(302);
  });
});

test('launches that are batched alike share a module, whatever their sizes', async () => {
  const context = await open('wasm');
  const kernel = await kernelOf(context, padded(setterOf(1)));
  const out = context.createBuffer('int', 1024);
  for (const global of [64, 128, 1024, 64, 65, 1001]) kernel.launch([out], { global });
  await out.read();
  expect(answers).toEqual(['build', 'module', 'module']);
});

test('a translated kernel keeps only its latest variants', async () => {
  const source = { text: padded('kernel void k(global int* out) { *out = get_local_size(0); }'), flags: [] };
  const { primaryDevice: device } = await open('webgpu');
  const [kernel] = (await clc().translator.translate(source, { device })).program.kernels;
  const regions = [{ allocation: 'out', offset: 0, byteLength: 4 }];
  const prepare = (size: number) => kernel.prepare({ regions, sizes: [0], global: [size, 1, 1], local: [size, 1, 1] });
  for (let size = 1; size <= 70; size++) await prepare(size);
  expect(prepare(69)).toBeUndefined();
  await expect(prepare(1)).resolves.toBeUndefined();
});

test("a native driver's large program is reflected in a worker", async () => {
  const context = await openPocl();
  const kernel = await kernelOf(context, padded(setterOf(4)));
  expect(await resultOf(context, kernel)).toEqual([4, 0]);
  expect(answers).not.toEqual([]);
});

test('a plugin that wraps a translated kernel without `prepare` still runs a large program', async () => {
  const { translator } = clc();
  const wrap = (kernel) => ({
    signature: kernel.signature,
    workGroupInfo: kernel.workGroupInfo,
    lower: (launch) => kernel.lower(launch),
  });
  const translate = async (source, target) => {
    const { program, messages } = await translator.translate(source, target);
    return { program: { ...program, kernels: program.kernels.map(wrap) }, messages };
  };
  const wrapper = { name: 'wrapper', contract: 1, translator: { from: translator.from, to: 'wgsl', translate } };
  const context = await new PluginRegistry([webgpu(), wrapper]).createContext();
  onTestFinished(() => context.dispose());
  expect(await resultOf(context, await kernelOf(context, padded(setterOf(6))), { offset: 1 })).toEqual([0, 6]);
  expect(answers).toEqual(['build']);
});

test('if the worker dies during a build, the calling thread finishes it', async () => {
  const outcome = await runScriptAsync(`
    import { Worker } from 'node:worker_threads';
    import { LARGE, openContext } from './test/compile-worker/scenario.mjs';
    const context = await openContext('wasm');
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.method) this.terminate().then(() => console.log('terminated'));
      else postMessage.call(this, message);
    };
    const out = context.createBuffer('int', 1);
    (await context.createProgram(LARGE).build()).createKernel('fill8').launch([out], { global: 1 });
    console.log(...(await out.read()));`);
  expect(outcome).toEqual({ status: 0, stdout: 'terminated\n8', stderr: '' });
});

test('an error keeps its class on the way back from the worker', async () => {
  const context = await open('wasm');
  const helpers = Array.from({ length: 18 }, (_, i) => `void h${i + 1}(global int* p) { h${i}(p); h${i}(p); }`);
  const source = `void h0(global int* p) { p[0]++; barrier(CLK_GLOBAL_MEM_FENCE); }
    ${helpers.join('\n')}
    kernel void k(global int* out) { h18(out); }`;
  const program = await context.createProgram(padded(source)).build();
  await expect(resultOf(context, program.createKernel('k'))).rejects.toThrow(LimitError);
  expect(answers).toEqual(['build', 'module: LimitError']);
});
