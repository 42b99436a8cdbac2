/**
 * Loops in place of repeated code, for software doubles. Each of their operations is a long routine that drivers inline,
 * so a loop costs little beside it, and saves most of the time that a driver would take to compile the copies.
 */
import { binary, compare, indexPlace, load, read, swizzle, variablePlace } from '../../ir/build.js';
import {
  arrayOf,
  type Block,
  type Expression,
  elementOf,
  type FunctionDefinition,
  lanesOf,
  type Place,
  scalars,
  type Type,
  type Variable,
  type VectorType,
} from '../../ir/index.js';
import {
  assign,
  call,
  construct,
  declare,
  define,
  generated,
  range,
  returnStatement,
  set,
  temporary,
  uint,
} from '../nodes.js';

/** A shorter polynomial is left as it is. */
const LEAST_DEGREE = 3;

export interface Polynomial {
  readonly variable: Variable;
  /** Highest power first. */
  readonly coefficients: readonly Expression[];
}

function repeat(from: number, to: number, step: (index: Expression) => Block): Block {
  const i = temporary('i', scalars.uint);
  const before = compare('<', read(i), uint(to));
  const next = [set(i, binary('+', read(i), uint(1)))];
  return [
    declare(i, uint(from)),
    { kind: 'loop', before, body: step(read(i)), step: next, unroll: 1, location: generated },
  ];
}

function elementAt(array: Variable, index: Expression): Place {
  return indexPlace(variablePlace(array), index, generated);
}

function pureFunction(name: string, parameters: readonly Variable[], result: Type, body: Block): FunctionDefinition {
  return { ...define(name, parameters, result, body), pure: true };
}

/** Reads `c0 + x * (c1 + x * (…))`, for one variable and constant coefficients. */
export function asPolynomial(start: Expression): Polynomial | undefined {
  const coefficients: Expression[] = [];
  let variable: Variable | undefined;
  let node = start;
  while (node.kind === 'binary' && node.operator === '+' && node.left.kind === 'constant') {
    const product = node.right;
    if (product.kind !== 'binary' || product.operator !== '*') return undefined;
    const factor = product.left.kind === 'load' ? product.left.place : undefined;
    if (factor?.kind !== 'variable' || factor.variable !== (variable ?? factor.variable)) return undefined;
    variable = factor.variable;
    coefficients.unshift(node.left);
    node = product.right;
  }
  if (!variable || node.kind !== 'constant' || coefficients.length < LEAST_DEGREE) return undefined;
  return { variable, coefficients: [node, ...coefficients] };
}

/** The same operations in the same order, as a loop over a table. */
export function polynomialLoop({ variable, coefficients }: Polynomial): Expression {
  const { type } = variable;
  const initializer = construct(arrayOf(type, coefficients.length), coefficients);
  const table: Variable = {
    name: 'coefficients',
    type: initializer.type,
    space: 'constant',
    initializer,
    location: generated,
  };
  const [x, sum] = [temporary('x', type), temporary('sum', type)];
  const steps = repeat(1, coefficients.length, (i) => [
    set(sum, binary('+', load(elementAt(table, i)), binary('*', read(x), read(sum)))),
  ]);
  const body = [declare(sum, coefficients[0]), ...steps, returnStatement(read(sum))];
  return call(pureFunction('polynomial', [x], type, body), [read(variable)]);
}

/** A function of vectors that applies `scalar` to one lane after another. */
export function laneLoop(scalar: FunctionDefinition, vectors: FunctionDefinition): FunctionDefinition {
  const lanes = range(lanesOf(vectors.result));
  const arrayFor = (name: string, type: Type) => temporary(name, arrayOf(elementOf(type as VectorType), lanes.length));
  const parameters = vectors.parameters.map(({ name, type }) => temporary(name, type));
  const inputs = parameters.map(({ name, type }) => arrayFor(`${name}_lanes`, type));
  const results = arrayFor('results', vectors.result);
  const lanesIn = (vector: Variable) => lanes.map((lane) => swizzle(read(vector), [lane]));
  const argumentsAt = (i: Expression) => inputs.map((input) => load(elementAt(input, i)));
  const parts = lanes.map((lane) => load(elementAt(results, uint(lane))));
  return pureFunction(`${vectors.name}_${vectors.result.name}`, parameters, vectors.result, [
    ...inputs.map((input, k) => declare(input, construct(input.type, lanesIn(parameters[k])))),
    declare(results),
    ...repeat(0, lanes.length, (i) => [assign(elementAt(results, i), call(scalar, argumentsAt(i)))]),
    returnStatement(construct(vectors.result, parts)),
  ]);
}
