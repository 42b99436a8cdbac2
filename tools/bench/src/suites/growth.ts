import { reduce } from '@kernelport/algorithms';
import type { ComputeContext, Kernel } from '@kernelport/core';
import type { Suite } from '../bench.js';
import { checkValues } from '../data.js';
import { seconds } from '../measure.js';

const FACTOR = 10;
/** Ten times the work may take this many times as long. */
const TARGET = { atMost: 13 };

/** Some work of which a program gives `count` pieces without awaiting any. It resolves to how many it finds done. */
interface Load {
  readonly name: string;
  readonly count: number;
  run(context: ComputeContext, increment: Kernel, count: number): Promise<number>;
}

const LOADS: readonly Load[] = [
  {
    name: 'writes to parts of one buffer',
    count: 2000,
    async run(context, _, count) {
      using rows = context.createBuffer('uint', 4 * count);
      const row = Uint32Array.of(1, 0, 0, 0);
      // A prime stride visits every row, in no helpful order.
      for (let i = 0; i < count; i++) rows.write(row, { offset: 4 * ((i * 7919) % count) });
      return (await rows.read()).reduce((total, value) => total + value);
    },
  },
  {
    name: 'queues with one launch each',
    count: 80,
    async run(context, increment, count) {
      using counter = context.createBuffer('uint', 1);
      for (let i = 0; i < count; i++) {
        using queue = context.createQueue();
        increment.launchTask([counter], { queue });
      }
      await context.finish();
      return (await counter.read())[0];
    },
  },
  {
    name: 'reductions of separate buffers',
    count: 500,
    async run(context, _, count) {
      const totals = Array.from({ length: count }, () => {
        using ones = context.createBuffer('uint', [1, 0, 0, 0]);
        return reduce(ones);
      });
      return (await Promise.all(totals)).reduce((total, value) => total + value);
    },
  },
  {
    name: 'launches on one signal',
    count: 1000,
    async run(context, increment, count) {
      using counter = context.createBuffer('uint', 1);
      const { signal } = new AbortController();
      for (let i = 0; i < count; i++) increment.launchTask([counter], { signal });
      return (await counter.read())[0];
    },
  },
];

export const suite: Suite = {
  description: 'how the time for commands that are not awaited grows with their number',
  async run(bench) {
    const context = await bench.open();
    const program = await context.createProgram('kernel void increment(global uint *p) { p[0]++; }').build();
    const increment = program.createKernel('increment');
    for (const { name, count, run } of LOADS) {
      const few = bench.scaled(count);
      const milliseconds = async (pieces: number): Promise<number> =>
        1000 * (await seconds(async () => checkValues(name, [await run(context, increment, pieces)], () => pieces)));
      await bench.compare({
        work: `${FACTOR * few} ${name}`,
        unit: 'ms',
        rounds: 5,
        measure: () => milliseconds(FACTOR * few),
        baselines: [{ name: `${few} of them`, measure: () => milliseconds(few), target: TARGET }],
      });
    }
  },
};
