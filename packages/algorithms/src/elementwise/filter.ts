import { type Argument, type ComputeBuffer, type DataType, LimitError, type TypeName } from '@kernelport/core';
import { checkFlag, checkKeys } from '../checks.js';
import { ELEMENTS } from '../elements.js';
import { groupScanSource, groupSource, subGroupSource } from '../group-kernels.js';
import { monoidOf } from '../operator.js';
import { type Parts, partsOf } from '../rearranging/parts.js';
import { buildWithMonoid } from '../reduction/monoid-program.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Kernels, ProgramSpec, Tunable } from '../runtime/device-cache.js';
import { canRun, mayTakePtx } from '../runtime/devices.js';
import { type Job, pieceOf } from '../runtime/job.js';
import { argumentsOf, loadsQuads, pieceLength, strideOf } from './arguments.js';
import { chainedFilterSource } from './filter-chained-kernels.js';
import { markSource, packSource } from './filter-kernels.js';
import { type Formula, formulaOf, specOf } from './formula.js';
import { type CheckedInputs, checkInputs, type FirstBuffer, firstBuffer, type InputsLike } from './inputs.js';

/** Options of `filter`. */
export interface FilterOptions extends AlgorithmOptions {
  /** Gives the indices of the kept elements, as `uint`, in place of the elements. */
  readonly indices?: boolean;
}

/** A group's items, and the elements that each takes in a single pass; 0 makes two passes. */
type Shape = { readonly group: number; readonly steps: number };

/** One call. `source` is the buffer whose elements are kept, unless their indices are. */
interface Task {
  readonly formula: Formula;
  readonly inputs: CheckedInputs;
  readonly source: ComputeBuffer | undefined;
}

interface Plan {
  readonly kernels: Kernels;
  readonly group: number;
  readonly tile: number;
  /** The type as which elements are copied. */
  readonly unit: TypeName;
  /** Whether a kernel takes `source` as a parameter of its own. */
  readonly takesSource: boolean;
}

const OPTIONS = ['indices', ...ALGORITHM_OPTIONS];
const MAX_INDICES = 2 ** 32;
const INDEX_PARTS: Parts = { type: 'uint', bytes: 4, count: 1 };
const SERIAL_WORDS = 512;
/** The loads that an item of the single pass has in flight. */
const BATCH = 22;
/** Tiles fill the 48 KiB of local memory that a group can have. WebGPU runs the same kernel slower than two passes. */
const CHAINED: readonly Shape[] = [256, 128].map((group) => ({ group, steps: 2 * BATCH }));

const localBytes = ({ group, steps }: Shape): number => (steps + 1) * group * 4;

/** A software GPU goes serial too: it takes many seconds to compile a kernel with several barriers. */
const filterTuning: Tunable<Shape> = {
  name: 'kernelport/filter',
  groupOf: ({ group }) => group,
  candidates({ device }) {
    const groups =
      device.type === 'cpu' ? [] : [256, 128, 512, 64].filter((group) => canRun(device, group, group * 16));
    const chained = mayTakePtx(device) ? CHAINED.filter((shape) => canRun(device, shape.group, localBytes(shape))) : [];
    return [...chained, ...[...groups, 1].map((group) => ({ group, steps: 0 }))];
  },
};

function buildCounting(job: Job, group: number, spec: ProgramSpec): Promise<Kernels> {
  return buildWithMonoid(job, monoidOf('sum', ELEMENTS.uint), group, {
    ...spec,
    source: groupScanSource + spec.source,
  });
}

async function planOnePass(job: Job, { formula, inputs, source }: Task, shape: Shape): Promise<Plan> {
  const unit = (source?.type?.name ?? 'uint') as TypeName;
  const steps = source && strideOf(source) > 4 ? shape.steps / 2 : shape.steps;
  // Where the expression reads the same buffer, naming the same pointer lets the compiler load each element once.
  const shared = source && formula.buffers.find(({ input }) => input === inputs.values.indexOf(source));
  const takesSource = source !== undefined && !shared;
  const defines = {
    STEPS: steps,
    GROUP: shape.group,
    SUB_GROUPS: 1,
    PTX: Number(job.ptx),
    BATCH,
    UNIT: unit,
    SOURCE: takesSource ? 'global const UNIT *source,' : '',
    'KEPT(at)': source ? `${shared ? `b${shared.input}` : 'source'}[at]` : '(uint)(first + (at))',
  };
  const spec = specOf(formula, 'filter', subGroupSource + groupSource + formula.source + chainedFilterSource, defines);
  const kernels = await job.build(spec);
  return { kernels, group: shape.group, tile: shape.group * steps, unit, takesSource };
}

async function planTwoPasses(
  job: Job,
  { formula, source }: Task,
  group: number,
  aligned: boolean,
  { type: unit, count }: Parts,
): Promise<Plan> {
  const words = group === 1 ? SERIAL_WORDS : group;
  const copying = { WORDS: words, INDICES: Number(!source), UNIT: unit, UNITS: count };
  const [marking, packing] = await Promise.all([
    buildCounting(
      job,
      group,
      specOf(formula, 'filter-mark', formula.source + markSource, { WORDS: words, ALIGNED: Number(aligned) }),
    ),
    buildCounting(job, group, { name: 'filter-pack', source: packSource, defines: copying }),
  ]);
  return { kernels: { ...marking, ...packing }, group, tile: words * 32, unit, takesSource: source !== undefined };
}

function planFilter(job: Job, task: Task): Plan | Promise<Plan> {
  const { formula, inputs, source } = task;
  const aligned = loadsQuads(formula, inputs);
  const parts = source ? partsOf(source, source) : INDEX_PARTS;
  return job.plan(filterTuning, `${Number(aligned)} ${source ? parts.bytes : 0} ${formula.id}`, (shape) => {
    const isHeld = !source || (source.type?.kind === 'scalar' && source.type.size >= 4);
    return shape.steps > 0 && isHeld
      ? planOnePass(job, task, shape)
      : planTwoPasses(job, task, shape.group, aligned, parts);
  });
}

/** Puts what is kept of one piece at the start of `out`, and gives its count. */
async function filterPiece(
  job: Job,
  plan: Plan,
  task: Task,
  start: number,
  length: number,
  out: ComputeBuffer,
): Promise<number> {
  const { kernels, group, unit } = plan;
  const tiles = Math.ceil(length / plan.tile);
  const args: Argument[] = argumentsOf(job, task.formula, task.inputs, start, length);
  const source = task.source && plan.takesSource ? [pieceOf(job.view(task.source), start, length).as(unit)] : [];
  if (kernels.keep) {
    const states = job.scratch('uint', 2 + tiles);
    if (tiles > 1) states.fill(0, job.options);
    job.launch(kernels.keep, [...args, ...source, length, states, out], tiles, group);
    return Number((await states.subarray(1, 2).read(job.options))[0]);
  }
  const words = job.scratch('uint', (tiles * plan.tile) / 32);
  const counts = job.scratch('uint', tiles);
  const totals = tiles > 1 ? job.scratch('uint', tiles) : counts;
  job.launch(kernels.mark, [...args, length, words, counts], tiles, group);
  if (tiles > 1) job.launch(kernels.add_counts, [counts, tiles, totals], 1, group);
  // The count travels to the host while the elements are copied.
  const reading = totals.subarray(tiles - 1).read(job.options);
  job.launch(kernels.pack, [source[0] ?? start, length, words, totals, out.as(unit)], tiles, group);
  return Number((await reading)[0]);
}

async function filterAll(job: Job, task: Task, type: DataType | TypeName, length: number): Promise<ComputeBuffer> {
  const kept = job.scratch(type, length);
  if (length === 0) return job.keep(kept);
  const plan = await planFilter(job, task);
  const step = pieceLength(job.device, task.inputs, strideOf(kept));
  let count = await filterPiece(job, plan, task, 0, Math.min(step, length), pieceOf(kept, 0, Math.min(step, length)));
  // A later piece's place is not one at which a driver need take an argument.
  const spare = length > step ? job.scratch(type, step) : kept;
  for (let start = step; start < length; start += step) {
    const more = await filterPiece(job, plan, task, start, Math.min(step, length - start), spare);
    spare.subarray(0, more).copyTo(kept, { queue: job.options.queue, offset: count });
    count += more;
  }
  return job.keep(kept.subarray(0, count));
}

/** The indices at which a condition holds, ascending, in a new buffer. */
export function filter<Given extends InputsLike<Given>>(
  inputs: Given,
  condition: string,
  options: FilterOptions & { readonly indices: true },
): Promise<ComputeBuffer<Uint32Array<ArrayBuffer>, 'uint'>>;
/** The elements of the first buffer at which a condition holds, in order, in a new buffer. */
export function filter<Given extends InputsLike<Given>>(
  inputs: Given,
  condition: string,
  options?: FilterOptions & { readonly indices?: false },
): Promise<FirstBuffer<Given>>;
export function filter<Given extends InputsLike<Given>>(
  inputs: Given,
  condition: string,
  options?: FilterOptions,
): Promise<FirstBuffer<Given> | ComputeBuffer<Uint32Array<ArrayBuffer>, 'uint'>>;
export function filter(given: object, condition: string, options: FilterOptions = {}): Promise<ComputeBuffer> {
  return rejectingMistakes(options, () => {
    const inputs = checkInputs(given, 'filter');
    const first = firstBuffer(inputs, 'filter');
    checkKeys(options, OPTIONS, 'filter');
    const indices = checkFlag(options.indices, 'indices');
    const { length } = first;
    if (indices && length > MAX_INDICES) {
      throw new LimitError(`filter has ${length} elements, over the limit of ${MAX_INDICES} for indices`);
    }
    const call = new Call('filter', first, options);
    const formula = formulaOf('filter', inputs, condition, 'condition', length, call.device);
    const task = { formula, inputs, source: indices ? undefined : first };
    return call.enqueue({ reads: inputs.buffers }, (job) =>
      filterAll(job, task, indices ? 'uint' : (first.type as DataType), length),
    );
  });
}
