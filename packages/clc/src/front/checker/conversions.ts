/** C's conversions, with OpenCL's rules for vectors and address spaces. */
import { SourceError } from '../../diagnostics.js';
import {
  type AddressSpace,
  build,
  type Expression,
  elementOf,
  isNumeric,
  type NumericType,
  type PointerType,
  type ScalarType,
  scalars,
} from '../../ir/index.js';
import type { Token } from '../lexer/token.js';
import type { ExpressionNode, RangeNode } from '../parser/syntax.js';
import {
  type CType,
  describeType,
  incompleteTypeError,
  innerOf,
  isComplete,
  isFloating,
  isInteger,
  type Operand,
  pointerType,
  type Value,
} from './c-types.js';
import type { Context } from './context.js';
import { opaqueOf } from './opaque-types.js';

/** Reads an object, or turns an array into a pointer. */
export function toValue(operand: Operand, token: Token): Value {
  if ('ir' in operand) return operand;
  const { type, place, lanes, known } = operand;
  if (place.type.kind === 'array') {
    const first = build.indexPlace(place, build.constant(scalars.int, 0), token);
    return { type: pointerType(innerOf(type), place.space), ir: build.address(first) };
  }
  if (!isComplete(type.ir))
    throw incompleteTypeError(type.ir, token, `cannot read a value of the incomplete type '${describeType(type)}'`);
  const whole = known ?? build.load(place);
  return { type, ir: lanes ? readLanes(whole, lanes) : whole };
}

/** `.hi` and `.odd` of three lanes name a fourth, whose value is undefined. */
export function readLanes(vector: Expression, lanes: readonly number[]): Expression {
  const isTriple = vector.type.kind === 'vector' && vector.type.lanes === 3;
  return build.swizzle(vector, isTriple ? lanes.map((lane) => Math.min(lane, 2)) : lanes);
}

/** Whether a scalar or a pointer is not zero, as a `bool`. */
export function toCondition({ type, ir }: Value, token: Token): Expression {
  if (ir.type.kind !== 'scalar' && ir.type.kind !== 'pointer') {
    const hint = ir.type.kind === 'vector' ? ': use any() or all()' : '';
    throw new SourceError(token, `a condition must be a scalar or a pointer, not '${describeType(type)}'${hint}`);
  }
  return isNonZero(ir);
}

function isNonZero(ir: Expression): Expression {
  return ir.type === scalars.bool ? ir : build.compare('!=', ir, build.zero(ir.type));
}

export function promotedType(type: ScalarType): ScalarType {
  return type.family !== 'float' && type.size < 4 ? scalars.int : type;
}

/** The integer promotions, which leave vectors alone. */
export function promote(ir: Expression): Expression {
  return ir.type.kind === 'scalar' ? build.convert(promotedType(ir.type), ir) : ir;
}

/** The usual arithmetic conversions; nothing where OpenCL allows none. */
export function commonType(left: NumericType, right: NumericType): NumericType | undefined {
  if (left.kind === 'vector' || right.kind === 'vector') {
    const [vector, other] = left.kind === 'vector' ? [left, right] : [right, left];
    const fits = other.kind === 'vector' ? other === vector : isFloating(vector) || !isFloating(other);
    return fits ? vector : undefined;
  }
  const a = promotedType(left);
  const b = promotedType(right);
  if (a === b) return a;
  if (isFloating(a) !== isFloating(b)) return isFloating(a) ? a : b;
  if (a.size !== b.size) return a.size > b.size ? a : b;
  return a.family === 'unsigned' ? a : b;
}

/** Converts a scalar to any number or vector, or a vector to its own type. */
export function convertNumber(ir: Expression, type: NumericType): Expression {
  if (ir.type === type) return ir;
  if (type === scalars.bool) return isNonZero(ir);
  const lane = build.convert(elementOf(type), ir);
  // In a vector of integers, true has every bit set.
  const allBits = ir.type === scalars.bool && type.kind === 'vector' && !isFloating(type);
  return build.splat(type, allBits ? build.unary('-', lane) : lane);
}

export function isNull(ir: Expression): boolean {
  if (ir.kind === 'constant') return isInteger(ir.type) && Number(ir.value) === 0;
  return ir.kind === 'zero' && ir.type.kind === 'pointer';
}

/** Whether a pointer into `inner` is also one into `outer`. */
export function liesWithin(inner: AddressSpace, outer: AddressSpace): boolean {
  return inner === outer || (outer === 'generic' && inner !== 'constant');
}

function overlap(a: AddressSpace, b: AddressSpace): boolean {
  return liesWithin(a, b) || liesWithin(b, a);
}

function cannotConvert(value: Value, type: CType, token: Token): SourceError {
  const [from, to] = [value.ir.type, type.ir];
  let hint = '';
  if (from.kind === 'pointer' && to.kind === 'pointer') hint = ': they are in different address spaces';
  else if (from.kind === 'vector' && to.kind === 'vector' && from.lanes === to.lanes)
    hint = `: use convert_${to.name}()`;
  return new SourceError(token, `cannot convert '${describeType(value.type)}' to '${describeType(type)}'${hint}`);
}

/** The conversion of an assignment, an argument, an initializer or a `return`. */
export function convertImplicitly(context: Context, value: Value, type: CType, token: Token): Expression {
  const { ir } = value;
  if (ir.type.kind === 'pointer' && type.ir.kind === 'pointer' && !isNull(ir)) {
    if (!liesWithin(ir.type.space, type.ir.space)) throw cannotConvert(value, type, token);
    const [from, to] = [innerOf(value.type), innerOf(type)];
    const change = () => `converting '${describeType(value.type)}' to '${describeType(type)}'`;
    if (from.ir !== to.ir && from.ir.kind !== 'void' && to.ir.kind !== 'void') {
      context.diagnostics.warning(token, `${change()} without a cast`);
    } else if (from.isConst && !to.isConst && ir.type.space !== 'constant') {
      context.diagnostics.warning(token, `${change()} drops 'const'`);
    }
  } else if ((ir.type.kind === 'pointer') !== (type.ir.kind === 'pointer') && type.ir !== scalars.bool) {
    if (ir.type.kind === 'pointer' || !isNull(ir)) throw cannotConvert(value, type, token);
  }
  return convertExplicitly(value, type, token);
}

/** The conversion of a cast. */
export function convertExplicitly(value: Value, type: CType, token: Token): Expression {
  const { ir } = value;
  const target = type.ir;
  if (ir.type === target && target.kind !== 'void') return ir;
  if (ir.type.kind === 'scalar' && isNumeric(target)) return convertNumber(ir, target);
  if (isInteger(ir.type) && opaqueOf(type)?.kind === 'sampler') return { kind: 'construct', type: target, parts: [ir] };
  if (target.kind === 'pointer') {
    if (isNull(ir)) return build.zero(target);
    if (isInteger(ir.type)) return build.convert(target, build.convert(scalars.uint, ir));
    if (ir.type.kind === 'pointer' && overlap(ir.type.space, target.space)) return build.convert(target, ir);
  } else if (ir.type.kind === 'pointer' && target.kind === 'scalar' && isInteger(target)) {
    return target === scalars.bool ? isNonZero(ir) : build.convert(target, pointerBits(ir));
  }
  throw cannotConvert(value, type, token);
}

/** Folds the address of a member of a null struct, which is how `offsetof` is written. */
function pointerBits(pointer: Expression): Expression {
  let offset = 0;
  let place = pointer.kind === 'address' ? pointer.place : undefined;
  for (; place?.kind === 'field' || place?.kind === 'index'; place = place.base) {
    if (place.kind === 'field' && place.base.type.kind === 'struct')
      offset += place.base.type.fields[place.field].offset;
    else if (place.kind === 'index' && place.index.kind === 'constant')
      offset += Number(place.index.value) * place.type.size;
    else break;
  }
  const base = place?.kind === 'deref' ? place.pointer : pointer;
  return base.kind === 'zero' ? build.constant(scalars.uint, offset) : build.convert(scalars.uint, pointer);
}

/** The type in which two pointers, or a pointer and null, are compared or chosen between. */
export function commonPointerType(left: Value, right: Value): CType | undefined {
  const [a, b] = [left.ir.type, right.ir.type];
  if (a.kind === 'pointer' && isNull(right.ir)) return left.type;
  if (b.kind === 'pointer' && isNull(left.ir)) return right.type;
  if (a.kind !== 'pointer' || b.kind !== 'pointer' || !overlap(a.space, b.space)) return undefined;
  if (a.space !== b.space) return a.space === 'generic' ? left.type : right.type;
  const prefersRight = a === b ? innerOf(right.type).isConst : (b as PointerType).target.kind === 'void';
  return prefersRight ? right.type : left.type;
}

/** An integer as the 32-bit index that the IR takes. */
export function toIndex({ type, ir }: Value, token: Token): Expression {
  if (!isInteger(ir.type)) throw new SourceError(token, `an index must be an integer, not '${describeType(type)}'`);
  return build.convert(ir.type === scalars.uint || ir.type === scalars.ulong ? scalars.uint : scalars.int, ir);
}

/** The first and last value of a range, which are the same for a lone constant. */
export function integerRange(context: Context, { first, last }: RangeNode, what: string): [bigint, bigint] {
  const start = integerConstant(context, first, what);
  return [start, last ? integerConstant(context, last, what) : start];
}

/** The value of an integer constant expression. `what` names its use, for the error. */
export function integerConstant(context: Context, node: ExpressionNode, what: string): bigint {
  const { block, result } = context.capture(() => context.value(node).ir);
  if (block.length > 0 || result.kind !== 'constant' || !isInteger(result.type)) {
    throw new SourceError(node.token, `${what} must be an integer constant`);
  }
  return BigInt(result.value);
}
