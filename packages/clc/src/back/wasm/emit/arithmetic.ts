/** The operators, on packs. */
import {
  type BinaryOperator,
  type CompareOperator,
  type IntrinsicName,
  type ScalarType,
  scalars,
  type Unary,
} from '../../../ir/index.js';
import type { FunctionWriter } from '../encoder/function.js';
import { convertPack, resizeMask, shiftBy, signOf, wrap } from './conversions.js';
import {
  apply,
  constantPack,
  laneByLane,
  numberType,
  type Pack,
  partByPart,
  pickLanes,
  retype,
  scalarPack,
} from './packs.js';

const COMPARISONS = { '==': 'eq', '!=': 'ne', '<': 'lt', '<=': 'le', '>': 'gt', '>=': 'ge' } as const;
const OPERATORS = { '+': 'add', '-': 'sub', '*': 'mul', '&': 'and', '|': 'or', '^': 'xor' } as const;
const INTRINSICS = {
  sqrt: 'sqrt',
  fabs: 'abs',
  floor: 'floor',
  ceil: 'ceil',
  trunc: 'trunc',
  rint: 'nearest',
  clz: 'clz',
  popcount: 'popcnt',
} as const;

const like = ({ element, lanes }: Pack, value: number | bigint) => constantPack(element, lanes, value);

export function unaryPack(w: FunctionWriter, operator: Unary['operator'] | IntrinsicName, pack: Pack): Pack {
  switch (operator) {
    case '!':
      return apply(w, pack.lanes === 1 ? 'eqz' : 'not', pack);
    case '~':
      return wrap(w, apply(w, 'xor', pack, like(pack, -1)));
    case '-':
      return pack.element.family === 'float' ? apply(w, 'neg', pack) : wrap(w, apply(w, 'sub', like(pack, 0), pack));
    default:
      return apply(w, INTRINSICS[operator], pack);
  }
}

/** Gives `bool`s, or with several lanes a mask of any `element`. */
export function comparePacks(
  w: FunctionWriter,
  operator: CompareOperator,
  a: Pack,
  b: Pack,
  element: ScalarType = scalars.bool,
): Pack {
  const isOrdering = operator !== '==' && operator !== '!=';
  const name = COMPARISONS[operator] + (isOrdering ? signOf(a.element) : '');
  if (a.lanes === 1)
    return scalarPack(element, w.compute('i32', `${numberType(a.element)}.${name}`, [a.parts[0], b.parts[0]]));
  if (isOrdering && a.element === scalars.ulong) {
    // Vectors of 64-bit lanes compare only as signed.
    const [left, right] = [a, b].map((pack) => retype(apply(w, 'xor', pack, like(pack, 1n << 63n)), scalars.long));
    return comparePacks(w, operator, left, right, element);
  }
  return resizeMask(w, apply(w, name, a, b), element);
}

/** The condition is one `bool`, or a mask with a lane for each of the others'. */
export function selectPacks(w: FunctionWriter, condition: Pack, whenTrue: Pack, whenFalse: Pack): Pack {
  const { element, lanes } = whenTrue;
  if (condition.lanes > 1) return apply(w, 'bitselect', whenTrue, whenFalse, resizeMask(w, condition, element));
  const type = lanes === 1 ? numberType(element) : 'v128';
  return partByPart(element, [whenTrue, whenFalse], (parts) =>
    w.compute(type, 'select', [...parts, condition.parts[0]]),
  );
}

/** `count` has one lane, or one for each of `pack`'s. */
function shift(w: FunctionWriter, operator: '<<' | '>>', pack: Pack, count: Pack): Pack {
  if (count.lanes > 1) return laneByLane(w, [pack, count], ([lane, own]) => shift(w, operator, lane, own));
  const { element } = pack;
  const word = element.size === 8 ? convertPack(w, count, scalars.int) : count;
  const bits = element.size < 4 ? apply(w, 'and', word, like(word, 8 * element.size - 1)) : word;
  return operator === '>>'
    ? shiftBy(w, `shr${signOf(element)}`, pack, bits.parts[0])
    : wrap(w, shiftBy(w, 'shl', pack, bits.parts[0]));
}

/** The divisor, or 1 where the instruction would trap. */
function safeDivisor(w: FunctionWriter, a: Pack, b: Pack): Pack {
  if (b.known !== undefined && b.known > 0) return b;
  let traps = comparePacks(w, '==', b, like(b, 0));
  if (a.element.family === 'signed' && a.element.size >= 4) {
    const isLeast = comparePacks(w, '==', a, like(a, -(1n << BigInt(8 * a.element.size - 1))));
    traps = apply(w, 'or', traps, apply(w, 'and', isLeast, comparePacks(w, '==', b, like(b, -1))));
  }
  return selectPacks(w, traps, like(b, 1), b);
}

function divideIntegers(w: FunctionWriter, operator: '/' | '%', a: Pack, b: Pack): Pack {
  const { element, lanes } = a;
  if (lanes === 1)
    return wrap(w, apply(w, (operator === '/' ? 'div' : 'rem') + signOf(element), a, safeDivisor(w, a, b)));
  if (element.size === 8) return laneByLane(w, [a, b], ([left, right]) => divideIntegers(w, operator, left, right));
  // A double holds the quotient of 32-bit integers closely enough to truncate it, and has a vector instruction.
  const quotient = convertPack(
    w,
    apply(w, 'div', convertPack(w, a, scalars.double), convertPack(w, b, scalars.double)),
    element,
  );
  return operator === '/' ? quotient : wrap(w, apply(w, 'sub', a, apply(w, 'mul', quotient, b)));
}

function extremum(w: FunctionWriter, operator: 'min' | 'max', a: Pack, b: Pack): Pack {
  const { element, lanes } = a;
  if (element.family === 'float') {
    if (lanes > 1) return apply(w, `p${operator}`, a, b);
    // Engines make a choice between two floats a branch, which data like this mispredicts.
    return pickLanes(w, extremum(w, operator, pickLanes(w, a, [0, 0]), pickLanes(w, b, [0, 0])), [0]);
  }
  if (lanes > 1 && element.size < 8) return apply(w, operator + signOf(element), a, b);
  return selectPacks(w, comparePacks(w, operator === 'min' ? '>' : '<', a, b), b, a);
}

export function binaryPacks(w: FunctionWriter, operator: BinaryOperator | 'min' | 'max', a: Pack, b: Pack): Pack {
  switch (operator) {
    case '<<':
    case '>>':
      return shift(w, operator, a, b);
    case '/':
    case '%':
      return a.element.family === 'float' ? apply(w, 'div', a, b) : divideIntegers(w, operator, a, b);
    case 'min':
    case 'max':
      return extremum(w, operator, a, b);
    case '+':
    case '-':
    case '*':
      return wrap(w, apply(w, OPERATORS[operator], a, b));
    default:
      return apply(w, OPERATORS[operator], a, b);
  }
}
