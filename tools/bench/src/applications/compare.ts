/** Times the workloads on a device that runs clc's code, and on a native OpenCL driver for the same hardware. */
import type { ComputeBuffer, ComputeContext } from '@kernelport/core';
import type { Bench } from '../bench.js';
import { checkValues } from '../data.js';
import { type Measure, seconds } from '../measure.js';
import type { Row } from '../table.js';
import { buildKernel, createArguments } from './load.js';
import { type Data, type Workload, workloads } from './workloads.js';

const CHECKED_ELEMENTS = 2 ** 16;

export interface Contest {
  readonly translated: ComputeContext;
  readonly native: ComputeContext;
  /** Multiplies the work of a launch, on top of `--scale`. */
  readonly scale: number;
  /** In one measurement. */
  readonly launches: number;
  /** For the ratios of speed to the native driver. */
  readonly targets: { readonly mean: number; readonly each?: number };
}

interface Prepared {
  /** Some of what the first launch gave. */
  readonly results: readonly number[];
  /** In launches a second. */
  readonly measure: Measure;
  readonly buffers: readonly ComputeBuffer[];
}

async function prepare(context: ComputeContext, workload: Workload, launches: number, options = ''): Promise<Prepared> {
  const { range, decode = Number } = workload;
  const kernel = await buildKernel(context, workload, options);
  const { args, buffers } = createArguments(context, workload);
  kernel.launch(args, range);
  const measure = async (): Promise<number> => {
    const elapsed = await seconds(() => {
      for (let left = launches; left > 0; left--) kernel.launch(args, range);
      return context.finish();
    });
    return launches / elapsed;
  };
  return { results: Array.from(await readMiddle(buffers[0], workload.args[0]), decode), measure, buffers };
}

/** Elements from the middle of a buffer of bytes that was made from `data`. */
async function readMiddle(buffer: ComputeBuffer, data: Data): Promise<Data> {
  const into = data.slice(0, CHECKED_ELEMENTS);
  const start = ((data.length - into.length) >> 1) * data.BYTES_PER_ELEMENT;
  await buffer.subarray(start, start + into.byteLength).read({ into: new Uint8Array(into.buffer) });
  return into;
}

async function compareWorkload(bench: Bench, contest: Contest, workload: Workload): Promise<Row> {
  const { translated, launches, targets } = contest;
  const native = await prepare(contest.native, workload, launches);
  const optimised = await prepare(translated, workload, launches);
  const plain = await prepare(translated, workload, launches, '-cl-opt-disable');
  for (const { results } of [optimised, plain]) {
    checkValues(workload.title, results, (index) => native.results[index], workload.tolerance);
  }
  const target = targets.each === undefined ? undefined : { atLeast: targets.each };
  const row = await bench.compare({
    work: workload.title,
    unit: 'launches/s',
    measure: optimised.measure,
    baselines: [
      { name: 'native OpenCL', measure: native.measure, target },
      { name: '-cl-opt-disable', measure: plain.measure },
    ],
    rounds: 5,
  });
  for (const buffer of [native, optimised, plain].flatMap(({ buffers }) => buffers)) buffer.dispose();
  return row;
}

export async function compareApplications(bench: Bench, contest: Contest): Promise<void> {
  const rows: Row[] = [];
  for (const make of workloads) rows.push(await compareWorkload(bench, contest, make(bench.scale * contest.scale)));
  bench.reportMean(rows, [{ atLeast: contest.targets.mean }]);
}
