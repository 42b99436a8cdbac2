/**
 * Expressions and places.
 *
 * An expression has no side effect: it may read memory, and never writes. Every conversion is explicit. Nodes are
 * immutable, and one node may appear in several trees (`a[i] += 1` has its place on both sides).
 */
import type { FunctionDefinition, Location, Variable } from './module.js';
import type { AddressSpace, NumericType, PointerType, ScalarType, Type, VectorType } from './types.js';

/** A `bigint` for `long` and `ulong`, otherwise a number that is exact in the type; a `bool` is 0 or 1. */
export interface Constant {
  readonly kind: 'constant';
  readonly type: ScalarType;
  readonly value: number | bigint;
}

/** All bytes zero, for any type but a scalar. For a pointer this is null. */
export interface Zero {
  readonly kind: 'zero';
  readonly type: Type;
}

/** The value in a place. Structs and arrays load whole. */
export interface Load {
  readonly kind: 'load';
  readonly type: Type;
  readonly place: Place;
}

/** A pointer to a place, never to a lane. An array decays to the address of its element 0. */
export interface Address {
  readonly kind: 'address';
  readonly type: PointerType;
  readonly place: Place;
}

/** `pointer + index`, counted in elements. The index is an `int` or a `uint`, and the sum wraps at 32 bits. */
export interface Offset {
  readonly kind: 'offset';
  readonly type: PointerType;
  readonly pointer: Expression;
  readonly index: Expression;
}

/** `left - right` in elements, as an `int`, for two pointers of one type into one object. */
export interface Distance {
  readonly kind: 'distance';
  readonly type: ScalarType;
  readonly left: Expression;
  readonly right: Expression;
}

/** The fence flag of each space, which is how OpenCL C's `get_fence` names it. */
export const SPACE_CODES = { private: 0, local: 1, global: 2 } as const;

/** The code of the space that a generic pointer leads into, as a `uint`. For null it is any of them. */
export interface SpaceOf {
  readonly kind: 'space';
  readonly type: ScalarType;
  readonly operand: Expression;
}

/** `-` on numbers, `~` on integers, lane by lane; `!` on a `bool`. The operand has the result's type. */
export interface Unary<Operand = Expression> {
  readonly kind: 'unary';
  readonly type: NumericType;
  readonly operator: '-' | '~' | '!';
  readonly operand: Operand;
}

export type BinaryOperator = '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '<<' | '>>';

/**
 * Lane by lane. Both operands have the result's type, which is never `bool`; floats take only `+ - * /`.
 * Integers wrap at their own width. A shift count is taken modulo that width, and `>>` keeps the sign of a signed type.
 * Division truncates; dividing by zero, or the least integer by -1, gives any value and must not trap.
 */
export interface Binary<Operand = Expression> {
  readonly kind: 'binary';
  readonly type: NumericType;
  readonly operator: BinaryOperator;
  readonly left: Operand;
  readonly right: Operand;
}

export type CompareOperator = '==' | '!=' | '<' | '<=' | '>' | '>=';

/**
 * Both operands have one type. Scalars (never `bool`) and pointers give a `bool`; vectors give `maskOf` their type, with
 * -1 for true and 0 for false. With a NaN, only `!=` is true.
 */
export interface Compare<Operand = Expression> {
  readonly kind: 'compare';
  readonly type: NumericType;
  readonly operator: CompareOperator;
  readonly left: Operand;
  readonly right: Operand;
}

/** On two `bool`s. `right` is evaluated only if it is needed, since it may read out of bounds otherwise. */
export interface Logical {
  readonly kind: 'logical';
  readonly type: ScalarType;
  readonly operator: '&&' | '||';
  readonly left: Expression;
  readonly right: Expression;
}

/**
 * With a `bool` condition, picks a value of any type, pointers included, and evaluates only that one.
 * With a condition of `maskOf(type)`, evaluates both and picks `whenTrue` in each lane where the condition is negative.
 */
export interface Select<Operand = Expression> {
  readonly kind: 'select';
  readonly type: Type;
  readonly condition: Operand;
  readonly whenTrue: Operand;
  readonly whenFalse: Operand;
}

/**
 * A conversion of value, lane by lane, between different types with the same number of lanes.
 * - Integer to integer wraps. `bool` to a number gives 0 or 1; nothing converts to `bool` (that is a comparison).
 * - Float to integer truncates; out of range it gives any value and must not trap. To a float rounds to nearest even.
 * - Pointer to pointer keeps the address, and may change the space. A pointer converts to and from `uint` only.
 */
export interface Convert<Operand = Expression> {
  readonly kind: 'convert';
  readonly type: NumericType | PointerType;
  readonly operand: Operand;
}

/** The same bytes as another numeric type of the same size, as if stored and loaded. The lane count may differ. */
export interface Bitcast<Operand = Expression> {
  readonly kind: 'bitcast';
  readonly type: NumericType;
  readonly operand: Operand;
}

/** A scalar of the element type, in every lane. */
export interface Splat<Operand = Expression> {
  readonly kind: 'splat';
  readonly type: VectorType;
  readonly operand: Operand;
}

/** Lanes of a vector, each of which exists. One lane gives a scalar. */
export interface Swizzle<Operand = Expression> {
  readonly kind: 'swizzle';
  readonly type: NumericType;
  readonly operand: Operand;
  readonly lanes: readonly number[];
}

/**
 * A value made of parts.
 * - Vector: scalars and shorter vectors of its element type, which together fill every lane.
 * - Array: its first elements; the rest are zero.
 * - Struct: one part for each field.
 * - Union: one part, which has the type of one of the fields; the remaining bytes are zero.
 */
export interface Construct<Operand = Expression> {
  readonly kind: 'construct';
  readonly type: Type;
  readonly parts: readonly Operand[];
}

/** A call of a function that is `pure`. Any other call is a statement. Arguments have the parameters' types. */
export interface Call {
  readonly kind: 'call';
  readonly type: Type;
  readonly callee: FunctionDefinition;
  readonly args: readonly Expression[];
  readonly location: Location;
}

/** On `float`, `double` and their vectors. `sqrt` may be off by 3 ulp for `float`; the others are exact. */
export const floatIntrinsics = ['sqrt', 'fabs', 'floor', 'ceil', 'trunc', 'rint'] as const;

/** On `uint` and its vectors. `clz(0)` is 32. */
export const bitIntrinsics = ['clz', 'popcount'] as const;

export type IntrinsicName = (typeof floatIntrinsics)[number] | (typeof bitIntrinsics)[number];

/** All the arithmetic that a back end supplies beyond the operators. Lane by lane; the operand has the result's type. */
export interface Intrinsic<Operand = Expression> {
  readonly kind: 'intrinsic';
  readonly type: NumericType;
  readonly name: IntrinsicName;
  readonly operand: Operand;
}

export type WorkItemQuery =
  'global_id' | 'local_id' | 'group_id' | 'global_size' | 'local_size' | 'num_groups' | 'global_offset' | 'work_dim';

/** OpenCL's `get_<query>(dimension)`, as a `uint`. `global_id` includes the offset. `work_dim` has dimension 0. */
export interface WorkItem {
  readonly kind: 'workItem';
  readonly type: ScalarType;
  readonly query: WorkItemQuery;
  readonly dimension: 0 | 1 | 2;
}

/**
 * A value that is computed from its operands alone. The WebAssembly back end has the same operations over operands of
 * its own, so that what builds, folds or walks an operation is written once.
 */
export type Operation<Operand = Expression> =
  | Unary<Operand>
  | Binary<Operand>
  | Compare<Operand>
  | Select<Operand>
  | Convert<Operand>
  | Bitcast<Operand>
  | Splat<Operand>
  | Swizzle<Operand>
  | Construct<Operand>
  | Intrinsic<Operand>;

export type Expression =
  | Constant
  | Zero
  | Load
  | Address
  | Offset
  | Distance
  | SpaceOf
  | Logical
  | Call
  | WorkItem
  | Unary<Expression>
  | Binary<Expression>
  | Compare<Expression>
  | Select<Expression>
  | Convert<Expression>
  | Bitcast<Expression>
  | Splat<Expression>
  | Swizzle<Expression>
  | Construct<Expression>
  | Intrinsic<Expression>;

interface PlaceBase {
  /** The type of what is stored there. */
  readonly type: Type;
  readonly space: AddressSpace;
}

export interface VariablePlace extends PlaceBase {
  readonly kind: 'variable';
  readonly variable: Variable;
  /** Absent on what the compiler made up. */
  readonly location?: Location;
}

/** `*pointer`. C's `p[i]` is the dereference of an `offset`. */
export interface DerefPlace extends PlaceBase {
  readonly kind: 'deref';
  readonly pointer: Expression;
  /** The pointer's target was `volatile`: each access must reach memory. */
  readonly volatile: boolean;
  readonly location: Location;
}

/** `base.type.fields[field]`, of a struct or a union. */
export interface FieldPlace extends PlaceBase {
  readonly kind: 'field';
  readonly base: Place;
  readonly field: number;
}

/** An element of an array. The index is an `int` or a `uint`; under `address` it may be one past the end. */
export interface IndexPlace extends PlaceBase {
  readonly kind: 'index';
  readonly base: Place;
  readonly index: Expression;
  readonly location: Location;
}

/** One lane of a vector. A store to it leaves the other lanes untouched. */
export interface LanePlace extends PlaceBase {
  readonly kind: 'lane';
  readonly base: Place;
  readonly lane: number;
}

/** Where a value is stored: a typed path from a variable or a pointer. */
export type Place = VariablePlace | DerefPlace | FieldPlace | IndexPlace | LanePlace;
