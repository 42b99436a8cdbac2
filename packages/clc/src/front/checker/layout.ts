/** The layout of structs, and the limits on the types that a program may build. */
import { layOut as placeMembers } from '@kernelport/core/plugin';
import { SourceError, UnsupportedError } from '../../diagnostics.js';
import type { Field, StructType, Type } from '../../ir/index.js';
import { limits } from '../../limits.js';
import type { Token } from '../lexer/token.js';
import type { Attribute, StructSpecifier } from '../parser/syntax.js';
import { type CType, membersOf } from './c-types.js';
import type { Context, Mutable } from './context.js';
import { integerConstant } from './conversions.js';

/** `aligned` with no number asks for the alignment of the widest type, `long16`. */
const WIDEST_ALIGNMENT = 128;
const LAYOUT_ATTRIBUTES = new Set(['mode', 'address_space']);

export function hasAttribute(attributes: readonly Attribute[], name: string): boolean {
  return attributes.some((attribute) => attribute.name === name);
}

/** The largest `aligned`, if any. Refuses the attributes that would change a type in a way that we do not follow. */
export function requestedAlignment(context: Context, attributes: readonly Attribute[]): number | undefined {
  let largest: number | undefined;
  for (const { token, name, args } of attributes) {
    if (LAYOUT_ATTRIBUTES.has(name)) throw new UnsupportedError(token, `the attribute '${name}' is not supported`);
    if (name !== 'aligned') continue;
    const align = args[0] ? Number(integerConstant(context, args[0], 'an alignment')) : WIDEST_ALIGNMENT;
    if (align < 1 || align > limits.objectSize || (align & (align - 1)) !== 0) {
      throw new SourceError(token, `an alignment must be a power of two up to ${limits.objectSize}, not ${align}`);
    }
    largest = Math.max(largest ?? 1, align);
  }
  return largest;
}

export interface Member {
  readonly name: string;
  readonly type: CType;
  readonly attributes: readonly Attribute[];
}

/** Gives a struct or union its fields, size and alignment. */
export function layOut(
  context: Context,
  struct: Mutable<StructType>,
  members: readonly Member[],
  { token, attributes, packing = Number.POSITIVE_INFINITY }: StructSpecifier,
): void {
  const packed = hasAttribute(attributes, 'packed');
  const alignment = requestedAlignment(context, attributes);
  const slots = members.map(({ type, attributes }) => {
    const natural = packed || hasAttribute(attributes, 'packed') ? 1 : (type.align ?? type.ir.align);
    const wanted = Math.max(natural, requestedAlignment(context, attributes) ?? 1);
    return { size: type.ir.size, alignment: Math.min(wanted, packing) };
  });
  const layout = placeMembers(slots, 'opencl-c', { union: struct.union, alignment });
  const fields = members.map(({ name, type }, i): Field => ({ name, type: type.ir, offset: layout.offsets[i] }));
  Object.assign(struct, { fields, size: layout.size, align: layout.alignment });
  checkExtent(struct, token);
  membersOf.set(
    struct,
    members.map((member) => member.type),
  );
}

interface Extent {
  readonly depth: number;
  /** The number of fields, counting those of each struct inside it. */
  readonly fields: number;
}

const extents = new WeakMap<Type, Extent>();

/** Refuses a new type that is too large, or that would take too long or too deep a recursion to walk. */
export function checkExtent(type: Type, token: Token): void {
  const extentOf = (part: Type) => extents.get(part) ?? { depth: 0, fields: 0 };
  let depth = 0;
  let fields = 0;
  if (type.kind === 'pointer') depth = extentOf(type.target).depth;
  if (type.kind === 'array') ({ depth, fields } = extentOf(type.element));
  for (const field of type.kind === 'struct' ? type.fields : []) {
    depth = Math.max(depth, extentOf(field.type).depth);
    fields += 1 + extentOf(field.type).fields;
  }
  if (type.size > limits.objectSize) {
    throw new UnsupportedError(token, `this type takes ${type.size} bytes, and the limit is ${limits.objectSize}`);
  }
  if (depth >= limits.nesting)
    throw new SourceError(token, `this type is nested more than ${limits.nesting} levels deep`);
  if (fields > limits.fields) throw new SourceError(token, `this type has more than ${limits.fields} fields in all`);
  extents.set(type, { depth: depth + 1, fields });
}
