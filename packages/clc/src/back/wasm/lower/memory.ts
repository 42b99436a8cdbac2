/** Loads, stores and copies of any type, at plain addresses. */
import { integerOf, isNumeric, type NumericType, type PointerType, scalars, type Type } from '../../../ir/index.js';
import type { Builder } from '../flat/builder.js';
import type { Value } from '../flat/nodes.js';
import { advance, compare, constant, convert, load, uint } from '../flat/values.js';
import type { Scope } from './scope.js';

/** An object with more parts than this is copied by a loop, and so stays in memory. */
const MAX_LEAVES = 64;

interface Leaf {
  readonly type: NumericType;
  readonly offset: number;
}

function storedType(type: NumericType | PointerType): NumericType {
  if (type.kind === 'pointer') return scalars.uint;
  return type === scalars.bool ? scalars.uchar : type;
}

export function loadValue(scope: Scope, type: NumericType | PointerType, address: Value): Value {
  const stored = load(storedType(type), address);
  if (type.kind === 'pointer') return scope.pointers.fromInteger(stored);
  return type === scalars.bool ? compare('!=', stored, constant(stored.type, 0)) : stored;
}

export function storeValue(scope: Scope, type: NumericType | PointerType, address: Value, value: Value): void {
  const stored = type.kind === 'pointer' ? scope.pointers.toInteger(value) : convert(storedType(type), value);
  scope.builder.store(address, stored);
}

/** The numbers that make up a type, unless they are too many or overlap. */
function leavesOf(type: Type): Leaf[] | undefined {
  if (isNumeric(type) || type.kind === 'pointer') return [{ type: storedType(type), offset: 0 }];
  if (type.kind === 'void' || (type.kind === 'array' ? type.length > MAX_LEAVES : type.union)) return undefined;
  const members =
    type.kind === 'struct'
      ? type.fields
      : Array.from({ length: type.length }, (_, index) => ({ type: type.element, offset: index * type.element.size }));
  const leaves: Leaf[] = [];
  for (const member of members) {
    const inner = leavesOf(member.type);
    if (!inner || leaves.length + inner.length > MAX_LEAVES) return undefined;
    leaves.push(...inner.map((leaf) => ({ type: leaf.type, offset: member.offset + leaf.offset })));
  }
  return leaves;
}

/** Covers an object with numbers. */
function forEachPiece(builder: Builder, type: Type, visit: (piece: NumericType, offset: Value) => void): void {
  const leaves = leavesOf(type);
  const unit = integerOf(Math.min(type.align, 8), 'unsigned');
  if (leaves) {
    for (const leaf of leaves) visit(leaf.type, uint(leaf.offset));
  } else if (type.size <= 4 * unit.size) {
    for (let offset = 0; offset < type.size; offset += unit.size) visit(unit, uint(offset));
  } else {
    builder.count(uint(type.size), unit.size, (offset) => visit(unit, offset));
  }
}

export function copyObject(builder: Builder, type: Type, target: Value, source: Value): void {
  const [to, from] = [builder.keep(target), builder.keep(source)];
  forEachPiece(builder, type, (piece, offset) =>
    builder.store(advance(to, offset), load(piece, advance(from, offset))),
  );
}

export function zeroObject(builder: Builder, type: Type, target: Value): void {
  const to = builder.keep(target);
  forEachPiece(builder, type, (piece, offset) => builder.store(advance(to, offset), constant(piece, 0)));
}
