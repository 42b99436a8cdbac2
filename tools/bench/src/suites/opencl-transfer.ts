import type { ComputeContext } from '@kernelport/core';
import type { Suite } from '../bench.js';
import { checkValues, randomUints } from '../data.js';
import { seconds } from '../measure.js';
import { openWithPeers, type Request } from '../opencl-peers.js';
import { reportStall } from '../stalls.js';

/** The constant differs each time, so that no cache, the driver's included, has seen the program. */
async function buildAfresh(context: ComputeContext): Promise<void> {
  const source = `kernel void wave(global float* y) {
    size_t i = get_global_id(0);
    y[i] = sin(y[i]) * pow(y[i], ${Date.now()}.0f) + tgamma(y[i]);
  }`;
  (await context.createProgram(source).build()).dispose();
}

export const suite: Suite = {
  description: 'large transfers from pinned and ordinary arrays, and how long they and builds hold up the event loop',
  async run(bench) {
    const peers = await openWithPeers(bench);
    const { context } = peers;
    const length = bench.scaled(2 ** 28);
    const size = `${Math.round(length / 2 ** 18)} MiB`;
    const data = randomUints(length);
    const buffer = context.createBuffer('uint', length);
    const request = (work: string): Request => ({
      words: [work, 1, 4 * length],
      convert: (elapsed) => (4e-9 * length) / elapsed,
    });

    for (const memory of ['pinned', 'plain']) {
      const pinned = memory === 'pinned';
      const array = pinned ? context.createHostArray('uint', length) : new Uint32Array(length);
      const transfers = { write: () => buffer.write(array), read: () => buffer.read({ into: array }) };
      array.set(data);
      buffer.fill(0);
      for (const [direction, transfer] of Object.entries(transfers)) {
        const asked = request(`${direction}-${memory}`);
        const work = `${direction} of ${size}, ${pinned ? 'pinned' : 'ordinary'} array`;
        if (direction === 'read') array.fill(0);
        await bench.compare({
          work: `A ${work}`,
          unit: 'GB/s',
          rounds: 5,
          measure: async () => asked.convert(await seconds(transfer)),
          baselines: pinned
            ? [peers.c(asked, { atLeast: 0.95 })]
            : [peers.c(asked, { atLeast: 1.5 }), ...peers.python(asked)],
        });
        await reportStall(bench, work, transfer);
      }
      checkValues(`The ${memory} array, written and read back`, array, (index) => data[index]);
    }
    await reportStall(bench, `read of ${size}, new array`, () => buffer.read());
    await reportStall(bench, 'build', () => buildAfresh(context));
  },
};
