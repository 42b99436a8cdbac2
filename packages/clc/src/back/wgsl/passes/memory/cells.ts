/**
 * Chooses the element type of the WGSL array that stands for some memory: its *cell*.
 *
 * Memory that is only ever `float4` gets `vec4f` cells, and its accesses are what one would write by hand. Mixed types
 * share `u32` cells. A store to part of a WGSL vector may rewrite all of it, so cells are no wider than any store.
 * WGSL's only type of less than a word is `f16`; without it, a store to part of a word takes atomics.
 */
import {
  elementOf,
  integerOf,
  isNumeric,
  type NumericType,
  rootOf,
  type ScalarType,
  scalars,
  type Type,
  vectorOf,
} from '../../../../ir/index.js';
import type { Access } from '../pointers/instance.js';
import { gcd } from '../pointers/pointer.js';
import { valueType } from './value-types.js';

export interface AlignedAccess extends Pick<Access, 'place' | 'kind'> {
  readonly align: number;
}

export interface Cells {
  readonly type: NumericType;
  readonly atomic: boolean;
}

/** A scalar or vector that an access touches. */
interface Piece {
  readonly element: ScalarType;
  /** The widest aligned block that it is made of. */
  readonly width: number;
  readonly access: AlignedAccess;
}

function collectPieces(type: Type, align: number, access: AlignedAccess, pieces: Piece[]): void {
  if (isNumeric(type)) {
    pieces.push({ element: elementOf(type), width: gcd(align, type.size), access });
  } else if (type.kind === 'array') {
    collectPieces(type.element, gcd(align, type.element.size), access, pieces);
  } else if (type.kind === 'struct') {
    for (const field of type.fields) collectPieces(field.type, gcd(align, field.offset), access, pieces);
  }
}

function commonElement(pieces: readonly Piece[]): ScalarType {
  const first = pieces[0]?.element;
  const uniform = pieces.every(({ element, width }) => element === first && element.size === 4 && width >= 4);
  return uniform && first ? first : scalars.uint;
}

export function isVolatile({ place }: AlignedAccess): boolean {
  const start = rootOf(place);
  return start.kind === 'deref' && start.volatile;
}

/** `min` and `max` are the only atomics whose sign matters. */
function atomicElement(pieces: readonly Piece[]): ScalarType {
  const ordered = pieces.find(({ access }) => access.kind === 'min' || access.kind === 'max');
  const narrow = pieces.some(({ width }) => width < 4);
  const signed = !narrow && (ordered?.element ?? commonElement(pieces)).family === 'signed';
  return integerOf(4, signed ? 'signed' : 'unsigned');
}

/** `shared` memory is seen by other work-items; in `fenced` memory they may look between barriers. */
export function chooseCells(
  accesses: readonly AlignedAccess[],
  shared: boolean,
  fenced: boolean,
  hasHalfCells?: () => boolean,
): Cells {
  const pieces: Piece[] = [];
  for (const access of accesses) collectPieces(valueType(access.place.type), access.align, access, pieces);
  const writes = pieces.filter(({ access }) => access.kind !== 'load');
  const synchronizes = fenced || accesses.some(isVolatile) || writes.some(({ access }) => access.kind !== 'store');
  if (shared && writes.length > 0 && (synchronizes || writes.some(({ width }) => width < 4))) {
    const areHalves = !synchronizes && pieces.every(({ element, width }) => element.size === 2 && width >= 2);
    if (areHalves && hasHalfCells?.()) return { type: scalars.half, atomic: false };
    return { type: atomicElement(pieces), atomic: true };
  }
  let width = pieces.reduce((widest, piece) => Math.max(widest, piece.width), 4);
  for (const { access, width: stored } of writes) {
    // In OpenCL too, a store to a lane is a store to its vector.
    const { place } = access;
    const vectorWidth = place.kind === 'lane' && stored >= 4 ? place.base.type.size : 0;
    width = Math.min(width, Math.max(stored, vectorWidth, 4));
  }
  return { type: vectorOf(commonElement(pieces), width / 4), atomic: false };
}
