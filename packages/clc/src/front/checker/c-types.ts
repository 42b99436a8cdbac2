/** Types as C sees them: an IR type, with the qualifiers and names that the IR drops. */
import { SourceError, UnsupportedError } from '../../diagnostics.js';
import {
  type AddressSpace,
  arrayOf,
  type Expression,
  elementOf,
  isNumeric,
  type Location,
  type Place,
  pointerTo,
  type Type,
} from '../../ir/index.js';
import type { Qualifiers } from '../parser/syntax.js';

export interface CType extends Readonly<Qualifiers> {
  readonly ir: Type;
  /** A pointer's target or an array's element. An array's qualifiers are on the array. */
  readonly inner?: CType;
  /** The typedef name that it was written as. */
  readonly alias?: string;
  /** From an `aligned` attribute on a typedef. */
  readonly align?: number;
  /** `size_t` and its kin, whose width a native driver decides; or `event_t`. */
  readonly special?: 'address' | 'event';
}

/** The result of an expression. For `void`, `ir` is only a placeholder. */
export interface Value {
  readonly type: CType;
  readonly ir: Expression;
}

/** An expression that names an object. */
export interface Reference {
  readonly type: CType;
  readonly place: Place;
  /** Several lanes of the vector in `place`. */
  readonly lanes?: readonly number[];
  /** The value of a `const` number whose initializer is constant. */
  readonly known?: Expression;
}

export type Operand = Value | Reference;

/** The members of each struct or union that has been defined, in the order of its fields. */
export const membersOf = new WeakMap<Type, readonly CType[]>();

/** The structs whose definition had an error, with that error. */
export const abandonedTypes = new WeakMap<Type, unknown>();

/** The error for a use of an incomplete type. If its definition had a mistake, that has been reported already. */
export function incompleteTypeError(type: Type, location: Location, message: string): SourceError {
  const cause = abandonedTypes.get(type);
  return cause instanceof UnsupportedError ? cause : new SourceError(location, cause ? '' : message);
}

/**
 * The type with some of its facts replaced. A spread would be shorter, but where it adds a property, Node 20 gives each
 * result a hidden class of its own, and that slows all code that meets one.
 */
export function altered(type: CType, changes: Partial<CType>): CType {
  const { ir, inner, alias, align, special, space, access, isConst, isVolatile } = type;
  return Object.assign({ ir, inner, alias, align, special, space, access, isConst, isVolatile }, changes);
}

/** A value whose type has no qualifiers at any level. */
export function plainValue(ir: Expression): Value {
  return { type: plainType(ir.type), ir };
}

function plainType(ir: Type): CType {
  if (ir.kind === 'pointer') return { ir, inner: altered(plainType(ir.target), { space: ir.space }) };
  return ir.kind === 'array' ? { ir, inner: plainType(ir.element) } : { ir };
}

export function pointerType(target: CType, space: AddressSpace = target.space ?? 'private'): CType {
  return { ir: pointerTo(target.ir, space), inner: target.space === space ? target : altered(target, { space }) };
}

/** A length of 0 stands for `[]`. */
export function arrayType(element: CType, length: number): CType {
  const { isConst, isVolatile, space, align } = element;
  return { ir: arrayOf(element.ir, length), inner: element, isConst, isVolatile, space, align };
}

/** The type of a part of an object, which takes on the whole's qualifiers. */
export function partOf(whole: CType, part: CType): CType {
  if (!whole.isConst && !whole.isVolatile) return part;
  return altered(part, { isConst: whole.isConst || part.isConst, isVolatile: whole.isVolatile || part.isVolatile });
}

/** What a pointer points to, or an array holds. */
export function innerOf(type: CType): CType {
  const inner = type.inner as CType;
  return type.ir.kind === 'array' ? partOf(type, inner) : inner;
}

export function isComplete(type: Type): boolean {
  if (type.kind === 'struct') return membersOf.has(type);
  return type.kind === 'array' ? type.length > 0 : type.kind !== 'void';
}

export function isFloating(type: Type): boolean {
  return isNumeric(type) && elementOf(type).family === 'float';
}

export function isInteger(type: Type): boolean {
  return type.kind === 'scalar' && type.family !== 'float';
}

/** Whether the type, or anything stored inside it, passes the test. */
export function holds(type: CType, test: (part: CType) => boolean): boolean {
  if (test(type)) return true;
  if (type.ir.kind === 'array') return holds(innerOf(type), test);
  return membersOf.get(type.ir)?.some((member) => holds(member, test)) ?? false;
}

/** Whether a native driver's address width decides the layout. */
export function dependsOnAddressWidth(type: CType): boolean {
  return holds(type, (part) => part.special !== undefined || part.ir.kind === 'pointer');
}

/** The type much as its user wrote it: `global const float*`. */
export function describeType(type: CType): string {
  if (type.alias || type.ir.kind !== 'pointer') return type.alias ?? type.ir.name;
  const target = innerOf(type);
  const space = type.ir.space === 'private' || type.ir.space === 'generic' ? '' : `${type.ir.space} `;
  return `${space}${target.isConst ? 'const ' : ''}${describeType(target)}*`;
}
