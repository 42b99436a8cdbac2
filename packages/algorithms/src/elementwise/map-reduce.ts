import { ArgumentError, type ArrayFor, type ComputeBuffer } from '@kernelport/core';
import { checkApart, checkBuffer, checkKeys, checkOut, checkType, describe } from '../checks.js';
import { checkArithmetic, ELEMENTS, type NumberArray, type ScalarBuffer, WORD_TYPES } from '../elements.js';
import { type Monoid, monoidOf, type Operator } from '../operator.js';
import { planReduce, queuePass, runReduction } from '../reduction/passes.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Job } from '../runtime/job.js';
import { argumentsOf, loadsQuads, pieceLength } from './arguments.js';
import { type Formula, formulaOf, specOf } from './formula.js';
import { type CheckedInputs, checkInputs, type FirstArray, firstBuffer, type InputsLike } from './inputs.js';

type TotalName = (typeof WORD_TYPES)[number];

/** Options of `mapReduce`. */
export interface MapReduceOptions extends AlgorithmOptions {
  /** By default, the sum. */
  readonly op?: Operator;
  /** The type in which the terms are combined. By default that of `out`, or else of the first buffer, of at least 32 bits. */
  readonly type?: 'int' | 'uint' | 'float' | 'long' | 'ulong' | 'double';
}

const OPTIONS = ['op', 'type', 'out', ...ALGORITHM_OPTIONS];
const WIDENED: Readonly<Record<string, TotalName>> = {
  char: 'int',
  short: 'int',
  uchar: 'uint',
  ushort: 'uint',
  half: 'float',
};

const termsSource = `
#define INPUTS PARAMETERS
#define PASS_INPUTS ARGUMENTS
#define TERM(at) evaluate_at(ARGUMENTS, at)
#define QUAD_OF_TERMS(quad) evaluate_quad(ARGUMENTS, quad)
`;

function totalTypeOf(given: unknown, first: ComputeBuffer, out: ComputeBuffer | undefined): TotalName {
  if (given !== undefined) {
    if (WORD_TYPES.includes(given as TotalName)) return given as TotalName;
    throw new ArgumentError(`type must be one of ${WORD_TYPES.join(', ')}; got ${describe(given)}`);
  }
  if (out !== undefined) return checkType(checkBuffer(out, 'out', first), WORD_TYPES, 'out');
  const { type } = first;
  const name = type?.kind === 'vector' ? type.component : type?.kind === 'scalar' && type.name;
  if (!name) throw new ArgumentError(`With ${describe(first)} first, mapReduce needs the option type`);
  return WIDENED[name] ?? name;
}

async function queueTerms(
  job: Job,
  monoid: Monoid,
  formula: Formula,
  inputs: CheckedInputs,
  out?: ComputeBuffer,
): Promise<ComputeBuffer> {
  const aligned = loadsQuads(formula, inputs);
  // Each load in flight takes registers, and a copy of the expression.
  const defines = { ALIGNED: Number(aligned), LOADS: formula.buffers.length > 2 ? 2 : 4 };
  const terms = specOf(formula, 'map-reduce', formula.source + termsSource, defines, monoid.explain);
  const plan = await planReduce(job, monoid, terms, `${Number(aligned)} ${formula.id}`);
  const [{ length }] = inputs.buffers;
  const step = pieceLength(job.device, inputs, 1);
  const pieces: Parameters<typeof queuePass>[2] = [];
  for (let start = 0; start < length; start += step) {
    const count = Math.min(step, length - start);
    pieces.push([argumentsOf(job, formula, inputs, start, count), count]);
  }
  return queuePass(job, plan, pieces, out);
}

/** Combines an expression's values into the one element of `out`, on the device. Resolves to `out` once the work is queued. */
export function mapReduce<Given extends InputsLike<Given>, T extends NumberArray>(
  inputs: Given,
  expression: string,
  options: MapReduceOptions & { readonly out: ScalarBuffer<T> },
): Promise<ComputeBuffer<T>>;
/** Combines an expression's values for all elements into one of `type`. */
export function mapReduce<Given extends InputsLike<Given>, Name extends NonNullable<MapReduceOptions['type']>>(
  inputs: Given,
  expression: string,
  options: MapReduceOptions & { readonly type: Name },
): Promise<ArrayFor<Name>[number]>;
/** Combines an expression's values for all elements into one. Empty buffers give the operator's identity. */
export function mapReduce<Given extends InputsLike<Given>>(
  inputs: Given,
  expression: string,
  options?: Omit<MapReduceOptions, 'type'>,
): Promise<FirstArray<Given>[number]>;
export function mapReduce(
  given: object,
  expression: string,
  options: MapReduceOptions & { readonly out?: ComputeBuffer } = {},
): Promise<ComputeBuffer | number | bigint> {
  return rejectingMistakes(options, () => {
    const inputs = checkInputs(given, 'mapReduce');
    const first = firstBuffer(inputs, 'mapReduce');
    checkKeys(options, OPTIONS, 'mapReduce');
    const { op = 'sum', out } = options;
    const element = ELEMENTS[totalTypeOf(options.type, first, out)];
    const monoid = monoidOf(op, element);
    if (out !== undefined) {
      checkOut(out, element.name, 1, first);
      for (const input of inputs.buffers) checkApart(out, input, 'out and an input of mapReduce');
    }
    const call = new Call('mapReduce', first, options);
    checkArithmetic(element, call.device, 'mapReduce');
    const formula = formulaOf('mapReduce', inputs, expression, element.name, first.length, call.device);
    return runReduction(call, monoid, inputs.buffers, out, (job, total) =>
      queueTerms(job, monoid, formula, inputs, total),
    );
  });
}
