import { ArgumentError, type ArrayFor, type ComputeBuffer, LimitError } from '@kernelport/core';
import { checkApart, checkBuffer, checkKeys, checkOut, describe } from '../checks.js';
import { ELEMENTS, type NumberArray, type ScalarBuffer, WORD_TYPES } from '../elements.js';
import { type Monoid, monoidOf, type Operator } from '../operator.js';
import { planReduce, queuePass, runReduction } from '../reduction/passes.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Job } from '../runtime/job.js';
import { argumentsOf, loadsQuads, pieceLength } from './arguments.js';
import { type Formula, formulaOf, specOf } from './formula.js';
import { type CheckedInputs, checkInputs, type FirstArray, firstBuffer, type InputsLike } from './inputs.js';
import { isReal } from './language/values.js';

type TotalName = (typeof WORD_TYPES)[number];

/** Options of `mapReduce`. */
export interface MapReduceOptions extends AlgorithmOptions {
  /** By default, the sum. */
  readonly op?: Operator;
  /** The type in which the terms are combined. By default that of `out` or the first buffer, or one that holds the terms. */
  readonly type?: 'int' | 'uint' | 'float' | 'long' | 'ulong' | 'double';
}

const OPTIONS = ['op', 'type', 'out', ...ALGORITHM_OPTIONS];

const termsSource = `
#define INPUTS PARAMETERS
#define PASS_INPUTS ARGUMENTS
#define TERM(at) evaluate_at(ARGUMENTS, at)
#define QUAD_OF_TERMS(quad) evaluate_quad(ARGUMENTS, quad)
`;

function givenType(given: unknown, first: ComputeBuffer, out: ComputeBuffer | undefined): TotalName | undefined {
  if (given !== undefined) {
    if (WORD_TYPES.includes(given as TotalName)) return given as TotalName;
    throw new ArgumentError(`type must be one of ${WORD_TYPES.join(', ')}; got ${describe(given)}`);
  }
  if (out === undefined) return undefined;
  const name = WORD_TYPES.find((word) => word === checkBuffer(out, 'out', first).type?.name);
  if (!name) throw new ArgumentError(`out must be a buffer of ${WORD_TYPES.join(', ')}; got ${describe(out)}`);
  return name;
}

function componentOf(first: ComputeBuffer): string {
  const { type } = first;
  const name = type?.kind === 'vector' ? type.component : type?.kind === 'scalar' && type.name;
  if (!name) throw new ArgumentError(`With ${describe(first)} first, mapReduce needs the option type`);
  return name;
}

const isLong = (name: string): boolean => name.endsWith('long');

/** The first buffer's type, unless the terms would lose digits or their sign in it. */
function defaultType(first: ComputeBuffer, formulaFor: (type: TotalName) => Formula): TotalName {
  const name = componentOf(first).replace('half', 'float');
  const own = WORD_TYPES.find((word) => word === name) ?? 'long';
  const { scalar } = formulaFor(own);
  if (!isReal(scalar)) return isReal(own) || scalar === own ? own : scalar === 'ulong' ? scalar : 'long';
  // The caller expects a bigint, and would get a number.
  if (isLong(name)) {
    throw new ArgumentError(`With ${describe(first)} first and terms of ${scalar}, mapReduce needs the option type`);
  }
  return own === 'double' ? own : (scalar as TotalName);
}

/** For a caller who expects a number, as the first buffer's elements are. */
function asNumber(total: bigint, type: TotalName): number {
  if (Number.isSafeInteger(Number(total))) return Number(total);
  throw new LimitError(`mapReduce gave ${total}, which a number cannot hold. With type: '${type}' it gives a bigint`);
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
    const call = new Call('mapReduce', first, options);
    const formulaFor = (type: TotalName): Formula =>
      formulaOf('mapReduce', inputs, expression, type, first.length, call.device);
    const asked = givenType(options.type, first, out);
    const type = asked ?? defaultType(first, formulaFor);
    const monoid = monoidOf(op, ELEMENTS[type]);
    if (out !== undefined) {
      checkOut(out, type, 1, first);
      for (const input of inputs.buffers) checkApart(out, input, 'out and an input of mapReduce');
    }
    const formula = formulaFor(type);
    const result = runReduction(call, monoid, inputs.buffers, out, (job, total) =>
      queueTerms(job, monoid, formula, inputs, total),
    );
    if (asked || !isLong(type) || isLong(componentOf(first))) return result;
    return result.then((total) => asNumber(total as bigint, type));
  });
}
