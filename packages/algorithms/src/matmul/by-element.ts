/** Products of small matrices, in which each item computes one element. */
import type { Tunable } from '../runtime/device-cache.js';
import { canRun } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { elementSource } from './common-kernels.js';
import { levelStrideOf, lineStrideOf, type Product, sumTypeOf } from './product.js';

const elementTuning: Tunable<{ readonly group: number }> = {
  name: 'kernelport/matmul-by-element',
  groupOf: ({ group }) => group,
  candidates: ({ device }) => [128, 32, 1].filter((group) => canRun(device, group, 0)).map((group) => ({ group })),
};

/** Whether tiles would be mostly empty, or the whole product takes no longer than a launch. */
export function suitsElements({ a, b, depth, out }: Product): boolean {
  return depth <= 256 && (a.lines * b.lines <= 128 || out.length * depth <= 32 ** 3);
}

export async function queueByElement(job: Job, { type, a, b, depth, alpha, beta, out }: Product): Promise<void> {
  const { kernels, group } = await job.plan(elementTuning, type, async ({ group }) => {
    const defines = { GROUP: group, FACTOR_TYPE: type, SUM_TYPE: sumTypeOf(type), RESULT_TYPE: type };
    return { kernels: await job.build({ name: 'matmul-by-element', source: elementSource, defines }), group };
  });
  const args = [
    a.buffer,
    lineStrideOf(a),
    levelStrideOf(a),
    a.step,
    b.buffer,
    lineStrideOf(b),
    levelStrideOf(b),
    b.step,
  ];
  args.push(depth, out, out.length, a.lines, b.lines, alpha, beta);
  job.launch(kernels.multiply, args, Math.ceil(out.length / group), group);
}
