/** `double` in software: each operation calls a routine of `front/builtins/software/double.ts`, over 64 bits. */
import { compare, convert, unary, zero } from '../../ir/build.js';
import {
  type Compare,
  type Convert,
  type Expression,
  elementOf,
  type FunctionDefinition,
  type Module,
  type NumericType,
  type ScalarType,
  scalars,
} from '../../ir/index.js';
import { FloatEmulator, flipSign, isOf, type RoutineFinder, shapedLike } from './emulator.js';
import { asPolynomial, laneLoop, polynomialLoop } from './loops.js';
import { FloatRetyper } from './retype.js';

const { double, float, int, uint, ulong } = scalars;

const ROUTINES: Readonly<Record<string, string>> = { '+': 'add', '*': 'multiply', '/': 'divide' };

function elementIn({ type }: Expression): ScalarType {
  return elementOf(type as NumericType);
}

/** The built-ins that work lane by lane and take many operations. */
const LONG_BUILTINS =
  /^(?:a?(?:sin|cos|tan2?)(?:h|pi)?|(?:exp|log)(?:2|10|m1|1p)?|pow[nr]?|rootn|cbrt|erfc?|[lt]gamma|fmod|remainder|hypot)$/;

/** The longest vector whose arithmetic is written out for each lane. */
const MOST_UNROLLED_LANES = 4;

function loopsOverLanes({ role, name, result }: FunctionDefinition): boolean {
  if (role !== 'builtin' || result.kind !== 'vector' || result.element !== double) return false;
  const isArithmetic = /^(?:fma|__f64_(?:add|multiply|divide|sqrt))$/.test(name);
  return isArithmetic ? result.lanes > MOST_UNROLLED_LANES : LONG_BUILTINS.test(name);
}

class DoubleEmulator extends FloatEmulator {
  override expression(node: Expression): Expression {
    const polynomial = node.type === double ? asPolynomial(node) : undefined;
    return super.expression(polynomial ? polynomialLoop(polynomial) : node);
  }

  protected override rewrite(original: FunctionDefinition): FunctionDefinition {
    if (!loopsOverLanes(original)) return super.rewrite(original);
    const { name, parameters } = original;
    const types = parameters.map(({ type }) => elementOf(type as NumericType));
    return super.rewrite(laneLoop(this.findRoutine(name, types), original));
  }

  protected emulate(node: Expression): Expression {
    if (node.kind === 'compare') return isOf(node.left, double) ? this.#compare(node) : node;
    if (node.kind === 'convert' && isOf(node.operand, double)) return this.#fromDouble(node);
    if (!isOf(node, double)) return node;
    switch (node.kind) {
      case 'unary':
        return flipSign(node.operand);
      case 'binary':
        if (node.operator === '-') return this.call('__f64_add', node.left, flipSign(node.right));
        return this.call(`__f64_${ROUTINES[node.operator]}`, node.left, node.right);
      case 'intrinsic':
        return this.call(`__f64_${node.name}`, node.operand);
      case 'convert': {
        const { operand } = node;
        return this.call(
          '__f64_from',
          elementIn(operand).size < 4 ? convert(shapedLike(operand, int), operand) : operand,
        );
      }
      default:
        return node;
    }
  }

  #compare({ operator, left, right, type }: Compare): Expression {
    const operands = operator.startsWith('>') ? [right, left] : [left, right];
    const name = { '==': 'equal', '!=': 'equal', '<': 'less', '>': 'less', '<=': 'at_most', '>=': 'at_most' }[operator];
    const truth = this.call(`__f64_${name}`, ...operands);
    if (type.kind === 'vector') return operator === '!=' ? unary('~', truth) : truth;
    return compare(operator === '!=' ? '==' : '!=', truth, zero(int));
  }

  /** A negative value comes back from the routines in two's complement, so one serves either sign. */
  #fromDouble(node: Convert): Expression {
    const element = elementIn(node);
    const via = element === float ? float : element.size === 8 ? ulong : uint;
    return convert(node.type, this.call(`__f64_to_${via.name}`, node.operand));
  }
}

/** Leaves no `double` in the module. */
export function emulateDoubles(module: Module, findRoutine: RoutineFinder): Module {
  const [emulator, retyper] = [new DoubleEmulator(findRoutine), new FloatRetyper(double)];
  return { ...module, kernels: module.kernels.map((kernel) => retyper.definition(emulator.definition(kernel))) };
}
