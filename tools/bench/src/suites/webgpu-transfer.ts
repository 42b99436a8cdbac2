import type { ComputeContext } from '@kernelport/core';
import type { Suite } from '../bench.js';
import { checkValues, randomUints } from '../data.js';
import { seconds } from '../measure.js';
import { reportStall } from '../stalls.js';

const MAP_READ = 0x1;
const COPY_SRC = 0x4;
const COPY_DST = 0x8;

/** The constant differs each time, so that no cache, the driver's included, has seen the program. */
async function buildAfresh(context: ComputeContext): Promise<void> {
  const source = `
    @group(0) @binding(0) var<storage, read_write> y: array<f32>;
    @group(0) @binding(1) var<uniform> a: f32;
    @compute @workgroup_size(64) fn wave(@builtin(global_invocation_id) id: vec3u) {
      y[id.x] = sin(y[id.x]) * pow(a, ${Math.random()}) + tanh(y[id.x]);
    }`;
  (await context.createProgram(source, { language: 'wgsl' }).build()).dispose();
}

/** WebGPU's plain calls, each of which holds the event loop for a copy of the whole array. */
function transfersByHand(device: GPUDevice, array: Uint32Array<ArrayBuffer>) {
  const size = array.byteLength;
  const buffer = device.createBuffer({ size, usage: COPY_SRC | COPY_DST });
  const staging = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
  return {
    async write() {
      device.queue.writeBuffer(buffer, 0, array);
      await device.queue.onSubmittedWorkDone();
    },
    async read() {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, 0, staging, 0, size);
      device.queue.submit([encoder.finish()]);
      await staging.mapAsync(MAP_READ);
      array.set(new Uint32Array(staging.getMappedRange()));
      staging.unmap();
    },
  };
}

export const suite: Suite = {
  description: "large transfers beside WebGPU's plain calls, and how long they and builds hold up the event loop",
  async run(bench) {
    const context = await bench.open('webgpu');
    const length = bench.scaled(2 ** 28);
    const size = `${Math.round(length / 2 ** 18)} MiB`;
    const data = randomUints(length);
    const result = new Uint32Array(length).fill(1);
    const buffer = context.createBuffer('uint', length);
    const transfers = { write: () => buffer.write(data), read: () => buffer.read({ into: result }) };

    await reportStall(bench, `write of ${size}`, transfers.write);
    await reportStall(bench, `read of ${size}`, transfers.read);
    await reportStall(bench, `read of ${size}, new array`, () => buffer.read());
    await reportStall(bench, 'build', () => buildAfresh(context));

    const byHand = transfersByHand(context.getHandle() as GPUDevice, data);
    const rateOf = (work: () => Promise<unknown>) => async () => (4e-9 * length) / (await seconds(work));
    for (const direction of ['write', 'read'] as const) {
      await bench.compare({
        work: `A ${direction} of ${size}`,
        unit: 'GB/s',
        rounds: 3,
        measure: rateOf(transfers[direction]),
        baselines: [{ name: 'By hand, in one call', measure: rateOf(byHand[direction]), target: { atLeast: 0.95 } }],
      });
    }
    checkValues('The array, written and read back', result, (index) => data[index]);
  },
};
