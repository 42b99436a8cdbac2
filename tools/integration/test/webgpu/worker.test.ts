/** In a worker thread, Dawn runs in a child process. */
import { expect, test } from 'vitest';
import { runScriptAsync } from '../support/script.js';

const IN_WORKER = `
  const { parentPort } = await import('node:worker_threads');
  const { PluginRegistry } = await import('@kernelport/core');
  const { webgpu } = await import('@kernelport/webgpu');
  const registry = new PluginRegistry([webgpu()]);
  const open = async () => {
    const context = await registry.createContext();
    const program = await context.createProgram(\`
      @group(0) @binding(0) var<storage, read_write> cells: array<atomic<u32>>;
      @group(0) @binding(1) var<uniform> step: u32;
      @compute @workgroup_size(1) fn add() { atomicAdd(&cells[0], step); }
      @compute @workgroup_size(1) fn spin() { while atomicLoad(&cells[0]) == 0 { atomicAdd(&cells[1], step); } }\`,
      { language: 'wgsl' }).build();
    const cells = context.createBuffer('uint', 1 << 20);
    const launch = (name, step = 1) => program.createKernel(name).launch({ cells, step }, { global: 1 });
    return { context, cells, launch };
  };
  const report = (...values) => parentPort.postMessage(values.join(' '));`;

/** Prints what the worker reports, then runs `after`. The output ends only when the child processes have ended too. */
function inWorker(body: string, { before = '', after = '', env = {} } = {}) {
  const code = `(async () => { ${before} ${IN_WORKER} ${body} })()`;
  const script = `
    import { once } from 'node:events';
    import { Worker } from 'node:worker_threads';
    const worker = new Worker(${JSON.stringify(code)}, { eval: true, execArgv: [] });
    console.log(...(await once(worker, 'message')));
    ${after}`;
  return runScriptAsync(script, env);
}

const printed = (stdout: string) => ({ status: 0, stdout, stderr: '' });

test.concurrent.for([
  ['reads', 'for (;;) { cells.fill(1); await cells.read(); }', 'await worker.terminate();'],
  ['launches without yielding', `for (;;) launch('add');`, 'await worker.terminate();'],
  ['waits for an endless kernel', `launch('spin'); await cells.read();`, 'await worker.terminate();'],
  ['reads until the process exits', 'for (;;) await cells.read();', 'process.exit();'],
])('a worker that %s can be ended', async ([, work, ending]) => {
  const body = `const { cells, launch } = await open(); report('working'); ${work}`;
  const after = `await new Promise((resolve) => setTimeout(resolve, 100)); ${ending}`;
  expect(await inWorker(body, { after })).toEqual(printed('working'));
});

test.concurrent("a worker finds Chromium's SwiftShader, and its devices outlive one another", async () => {
  const body = `
    const [stuck, sound] = await Promise.all([open(), open()]);
    await stuck.context.finish();
    stuck.launch('spin');
    await stuck.context.dispose();
    await sound.cells.write([5, 6]);
    for (let step = 1; step <= 1000; step++) sound.launch('add', step);
    report(...(await sound.cells.subarray(0, 2).read()));`;
  expect(await inWorker(body, { env: { VK_ICD_FILENAMES: undefined } })).toEqual(printed('500505 6'));
});

test.concurrent("the device's handle works in a worker, mapped buffers and errors included", async () => {
  const body = `
    const { context, cells } = await open();
    const device = context.getHandle();
    const [MAP_READ, MAP_WRITE, COPY_SRC, COPY_DST] = [1, 2, 4, 8];
    const source = device.createBuffer({ size: 16, usage: MAP_WRITE | COPY_SRC, mappedAtCreation: true });
    new Uint32Array(source.getMappedRange()).set([1, 2, 3, 4]);
    source.unmap();
    await source.mapAsync(MAP_WRITE, 8);
    new Uint32Array(source.getMappedRange(8, 4))[0] *= 10;
    source.unmap();
    const target = device.createBuffer({ size: source.size, usage: MAP_READ | COPY_DST });
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(source, 0, target, 0, 16);
    device.queue.submit([encoder.finish()]);
    device.queue.writeBuffer(target, 0, Uint32Array.of(7, 8, 9), 1, 1);
    await target.mapAsync(MAP_READ);
    const words = new Uint32Array(target.getMappedRange());

    const { width, height } = device.createTexture({ size: [6], format: 'r32uint', usage: COPY_DST });
    device.pushErrorScope('validation');
    device.createBuffer({ size: 4, usage: 0 });
    const error = await device.popErrorScope();
    device.destroy();
    const loss = await cells.read().catch(({ name }) => name);
    report(...words, target.mapState, width, height, /usage/i.test(error.message), (await device.lost).reason, loss);`;
  expect(await inWorker(body)).toEqual(printed('8 2 30 4 mapped 6 1 true destroyed DeviceLostError'));
});

test.concurrent('a worker that cannot start a process is warned, and uses Dawn itself', async () => {
  const before = `
    require('node:child_process').fork = () => { throw new Error('Not allowed'); };
    require('node:module').syncBuiltinESMExports();`;
  const body = `const { context, cells } = await open(); const [first] = await cells.read(); await context.dispose(); report(first);`;
  expect(await inWorker(body, { before })).toEqual({
    status: 0,
    stdout: '0',
    stderr: expect.stringMatching(/Terminating this worker.*Not allowed/),
  });
});
