/**
 * What is known of a pointer before the kernel runs.
 *
 * WGSL's pointers cannot be stored, cast or moved, so a pointer becomes a number. A *root* is a variable that pointers
 * can reach: a buffer, a table, local memory, or a private variable whose address is taken. A pointer with one root
 * counts from the start of it, and one that also never moves needs no number at all. Any other pointer is an address
 * in a made-up space where every root has a range of its own.
 */

import type { AddressSpace, Place, Type, Variable } from '../../../../ir/index.js';
import { isStep, stepOffset } from '../../../../transform/places.js';
import { widestAccess } from '../../abi.js';

export interface Pointer {
  /** Every root that it may point into. */
  readonly roots: readonly Variable[];
  readonly nullable: boolean;
  /** Its distance in bytes from the start of its root, if that is always the same. */
  readonly offset: number | undefined;
  /** Every step that moved it is a multiple of this many bytes; 0 if none did. */
  readonly unit: number;
  /** A power of two that is proven to divide the distance. */
  readonly align: number;
  /** It may point into a packed struct, so its type says nothing of its alignment. */
  readonly packed: boolean;
}

/** What is known before any value has been seen. Joining it with a pointer gives that pointer. */
export const unassigned: Pointer = {
  roots: [],
  nullable: false,
  offset: 0,
  unit: 0,
  align: widestAccess,
  packed: false,
};
export const nullPointer: Pointer = { ...unassigned, nullable: true };

export function pointerAt(root: Variable): Pointer {
  return { roots: [root], nullable: false, offset: 0, unit: 0, align: widestAccess, packed: false };
}

export function gcd(a: number, b: number): number {
  let divisor = a;
  for (let rest = b; rest !== 0; ) {
    const next = divisor % rest;
    divisor = rest;
    rest = next;
  }
  return divisor < 0 ? -divisor : divisor;
}

function moved(pointer: Pointer, offset: number | undefined, stride: number, multiple: number): Pointer {
  const { roots, nullable, packed } = pointer;
  return { roots, nullable, offset, unit: gcd(pointer.unit, stride), align: gcd(pointer.align, multiple), packed };
}

/** Moves a pointer by a known number of bytes. */
export function moveBy(pointer: Pointer, bytes: number): Pointer {
  const offset = pointer.offset === undefined ? undefined : pointer.offset + bytes;
  return moved(pointer, offset, bytes, bytes);
}

/** Moves a pointer by an unknown number of `stride`s, which is a multiple of `factor`. */
export function moveByUnknown(pointer: Pointer, stride: number, factor = 1): Pointer {
  return moved(pointer, undefined, stride, stride * factor);
}

/** Covers both. Gives `known` itself if that already covers `other`, which is how a fixed point is seen. */
export function join(known: Pointer, other: Pointer): Pointer {
  const nullable = known.nullable || other.nullable;
  if (other.roots.length === 0) return nullable === known.nullable ? known : { ...known, nullable };
  if (known.roots.length === 0) return nullable === other.nullable ? other : { ...other, nullable };
  const added = other.roots.filter((root) => !known.roots.includes(root));
  const joined: Pointer = {
    roots: added.length > 0 ? [...known.roots, ...added] : known.roots,
    nullable,
    offset: known.offset === other.offset ? known.offset : undefined,
    unit: gcd(known.unit, other.unit),
    align: Math.min(known.align, other.align),
    packed: known.packed || other.packed,
  };
  return (Object.keys(joined) as (keyof Pointer)[]).every((key) => joined[key] === known[key]) ? known : joined;
}

/** Whether its number is an address, rather than a count of `unit`s from the start of its root. */
export function isAbsolute(pointer: Pointer): boolean {
  return pointer.nullable || pointer.roots.length !== 1;
}

/** Whether it always has the same value, and so needs no number. */
export function isFixed(pointer: Pointer): boolean {
  return !isAbsolute(pointer) && pointer.offset !== undefined;
}

/** The space of a root that a generic pointer can reach. A buffer's variable is a constant one. */
export function spaceOfRoot({ space }: Variable): 'private' | 'local' | 'global' {
  return space === 'constant' ? 'global' : space;
}

export function mayBePrivate({ space }: { readonly space: AddressSpace }): boolean {
  return space === 'private' || space === 'generic';
}

export function holdsPointers(type: Type): boolean {
  if (type.kind === 'array') return holdsPointers(type.element);
  return type.kind === 'pointer' || (type.kind === 'struct' && type.fields.some((field) => holdsPointers(field.type)));
}

/** The alignment that C's rules give the place. */
export function declaredAlignment(place: Place): number {
  if (!isStep(place)) return Math.min(place.type.align, widestAccess);
  return gcd(declaredAlignment(place.base), place.kind === 'index' ? place.type.size : stepOffset(place));
}
