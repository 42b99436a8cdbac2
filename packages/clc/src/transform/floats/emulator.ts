/** The base of the passes that turn the arithmetic of one floating type into calls of the library's routines. */
import { binary, bitcast, constant } from '../../ir/build.js';
import {
  type Expression,
  elementOf,
  type FunctionDefinition,
  isNumeric,
  lanesOf,
  maskOf,
  type NumericType,
  type ScalarType,
  type Type,
  vectorOf,
} from '../../ir/index.js';
import { call } from '../nodes.js';
import { Rewriter } from '../rewriter.js';

/** Gives the library's function of this name and exactly these parameters. */
export type RoutineFinder = (name: string, parameters: readonly Type[]) => FunctionDefinition;

export function isOf({ type }: Expression, element: ScalarType): boolean {
  return isNumeric(type) && elementOf(type) === element;
}

/** The type of `element` that has the lanes of a value. */
export function shapedLike({ type }: Expression, element: ScalarType): NumericType {
  return vectorOf(element, lanesOf(type));
}

/** `-value`, by its sign bit. */
export function flipSign(value: Expression): Expression {
  const type = value.type as NumericType;
  const bits = maskOf(type);
  const sign = constant(bits, 1n << BigInt(8 * elementOf(type).size - 1));
  return bitcast(type, binary('^', bitcast(bits, value), sign));
}

export abstract class FloatEmulator extends Rewriter {
  constructor(protected readonly findRoutine: RoutineFinder) {
    super();
  }

  override expression(node: Expression): Expression {
    return this.emulate(super.expression(node));
  }

  /** What to put in place of a node whose operands have been dealt with. */
  protected abstract emulate(node: Expression): Expression;

  protected call(name: string, ...args: Expression[]): Expression {
    const types = args.map(({ type }) => type);
    return call(this.definition(this.findRoutine(name, types)), args);
  }
}
