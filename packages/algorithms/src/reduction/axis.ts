/** Reduces the rows or columns of a matrix, in as many passes as their length needs. */
import type { ComputeBuffer } from '@kernelport/core';
import type { Monoid } from '../operator.js';
import type { Defines, Kernels, Tunable } from '../runtime/device-cache.js';
import { canRun, floorToPowerOfTwo, roundUp } from '../runtime/devices.js';
import { isAligned, type Job } from '../runtime/job.js';
import { columnsSource, rowsSource, serialAxisSource } from './axis-kernels.js';
import { buildWithMonoid, isCommutative, monoidKey } from './monoid-program.js';

/** A matrix that is stored row by row, and is not empty. */
interface Matrix {
  readonly buffer: ComputeBuffer;
  readonly rows: number;
  readonly columns: number;
}

/** A pass leaves `spans` totals for each row or column that it reduces. */
interface Pass {
  readonly spans: number;
  launch(totals: ComputeBuffer): void;
}

type AxisShape = {
  readonly group: number;
  readonly loads: number;
  readonly items: number;
  readonly least: number;
  readonly most: number;
  readonly breadth: number;
  readonly short: number;
  readonly rowQuads: number;
};

type Plan = AxisShape & { readonly kernels: Kernels };

const BASE = { loads: 4, items: 2 ** 18, least: 16, most: 64, breadth: 32, short: 48, rowQuads: 8 };
const SHAPES: readonly AxisShape[] = [256, 64, 1].map((group) => ({ ...BASE, group }));

/** The bytes of short rows that a group holds for each of its items. */
const TILE_BYTES = 48;
/** The elements that an item of a CPU takes, and how many columns those may span. */
const SERIAL_BLOCK = 16384;
const SERIAL_BREADTH = 512;
/** Consecutive elements for each item are slow to load on a GPU, unless they are few. */
const ORDERED_LOADS = 4;

/** A software GPU goes serial too: it takes many seconds to compile a kernel with several barriers. */
export const axisTuning: Tunable<AxisShape> = {
  name: 'kernelport/reduce-axis',
  groupOf: ({ group }) => group,
  candidates: ({ device }) =>
    SHAPES.filter(({ group }) => group === 1 || (device.type !== 'cpu' && canRun(device, group, 64 * group))),
};

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));
const tileOf = (group: number, { element }: Monoid): number => group * 4 * Math.floor((2 * TILE_BYTES) / element.bits);

function planAxis(job: Job, monoid: Monoid, axis: number, width: number): Plan | Promise<Plan> {
  return job.plan(axisTuning, `${axis} ${width} ${monoidKey(monoid)}`, async (shape) => {
    const { group, loads } = shape;
    const build = (name: string, source: string, defines: Defines): Promise<Kernels> =>
      buildWithMonoid(job, monoid, group, { name, source, defines });
    if (group === 1) return { ...shape, kernels: await build('reduce-axis', serialAxisSource, {}) };
    const kernels = await (axis === 0
      ? build('reduce-columns', columnsSource, { WIDTH: width, LOADS: width === 4 ? loads : 2 * loads })
      : build('reduce-rows', rowsSource, { TILE: tileOf(group, monoid), LOADS: loads }));
    return { ...shape, kernels };
  });
}

function serialPass(job: Job, { kernels }: Plan, monoid: Monoid, matrix: Matrix, axis: number): Pass {
  const { buffer, rows, columns } = matrix;
  const [length, results] = axis === 0 ? [rows, columns] : [columns, rows];
  const span = Math.min(length, Math.floor(SERIAL_BLOCK / (axis === 0 ? Math.min(columns, SERIAL_BREADTH) : 1)));
  const breadth = Math.floor(SERIAL_BLOCK / span);
  const spans = Math.ceil(length / span);
  const kernel = axis === 0 ? kernels.reduce_columns : kernels.reduce_rows;
  const groups = spans * Math.ceil(results / breadth);
  return {
    spans,
    launch: (totals) => job.launch(kernel, [buffer, rows, columns, span, breadth, monoid.identity, totals], groups, 1),
  };
}

/** How many loads an item should make, so that the device has enough items and each has enough to do. */
const loadsPerItem = ({ items, least, most }: Plan, loads: number): number =>
  clamp(floorToPowerOfTwo(loads / items), least, most);

function rowsPass(job: Job, plan: Plan, monoid: Monoid, { buffer, rows, columns }: Matrix): Pass {
  const { kernels, group } = plan;
  const { identity } = monoid;
  const breadth = 4 * Math.floor(tileOf(group, monoid) / columns / 4);
  if (columns <= plan.short && breadth > 0) {
    const groups = Math.ceil(rows / breadth);
    return {
      spans: 1,
      launch: (totals) =>
        job.launch(kernels.reduce_short_rows, [buffer, rows, columns, breadth, identity, totals], groups, group),
    };
  }
  const quads = Math.ceil(columns / 4);
  const least = isCommutative(monoid) ? plan.rowQuads : ORDERED_LOADS;
  const most = isCommutative(monoid) ? loadsPerItem(plan, rows * quads) : ORDERED_LOADS;
  const teamSize = clamp(floorToPowerOfTwo(quads / least), 4, group);
  const spans = Math.max(1, Math.floor(quads / teamSize / most));
  const span = roundUp(Math.ceil(columns / spans), 4 * teamSize);
  const usedSpans = Math.ceil(columns / span);
  const groups = Math.ceil((rows * usedSpans * teamSize) / group);
  return {
    spans: usedSpans,
    launch: (totals) =>
      job.launch(
        kernels.reduce_rows,
        [buffer, rows, columns, span, usedSpans, teamSize, identity, totals],
        groups,
        group,
      ),
  };
}

function columnsPass(job: Job, plan: Plan, monoid: Monoid, matrix: Matrix, width: number): Pass {
  const { kernels, group } = plan;
  const { buffer, rows } = matrix;
  const columns = matrix.columns / width;
  // Few rows need only small teams, which leaves room for more columns.
  const widest = clamp(floorToPowerOfTwo((group * 8) / rows), plan.breadth, group);
  const breadth = columns < Math.min(2 * widest, group) ? columns : widest;
  const teamSize = Math.floor(group / breadth);
  const most = isCommutative(monoid) || breadth >= 8 ? loadsPerItem(plan, rows * columns) : 2 * ORDERED_LOADS;
  const own = Math.ceil(rows / teamSize / Math.max(1, Math.floor(rows / teamSize / most)));
  const spans = Math.ceil(rows / teamSize / own);
  const groups = spans * Math.ceil(columns / breadth);
  return {
    spans,
    launch: (totals) =>
      job.launch(
        kernels.reduce_columns,
        [buffer, rows, columns, own, breadth, teamSize, monoid.identity, totals],
        groups,
        group,
      ),
  };
}

/** Reduces each column (axis 0) or each row (axis 1) of the matrix into an element of `out`. */
export async function queueAxis(
  job: Job,
  monoid: Monoid,
  matrix: Matrix,
  axis: number,
  out: ComputeBuffer,
): Promise<void> {
  // A single column lies in memory as a row does.
  if (axis === 0 && matrix.columns === 1) {
    return queueAxis(job, monoid, { buffer: matrix.buffer, rows: 1, columns: matrix.rows }, 1, out);
  }
  const takesQuads = axis === 0 && matrix.columns % 4 === 0 && isAligned(matrix.buffer) && isAligned(out);
  const width = takesQuads ? 4 : 1;
  const plan = await planAxis(job, monoid, axis, width);
  let { buffer, rows, columns } = matrix;
  if (plan.group > 1 && axis === 1) buffer = job.aligned(buffer);
  while (buffer !== out) {
    const input = { buffer, rows, columns };
    let pass: Pass;
    if (plan.group === 1) pass = serialPass(job, plan, monoid, input, axis);
    else pass = axis === 0 ? columnsPass(job, plan, monoid, input, width) : rowsPass(job, plan, monoid, input);
    if (axis === 0) rows = pass.spans;
    else columns = pass.spans;
    buffer = pass.spans === 1 ? out : job.scratch(monoid.element.name, rows * columns);
    pass.launch(buffer);
  }
}
