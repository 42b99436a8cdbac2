import { DeviceLostError, LimitError } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import { runScript } from '../support/script.js';
import { buildProxy, COUNT, DRIVERS, kernelOf, open, opening } from './support.js';

test('a fault on the device loses it, with the cause', async () => {
  const context = await open(DRIVERS.PoCL, { library: buildProxy('FAULTS') });
  const y = context.createBuffer('uint', 1 << 22);
  (await kernelOf(context, COUNT, 'count')).launch([y, 1], { global: 1 });
  const pending = await Promise.allSettled([y.subarray(0, 1).read(), y.read(), context.finish()]);
  expect(pending.map(({ reason }) => reason?.constructor)).toEqual(Array(3).fill(DeviceLostError));
  expect(pending[0].reason.message).toMatch(/-9999.*outside its buffers/);
  expect(context.valid).toBe(false);
});

test.each(Object.entries(DRIVERS))('a launch that %s refuses is an error, and the device lives on', async (_, spec) => {
  const context = await open(spec, { library: buildProxy('REFUSES') });
  const kernel = await kernelOf(context, COUNT, 'count');
  const y = context.createBuffer('uint', 1);
  await expect((async () => kernel.launch([y, 1], { global: 1 }).wait())()).rejects.toThrow(LimitError);
  y.fill(0);
  kernel.launch([y, 2], { global: 1 });
  expect(await y.read()).toEqual(Uint32Array.of(2));
});

test('a driver that hangs holds up neither its caller nor the exit', () => {
  const script = `${opening(DRIVERS.PoCL)}
    const y = context.createBuffer('uint', 1);
    (await context.createProgram('${COUNT}').build()).createKernel('count').launch([y, 1], { global: 1 });
    await y.read().catch((error) => console.log(error.name));
    await context.dispose();
    process.exitCode = 3;`;
  const result = runScript(script, { KERNELPORT_OPENCL_LIBRARY: buildProxy('HANGS') });
  expect(result).toMatchObject({ status: 3, stdout: 'DeviceLostError' });
});

test('a kernel that never ends does not hold up the exit', () => {
  const script = `${opening(DRIVERS.PoCL)}
      const program = await context.createProgram('kernel void k(volatile global int* y) { while (!*y); }').build();
      program.createKernel('k').launch([context.createBuffer('int', 1)], { global: 1 });`;
  expect(runScript(script).status).toBe(0);
});

test('running out of memory is an error, and the device lives on', () => {
  const script = `${opening(DRIVERS.PoCL)}
    import { execFileSync } from 'node:child_process';
    import { readFileSync } from 'node:fs';
    const first = context.createBuffer(Int32Array.of(5));
    await first.read();
    const inUse = 1024 * /VmSize:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
    execFileSync('prlimit', ['--pid=' + process.pid, '--as=' + (inUse + 2 ** 28)]);
    try {
      context.createBuffer('uchar', 2 ** 29);
    } catch (error) {
      console.log(error.name, /out of memory/.test(error.message), (await first.read())[0]);
    }`;
  expect(runScript(script)).toMatchObject({ status: 0, stdout: 'LimitError true 5' });
});

test("a CPU device's buffers are held to the memory of the container", () => {
  const script = `process.constrainedMemory = () => 2 ** 20; ${opening(DRIVERS.PoCL)}
    const first = context.createBuffer('uchar', 600_000);
    try {
      context.createBuffer('uchar', 600_000);
    } catch (error) {
      console.log(error.message);
    }
    await context.finish();
    first.dispose();
    console.log(context.createBuffer('uchar', 600_000).length);`;
  expect(runScript(script).stdout).toMatch(/out of memory: its buffers hold 600000 bytes.*\n600000$/);
});

describe.each(Object.entries(DRIVERS))('on %s', (_, spec) => {
  test('reads behind a kernel that never ends hold up neither disposal nor the exit', () => {
    const script = `${opening(spec)}
      const program = await context.createProgram('kernel void k(volatile global int* y) { while (!*y); }').build();
      const y = context.createBuffer('int', 1 << 22);
      const into = context.createHostArray('int', 1 << 22);
      program.createKernel('k').launch([y], { global: 1 });
      const pending = Promise.allSettled([y.subarray(0, 1).read(), y.read({ into }), y.read(), context.finish()]);
      await context.dispose();
      console.log((await pending).map(({ reason }) => reason.name).join());`;
    expect(runScript(script)).toMatchObject({ status: 0, stdout: Array(4).fill('DisposedError').join() });
  });

  test('process.exit keeps its status in the middle of a build', () => {
    const script = `${opening(spec)}
      context.createProgram('kernel void k(global float* y) { *y = tgamma(*y) + ${Date.now()}; }').build();
      setTimeout(() => process.exit(5), 150);`;
    expect(runScript(script).status).toBe(5);
  });

  test('workers can be terminated in the middle of reads', () => {
    const worker = `${opening(spec)}
      import { parentPort } from 'node:worker_threads';
      const buffer = context.createBuffer('uint', 1 << 22);
      const into = context.createHostArray('uint', 1 << 22);
      for (;;) {
        const reads = [buffer.read({ into }), buffer.read(), buffer.subarray(0, 9).read()];
        parentPort.postMessage('reading');
        await Promise.all(reads);
      }`;
    const script = `
      import { once } from 'node:events';
      import { setTimeout as sleep } from 'node:timers/promises';
      import { Worker } from 'node:worker_threads';
      await Promise.all([0, 5, 40].map(async (delay) => {
        const worker = new Worker(${JSON.stringify(worker)}, { eval: true });
        await once(worker, 'message');
        await sleep(delay);
        await worker.terminate();
      }));
      console.log('alive');`;
    expect(runScript(script)).toMatchObject({ status: 0, stdout: 'alive' });
  });
});

test('the collector is told of device memory, and frees forgotten buffers unasked', () => {
  const script = `${opening(DRIVERS.PoCL)}
    let collected = 0;
    const registry = new FinalizationRegistry(() => collected++);
    for (let made = 0; made < 40 && collected === 0; made++) {
      registry.register(context.createBuffer('uchar', 32 << 20), made);
      await context.finish();
    }
    console.log(collected > 0);`;
  expect(runScript(script).stdout).toBe('true');
});
