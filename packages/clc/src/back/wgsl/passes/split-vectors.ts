/**
 * WGSL's vectors have at most four lanes of 32 bits. Any other vector is an array of *parts*: four lanes each, or one
 * lane of 64 bits. This pass leaves only what the writer can do on such an array: build it from its parts, and read
 * lanes of one part. Bit casts that regroup lanes are spelled out too.
 */

import { bitcast, compare, constant, read, select, splat, swizzle, zero } from '../../../ir/build.js';
import {
  type Bitcast,
  type Construct,
  type Expression,
  elementOf,
  type FunctionDefinition,
  integerOf,
  isNumeric,
  lanesOf,
  mapExpression,
  type NumericType,
  type Operation,
  operandsOf,
  type ScalarType,
  type Swizzle,
  scalars,
  type VectorType,
  vectorOf,
} from '../../../ir/index.js';
import { cached, call, construct, define, range, returnStatement, temporary } from '../../../transform/nodes.js';
import { regroupLanes } from '../../../transform/regroup-lanes.js';
import { Rewriter } from '../../../transform/rewriter.js';
import { isSplit, needsSplitting, partLanes } from './long-vectors.js';

const WORD_PAIR = vectorOf(scalars.uint, 2);

const OPERATOR_NAMES: Readonly<Record<string, string>> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '%': 'remainder',
  '&': 'and',
  '|': 'or',
  '^': 'xor',
  '~': 'not',
  '<<': 'shift_left',
  '>>': 'shift_right',
  '==': 'equal',
  '!=': 'unequal',
  '<': 'less',
  '<=': 'at_most',
  '>': 'greater',
  '>=': 'at_least',
};

function chunks<T>(items: readonly T[], size: number): T[][] {
  return range(Math.ceil(items.length / size)).map((i) => items.slice(i * size, (i + 1) * size));
}

function withinOnePart(type: VectorType, lanes: readonly number[]): boolean {
  const size = partLanes(type);
  return lanes.length <= size && lanes.every((lane) => Math.floor(lane / size) === Math.floor(lanes[0] / size));
}

/** Some lanes of a value, which may be evaluated more than once. A scalar stands for all its lanes. */
function pick(value: Expression, lanes: readonly number[]): Expression {
  const { type } = value;
  if (type.kind !== 'vector') return value;
  if (lanes.length === type.lanes && lanes.every((lane, i) => lane === i)) return value;
  if (withinOnePart(type, lanes)) return swizzle(value, lanes);
  const picked = vectorOf(type.element, lanes.length);
  const parts = chunks(lanes, isSplit(picked) ? partLanes(picked) : 1).map((chunk) => pick(value, chunk));
  return construct(picked, parts);
}

/** A vector from pieces. Only a piece that reaches into two parts is evaluated more than once. */
function combine(type: NumericType, pieces: readonly Expression[]): Expression {
  if (!isSplit(type)) return construct(type, pieces);
  const lanes = pieces.flatMap((piece, index) => range(lanesOf(piece.type)).map((lane) => ({ index, lane })));
  const parts = chunks(lanes, partLanes(type)).map((part) => {
    const sources = [...new Set(part.map(({ index }) => index))];
    const runs = sources.map((source) => {
      const taken = part.filter(({ index }) => index === source).map(({ lane }) => lane);
      return pick(pieces[source], taken);
    });
    return construct(vectorOf(type.element, part.length), runs);
  });
  return construct(type, parts);
}

/** The bytes of a value as the lanes of another type. WGSL holds 64 bits as two words, which need no shifts. */
function regroup(value: Expression, type: NumericType): Expression[] {
  const unsigned = ({ size }: ScalarType) => integerOf(size, 'unsigned');
  const lanes = range(lanesOf(value.type)).flatMap((index) => {
    const lane = pick(value, [index]);
    const bits = bitcast(unsigned(lane.type as ScalarType), lane);
    return bits.type.size < 8 ? [bits] : [0, 1].map((half) => swizzle(bitcast(WORD_PAIR, bits), [half]));
  });
  const element = elementOf(type);
  if (element.size < 8) {
    return regroupLanes(lanes, unsigned(element), lanesOf(type), 'little').map((bits) => bitcast(element, bits));
  }
  const words = regroupLanes(lanes, scalars.uint, 2 * lanesOf(type), 'little');
  return chunks(words, 2).map((pair) => bitcast(element, construct(WORD_PAIR, pair)));
}

/** The operation of `node` on fewer lanes. */
function narrowed(node: Expression, type: NumericType, operands: readonly Expression[]): Expression {
  const [first, second, third] = operands;
  if (node.kind === 'splat') return splat(type, first);
  if (type.kind === 'scalar' && node.kind === 'compare') {
    return select(compare(node.operator, first, second), constant(type, -1), zero(type));
  }
  if (type.kind === 'scalar' && node.kind === 'select' && first.type !== scalars.bool) {
    return select(compare('<', first, zero(first.type)), second, third);
  }
  const remaining = [...operands];
  const copy = mapExpression(node, { expression: () => remaining.shift() as Expression, place: (place) => place });
  return { ...copy, type } as Expression;
}

function operationName(node: Expression): string {
  if (node.kind === 'call') return node.callee.name;
  if (node.kind === 'intrinsic') return node.name;
  if (node.kind === 'unary' && node.operator === '-') return 'negate';
  return 'operator' in node ? OPERATOR_NAMES[node.operator] : `${node.kind}_${node.type.name}_from`;
}

export class VectorSplitter extends Rewriter {
  readonly #helpers = new Map<string, FunctionDefinition>();

  protected override concerns(definition: FunctionDefinition): boolean {
    return needsSplitting(definition);
  }

  override expression(original: Expression): Expression {
    const node = super.expression(original);
    if (!isNumeric(node.type)) return node;
    switch (node.kind) {
      case 'constant':
      case 'zero':
      case 'load':
        return node;
      case 'swizzle':
        return this.#swizzle(node);
      case 'construct':
        return this.#construct(node, node.type);
      case 'bitcast':
        return lanesOf(node.type) === lanesOf(node.operand.type)
          ? this.#lanewise(node, node.type)
          : this.#regroup(node);
      default:
        return node.kind === 'call' && node.callee.role !== 'builtin' ? node : this.#lanewise(node, node.type);
    }
  }

  #viaHelper(name: string, args: readonly Expression[], body: (args: Expression[]) => Expression): Expression {
    const types = args.map(({ type }) => type.name);
    const helper = cached(this.#helpers, [name, ...types].join(), () => {
      const parameters = args.map(({ type }, i) => temporary(String.fromCharCode(97 + (i % 26)), type));
      const value = body(parameters.map(read));
      return define(`${name}_${types[0]}`, parameters, value.type, [returnStatement(value)]);
    });
    return call(helper, args);
  }

  #lanewise(node: Expression, type: NumericType): Expression {
    if (type.kind === 'scalar') return node;
    const operands = node.kind === 'call' ? node.args : operandsOf(node as Operation);
    const split = [type, ...operands.map((operand) => operand.type)].filter(isSplit);
    if (split.length === 0) return node;
    return this.#viaHelper(operationName(node), operands, (args) => {
      const pieces = chunks(range(type.lanes), Math.min(...split.map(partLanes))).map((lanes) => {
        const slices = args.map((arg) => pick(arg, lanes));
        return narrowed(node, vectorOf(type.element, lanes.length), slices);
      });
      return combine(type, pieces);
    });
  }

  #swizzle({ operand, lanes }: Swizzle): Expression {
    const isVariable = operand.kind === 'load' && operand.place.kind === 'variable';
    if (isVariable || withinOnePart(operand.type as VectorType, lanes)) return pick(operand, lanes);
    return this.#viaHelper(`lanes_${lanes.join('_')}_of`, [operand], ([vector]) => pick(vector, lanes));
  }

  #construct(node: Construct, type: NumericType): Expression {
    if (!isSplit(type)) return node;
    let next = 0;
    const fitsParts = node.parts.every((piece) => {
      const lanes = range(lanesOf(piece.type), next);
      next += lanes.length;
      return withinOnePart(type, lanes);
    });
    if (fitsParts) return combine(type, node.parts);
    return this.#viaHelper(operationName(node), node.parts, (pieces) => combine(type, pieces));
  }

  #regroup(node: Bitcast): Expression {
    const { type, operand } = node;
    // A 64-bit integer is a pair of words already.
    if ([type, operand.type].includes(WORD_PAIR) && [type, operand.type].some(({ kind }) => kind === 'scalar'))
      return node;
    // WGSL casts two or four halves to and from words by itself.
    const elements = [type, operand.type as NumericType].map(elementOf);
    const packsHalves = elements.includes(scalars.half) && elements.some(({ size }) => size === 4);
    if (packsHalves && type.size <= 8 && lanesOf(type) !== 3 && lanesOf(operand.type) !== 3) return node;
    return this.#viaHelper(operationName(node), [operand], ([value]) => combine(type, regroup(value, type)));
  }
}
