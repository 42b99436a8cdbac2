import { ArgumentError, type ArrayFor, type ComputeBuffer } from '@kernelport/core';
import { checkApart, checkBuffer, checkKeys, checkOut, describe } from '../checks.js';
import { ELEMENTS, type NumberArray, type ScalarBuffer, WORD_TYPES } from '../elements.js';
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
  /** The type in which the terms are combined. By default that of `out`, of real terms, or of the first buffer. */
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

/** The first buffer's type, unless real terms would lose digits in it. */
function defaultType(first: ComputeBuffer, formulaFor: (type: TotalName) => Formula): TotalName {
  const { type } = first;
  const name = type?.kind === 'vector' ? type.component : type?.kind === 'scalar' && type.name;
  if (!name) throw new ArgumentError(`With ${describe(first)} first, mapReduce needs the option type`);
  const widened = WIDENED[name] ?? name;
  const { scalar } = formulaFor(widened);
  if (scalar !== 'float' && scalar !== 'double') return widened;
  // The caller expects a bigint, and would get a number.
  if (widened.endsWith('long')) {
    throw new ArgumentError(`With ${describe(first)} first and terms of ${scalar}, mapReduce needs the option type`);
  }
  return widened === 'double' ? widened : scalar;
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
    const element = ELEMENTS[givenType(options.type, first, out) ?? defaultType(first, formulaFor)];
    const monoid = monoidOf(op, element);
    if (out !== undefined) {
      checkOut(out, element.name, 1, first);
      for (const input of inputs.buffers) checkApart(out, input, 'out and an input of mapReduce');
    }
    const formula = formulaFor(element.name as TotalName);
    return runReduction(call, monoid, inputs.buffers, out, (job, total) =>
      queueTerms(job, monoid, formula, inputs, total),
    );
  });
}
