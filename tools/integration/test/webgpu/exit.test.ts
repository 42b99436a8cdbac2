/** Dawn cannot stop a kernel and blocks to destroy a busy device, yet an exit without that can crash. */
import { expect, test } from 'vitest';
import { runScriptAsync } from '../support/script.js';

const PREAMBLE = `
  import { setTimeout as sleep } from 'node:timers/promises';
  import { PluginRegistry } from '@kernelport/core';
  import { webgpu } from '@kernelport/webgpu';
  const registry = new PluginRegistry([webgpu()]);
  const context = await registry.createContext();
  const program = await context.createProgram(\`
    @group(0) @binding(0) var<storage, read_write> cells: array<atomic<u32>>;
    @compute @workgroup_size(1) fn spin() { while atomicLoad(&cells[0]) == 0 { atomicAdd(&cells[1], 1); } }
    @compute @workgroup_size(64) fn count() { atomicAdd(&cells[1], 1); }\`, { language: 'wgsl' }).build();
  const cells = context.createBuffer('uint', 2);
  const launch = (name, global = 1) => program.createKernel(name).launch([cells], { global });
  gc();`;

test.concurrent.for([
  ['ends with a read in flight', `context.createBuffer('uint', 1 << 24).read();`, 0],
  [
    'calls process.exit with a read in flight',
    `context.createBuffer('uint', 1 << 24).read(); setImmediate(() => process.exit());`,
    0,
  ],
  [
    'calls process.exit with launches queued',
    `for (let i = 0; i < 500; i++) launch('count', 1024); await sleep(); process.exit(3);`,
    3,
  ],
  [
    'calls process.exit on a signal, during an endless kernel',
    `launch('spin'); cells.read();
     process.on('SIGINT', () => process.exit(130));
     await sleep(200);
     process.kill(process.pid, 'SIGINT');`,
    130,
  ],
  ['ends during an endless kernel', `launch('spin'); await sleep(200); process.exitCode = 4;`, 4],
  ['disposes of an endless kernel and ends', `launch('spin'); await sleep(200); await context.dispose(); gc();`, 0],
] as const)('a process that %s runs its exit listeners and keeps its status', async ([, ending, status]) => {
  const script = `${PREAMBLE} process.on('exit', () => console.log('last')); ${ending}`;
  expect(await runScriptAsync(script)).toEqual({ status, stdout: 'last', stderr: '' });
});

test.concurrent('closing a driver rejects what waits behind an endless kernel, and frees the process', async () => {
  const script = `
    import { webgpu } from '@kernelport/webgpu';
    const [found] = (await webgpu().backend.discover()).devices;
    const driver = await found.open({ profiling: false, log() {} });
    const { program } = await driver.compile({ text: \`
      @group(0) @binding(0) var<storage, read_write> cells: array<atomic<u32>>;
      @compute @workgroup_size(1) fn spin() { while atomicLoad(&cells[0]) == 0 { atomicAdd(&cells[1], 1); } }\` });
    const { queue } = driver;
    const region = (byteLength) => ({ allocation: driver.allocate(byteLength), offset: 0, byteLength });
    const [small, large] = [region(8), region(8 << 20)];
    queue.launch(program.kernels[0], { regions: [small], values: new Uint8Array(), global: [1, 1, 1] });
    const pending = Promise.allSettled([
      queue.read(small, new Uint8Array(8)),
      queue.read(large, new Uint8Array(8 << 20)),
      queue.write(large, new Uint8Array(8 << 20)),
      queue.wait(),
    ]);
    await driver.close();
    console.log(...(await pending).map(({ reason }) => reason.name));`;
  const stdout = Array(4).fill('DisposedError').join(' ');
  expect(await runScriptAsync(script)).toEqual({ status: 0, stdout, stderr: '' });
});
