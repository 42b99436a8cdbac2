import {
  ArgumentError,
  type ArrayFor,
  type ComputeBuffer,
  type ScalarType,
  type TypeName,
  typeOf,
  type VectorType,
} from '@kernelport/core';
import { checkBuffer, checkKeys, checkOut, describe } from '../checks.js';
import { groupSource } from '../group-kernels.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Kernels, Tunable } from '../runtime/device-cache.js';
import { canRun, isSerial, runsWgsl } from '../runtime/devices.js';
import { type Job, pieceOf } from '../runtime/job.js';
import { argumentsOf, loadsQuads, pieceLength, startsAtQuad, strideOf } from './arguments.js';
import { type Formula, formulaOf, specOf } from './formula.js';
import { passedAs } from './formula-source.js';
import { type CheckedInputs, checkInputs, type FirstBuffer, type InputsLike } from './inputs.js';
import { mapElementsSource, mapQuadsSource } from './map-kernels.js';

/** Options of `map`. */
export interface MapOptions extends AlgorithmOptions {
  /** The type of the results. By default that of `out`, or else of the first buffer. */
  readonly type?: TypeName;
  /** Where the results go: a buffer of the inputs' length, which may overlap them. By default, a new one. */
  readonly out?: ComputeBuffer;
}

type ResultType = ScalarType | VectorType;

const OPTIONS = ['type', 'out', ...ALGORITHM_OPTIONS];
/** Below this length, a second launch for the last few elements costs more than wide accesses save. */
const MIN_SPLIT_LENGTH = 2 ** 20;

const mapTuning: Tunable<{ readonly group: number }> = {
  name: 'kernelport/map',
  groupOf: ({ group }) => group,
  candidates: ({ device }) =>
    [256, 128, 512, 1024, 64, 32, 1].filter((group) => canRun(device, group, 0)).map((group) => ({ group })),
};

interface Plan {
  readonly kernels: Kernels;
  readonly group: number;
  readonly inQuads: boolean;
}

const hasSeparateTail = ({ device }: Job): boolean => runsWgsl(device);

function planMap(job: Job, formula: Formula, type: ResultType, inQuads: boolean): Plan | Promise<Plan> {
  return job.plan(mapTuning, `${Number(inQuads)} ${formula.id}`, async ({ group }) => {
    const [COMPONENT, WIDTH] = type.kind === 'scalar' ? [type.name, 1] : [type.component, type.length];
    const HALF = Number(COMPONENT === 'half');
    const defines = {
      GROUP: group,
      ALIGNED: Number(inQuads),
      OUT: HALF ? 'half' : type.name,
      COMPONENT,
      WIDTH,
      HALF,
      TAIL: Number(!hasSeparateTail(job)),
    };
    const source = groupSource + formula.source + (inQuads ? mapQuadsSource : mapElementsSource);
    return { kernels: await job.build(specOf(formula, 'map', source, defines)), group, inQuads };
  });
}

/** A CPU's compiler puts neighbouring items into vectors by itself. */
function takesQuads(job: Job, formula: Formula, inputs: CheckedInputs, out: ComputeBuffer): boolean {
  if (isSerial(job.device) || (out.length % 4 > 0 && out.length < MIN_SPLIT_LENGTH && hasSeparateTail(job)))
    return false;
  return out.type?.kind === 'scalar' && startsAtQuad(out) && loadsQuads(formula, inputs);
}

/** `out` is not empty. Each of its elements lies apart from the inputs, or just where those of the same index do. */
function launchMap(
  job: Job,
  { kernels, group, inQuads }: Plan,
  formula: Formula,
  inputs: CheckedInputs,
  out: ComputeBuffer,
): void {
  const as = passedAs(out.type as ResultType);
  const step = pieceLength(job.device, inputs, strideOf(out));
  for (let start = 0; start < out.length; start += step) {
    const length = Math.min(step, out.length - start);
    const args = argumentsOf(job, formula, inputs, start, length);
    const piece = as ? pieceOf(out, start, length).as(as) : pieceOf(out, start, length);
    if (inQuads) job.launch(kernels.map_quads, [...args, piece, length], Math.ceil(length / (4 * group)), group);
    const rest = !inQuads ? length : hasSeparateTail(job) ? length % 4 : 0;
    if (rest > 0)
      job.launch(kernels.map_elements, [...args, piece, length - rest, length], Math.ceil(rest / group), group);
  }
}

function resultTypeOf(name: unknown, model: ComputeBuffer, isOut: boolean): ResultType {
  if (name !== undefined && typeof name !== 'string') {
    throw new ArgumentError(`type must be a name such as 'float' or 'int4'; got ${describe(name)}`);
  }
  const type = name === undefined ? model.type : typeOf(name as TypeName);
  if (type?.kind !== 'scalar' && type?.kind !== 'vector') {
    throw new ArgumentError(
      isOut
        ? `out must be a buffer of scalars or vectors; got ${describe(model)}`
        : `map gives scalars or vectors, so with ${describe(model)} first it needs the option type`,
    );
  }
  if (passedAs(type) === 'uchar')
    throw new ArgumentError(`map cannot store ${type.name} in a layout other than OpenCL C's`);
  return type;
}

/** Whether one item could overwrite what another is yet to read. */
function isStaggered(input: ComputeBuffer, out: ComputeBuffer): boolean {
  return input.overlaps(out) && (input.byteOffset !== out.byteOffset || input.byteLength !== out.byteLength);
}

/** Computes an expression for each element, into `out`. Resolves to `out` once the work is queued. */
export function map<Given extends InputsLike<Given>, Out extends ComputeBuffer>(
  inputs: Given,
  expression: string,
  options: MapOptions & { readonly out: Out },
): Promise<Out>;
/** Computes an expression for each element, into a new buffer of `type`. */
export function map<Given extends InputsLike<Given>, Name extends TypeName>(
  inputs: Given,
  expression: string,
  options: MapOptions & { readonly type: Name },
): Promise<ComputeBuffer<ArrayFor<Name>, Name>>;
/** Computes an expression for each element, into a new buffer of the first buffer's type. */
export function map<Given extends InputsLike<Given>>(
  inputs: Given,
  expression: string,
  options?: AlgorithmOptions,
): Promise<FirstBuffer<Given>>;
export function map(given: object, expression: string, options: MapOptions = {}): Promise<ComputeBuffer> {
  return rejectingMistakes(options, () => {
    const inputs = checkInputs(given, 'map');
    checkKeys(options, OPTIONS, 'map');
    const { buffers } = inputs;
    const { out } = options;
    const first = buffers[0] ?? out;
    if (first === undefined) throw new ArgumentError('map needs a buffer among its inputs, or out, to give its length');
    if (out !== undefined) checkBuffer(out, 'out');
    const { length } = first;
    const type = resultTypeOf(options.type, out ?? first, out !== undefined);
    if (out !== undefined) checkOut(out, type.name as TypeName, length, first);
    const call = new Call('map', first, options);
    const formula = formulaOf('map', inputs, expression, type.name as TypeName, length, call.device);
    const isDirect = out !== undefined && !buffers.some((input) => isStaggered(input, out));
    return call.enqueue({ reads: buffers, overwrites: out && [out] }, async (job) => {
      const target = isDirect ? job.view(out) : job.scratch(type, length);
      if (length > 0) {
        const plan = planMap(job, formula, type, takesQuads(job, formula, inputs, target));
        launchMap(job, plan instanceof Promise ? await plan : plan, formula, inputs, target);
      }
      if (out && !isDirect) target.copyTo(job.view(out), job.options);
      return out ?? job.keep(target);
    });
  });
}
