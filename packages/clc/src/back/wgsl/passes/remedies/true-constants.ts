/**
 * The remedy for the driver fault `merged-true-constants`. Where branches meet with a word of all ones on one side and
 * the bits of 1.0f on the other, NVIDIA's compiler takes the two for equal and keeps only one.
 *
 * The two can only meet if an integer has the bits of 1.0f, or a float has all ones. So such a literal, and a bit cast
 * between the families of what may turn out to be a constant, are hidden from the driver.
 * The built-in library is left alone, so that a driver can still work out a call with constant arguments.
 */
import { bitcast, constantLanes } from '../../../../ir/build.js';
import {
  type Expression,
  elementOf,
  type FunctionDefinition,
  isNumeric,
  lanesOf,
  libraryFile,
  type NumericType,
  rootOf,
  scalars,
  type Type,
  type Variable,
  vectorOf,
} from '../../../../ir/index.js';
import { inventoryOf } from '../../../../transform/inventory.js';
import { generated } from '../../../../transform/nodes.js';
import type { Shader } from '../shader.js';
import { ConstantHider } from './constant-hider.js';

const BITS_OF_ONE = 0x3f800000;

function isFloat({ type }: Expression): boolean {
  return isNumeric(type) && elementOf(type) === scalars.float;
}

/** Whether an integer among the literals of a constant has a word with the bits of 1.0f. */
function holdsBitsOfOne(node: Expression): boolean {
  if (node.kind === 'construct') return node.parts.some(holdsBitsOfOne);
  if (node.kind !== 'constant' || isFloat(node)) return false;
  const { value } = node;
  if (typeof value === 'number') return value === BITS_OF_ONE;
  return [value, value >> 32n].some((word) => Number(BigInt.asUintN(32, word)) === BITS_OF_ONE);
}

export class TrueConstantHider extends ConstantHider {
  /** The constant tables that hold the bits of 1.0f as an integer. */
  readonly #tables = new Set<Variable>();

  constructor(shader: Shader) {
    super(shader);
    for (const variable of shader.globals.keys()) {
      if (variable.initializer && holdsBitsOfOne(variable.initializer)) this.#tables.add(variable);
    }
  }

  override definition(original: FunctionDefinition): FunctionDefinition {
    const fromLibrary = original.location.file === libraryFile && original.location !== generated;
    return fromLibrary ? original : super.definition(original);
  }

  protected override concerns(definition: FunctionDefinition): boolean {
    const { hasBitcast, hasLargeConstant } = inventoryOf(definition);
    return hasBitcast || hasLargeConstant || this.#tables.size > 0;
  }

  override expression(node: Expression): Expression {
    if (node.kind === 'constant') return holdsBitsOfOne(node) ? this.#hideAs(node.type, node) : node;
    if (node.kind === 'bitcast' && isFloat(node) !== isFloat(node.operand) && this.mayBeConstant(node)) {
      const { type } = isFloat(node) ? node : node.operand;
      return this.#hideAs(node.type, this.expression(node.operand), lanesOf(type));
    }
    if (node.kind === 'load') {
      const start = rootOf(node.place);
      const suspect = start.kind === 'variable' && this.#tables.has(start.variable) && isNumeric(node.type);
      if (suspect && this.mayBeConstant(node)) return this.#hideAs(node.type, super.expression(node));
    }
    if (node.kind === 'binary' || node.kind === 'compare') {
      // A literal that is combined with a run-time value, as in `bits | 0x3f800000`, goes no further.
      const isSuspect = (side: Expression) => constantLanes(side)?.some(holdsBitsOfOne);
      if ((isSuspect(node.left) || isSuspect(node.right)) && !this.mayBeConstant(node)) {
        const [left, right] = [node.left, node.right].map((side) => (isSuspect(side) ? side : this.expression(side)));
        return { ...node, left, right };
      }
    }
    return super.expression(node);
  }

  /** Gives the bits of `value`, which are `count` words, as `type`. */
  #hideAs(type: Type, value: Expression, count = type.size / 4): Expression {
    return bitcast(type as NumericType, this.hide(bitcast(vectorOf(scalars.uint, count), value)));
  }
}
