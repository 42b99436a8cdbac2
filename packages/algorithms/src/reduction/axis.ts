/** Reduces the rows or columns of a matrix, in as many passes as their length needs. */
import type { ComputeBuffer, Kernel } from '@kernelport/core';
import type { Monoid } from '../operator.js';
import type { Defines, Kernels, Tunable } from '../runtime/device-cache.js';
import { floorToPowerOfTwo, roundUp } from '../runtime/devices.js';
import { isAligned, type Job } from '../runtime/job.js';
import { columnsSource, rowsSource, serialAxisSource } from './axis-kernels.js';
import { type GroupSize, groupSizes } from './group-sizes.js';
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
  readonly kernel: Kernel;
  /** The kernel's arguments between `rows` and `identity`. */
  readonly sizes: readonly number[];
  readonly groups: number;
}

interface Plan {
  readonly kernels: Kernels;
  readonly group: number;
}

/** About as many items as a large GPU runs at once. */
const ENOUGH_ITEMS = 2 ** 18;
/** An item makes this many loads before a second pass is worth its launch, and more only if there are enough items. */
const FEW_LOADS = 16;
const MANY_LOADS = 64;
/** Up to this many loads in all, a launch costs more than idle parts of the GPU do. */
const SMALL_MATRIX = 2 ** 21;
/** How many neighbouring loads a group makes in a row of a large matrix, and how many elements in one of a small. */
const BREADTH = 32;
const NARROW_BREADTH = 16;
const MAX_SHORT_ROW = 40;
/** The bytes of short rows that a group holds for each of its items. */
const TILE_BYTES = 48;
/** The elements that an item of a CPU takes, and how many columns those may span. */
const SERIAL_BLOCK = 16384;
const SERIAL_BREADTH = 512;
/** Consecutive elements for each item are slow to load on a GPU, unless they are few. */
const ORDERED_LOADS = 4;

const axisTuning: Tunable<GroupSize> = {
  name: 'kernelport/reduce-axis',
  groupOf: ({ group }) => group,
  candidates: ({ device }) => groupSizes(device, [256, 64], 64),
};

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));
const tileOf = (group: number, { element }: Monoid): number => group * 4 * Math.floor((2 * TILE_BYTES) / element.bits);

function planAxis(job: Job, monoid: Monoid, axis: number, width: number): Plan | Promise<Plan> {
  return job.plan(axisTuning, `${axis} ${width} ${monoidKey(monoid)}`, async ({ group }) => {
    const build = (name: string, source: string, defines: Defines): Promise<Kernels> =>
      buildWithMonoid(job, monoid, group, { name, source, defines });
    if (group === 1) return { group, kernels: await build('reduce-axis', serialAxisSource, {}) };
    const kernels = await (axis === 0
      ? build('reduce-columns', columnsSource, { WIDTH: width })
      : build('reduce-rows', rowsSource, { TILE: tileOf(group, monoid) }));
    return { group, kernels };
  });
}

function serialPass({ kernels }: Plan, { rows, columns }: Matrix, axis: number): Pass {
  const [length, results] = axis === 0 ? [rows, columns] : [columns, rows];
  const span = Math.min(length, Math.floor(SERIAL_BLOCK / (axis === 0 ? Math.min(columns, SERIAL_BREADTH) : 1)));
  const breadth = Math.floor(SERIAL_BLOCK / span);
  const spans = Math.ceil(length / span);
  const kernel = axis === 0 ? kernels.reduce_columns : kernels.reduce_rows;
  const groups = spans * Math.ceil(results / breadth);
  return { spans, kernel, sizes: [columns, span, breadth], groups };
}

const loadsPerItem = (loads: number, least: number, most: number): number =>
  clamp(floorToPowerOfTwo(loads / ENOUGH_ITEMS), least, most);

function rowsPass({ kernels, group }: Plan, monoid: Monoid, { rows, columns }: Matrix): Pass {
  const breadth = 4 * Math.floor(tileOf(group, monoid) / columns / 4);
  if (columns <= MAX_SHORT_ROW && breadth > 0) {
    return {
      spans: 1,
      kernel: kernels.reduce_short_rows,
      sizes: [columns, breadth],
      groups: Math.ceil(rows / breadth),
    };
  }
  const quads = Math.ceil(columns / 4);
  const least = isCommutative(monoid) ? loadsPerItem(rows * quads, 4, FEW_LOADS) : ORDERED_LOADS;
  const most = isCommutative(monoid) ? loadsPerItem(rows * quads, FEW_LOADS, MANY_LOADS) : ORDERED_LOADS;
  const teamSize = clamp(floorToPowerOfTwo(quads / least), 4, group);
  const spans = Math.max(1, Math.floor(quads / teamSize / most));
  const span = roundUp(Math.ceil(columns / spans), 4 * teamSize);
  const usedSpans = Math.ceil(columns / span);
  const groups = Math.ceil((rows * usedSpans * teamSize) / group);
  return { spans: usedSpans, kernel: kernels.reduce_rows, sizes: [columns, span, usedSpans, teamSize], groups };
}

function columnsPass({ kernels, group }: Plan, monoid: Monoid, matrix: Matrix, width: number): Pass {
  const { rows } = matrix;
  const columns = matrix.columns / width;
  const isSmall = rows * columns <= SMALL_MATRIX && rows <= (MANY_LOADS * group * width) / NARROW_BREADTH;
  // Few rows need only small teams, which leaves room for more columns.
  const widest = clamp(floorToPowerOfTwo((group * 8) / rows), isSmall ? NARROW_BREADTH / width : BREADTH, group);
  const breadth = columns < Math.min(2 * widest, group) ? columns : widest;
  const teamSize = Math.floor(group / breadth);
  const loads = isSmall ? MANY_LOADS : loadsPerItem(rows * columns, FEW_LOADS, MANY_LOADS);
  const most = isCommutative(monoid) || breadth * width >= NARROW_BREADTH ? loads : 2 * ORDERED_LOADS;
  const own = Math.ceil(rows / teamSize / Math.max(1, Math.floor(rows / teamSize / most)));
  const spans = Math.ceil(rows / teamSize / own);
  const groups = spans * Math.ceil(columns / breadth);
  return { spans, kernel: kernels.reduce_columns, sizes: [columns, own, breadth, teamSize], groups };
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
    if (plan.group === 1) pass = serialPass(plan, input, axis);
    else pass = axis === 0 ? columnsPass(plan, monoid, input, width) : rowsPass(plan, monoid, input);
    if (axis === 0) rows = pass.spans;
    else columns = pass.spans;
    buffer = pass.spans === 1 ? out : job.scratch(monoid.element.name, rows * columns);
    const args = [input.buffer, input.rows, ...pass.sizes, monoid.identity, buffer];
    job.launch(pass.kernel, args, pass.groups, plan.group);
  }
}
