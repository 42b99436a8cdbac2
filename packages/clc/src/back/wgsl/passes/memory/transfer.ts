/** Moves one scalar or vector between a value and the cells of a memory. Addresses here count within the memory. */

import {
  binary,
  bitcast,
  compare,
  convert,
  indexPlace,
  lanePlace,
  load,
  read,
  swizzle,
  unary,
  variablePlace,
  zero,
} from '../../../../ir/build.js';
import {
  type AtomicOperation,
  type Block,
  type Expression,
  elementOf,
  integerOf,
  lanesOf,
  type NumericType,
  type Place,
  type ScalarType,
  type Statement,
  scalars,
  vectorOf,
} from '../../../../ir/index.js';
import {
  assign,
  call,
  construct,
  declare,
  generated,
  native,
  range,
  temporary,
  uint,
} from '../../../../transform/nodes.js';
import { gcd } from '../pointers/pointer.js';
import { type Address, inUnits, plusBytes, positionIn } from './address.js';
import type { Memory } from './layout.js';

/** A position in a memory, with what is known to divide its address. */
export interface MemoryPosition {
  readonly memory: Memory;
  readonly address: Address;
  readonly align: number;
}

export function advance(position: MemoryPosition, bytes: number): MemoryPosition {
  return { memory: position.memory, address: plusBytes(position.address, bytes), align: gcd(position.align, bytes) };
}

function cellAt({ memory, address }: MemoryPosition): Place {
  const whole = variablePlace(memory.variable);
  if (whole.type.kind !== 'array') return whole;
  const { cell, window } = memory;
  const index = inUnits(address, cell.size);
  if (!window) return indexPlace(whole, index, generated);
  const inside = call(native('clamp', scalars.uint), [convert(scalars.uint, index), window.first, window.last]);
  return indexPlace(whole, inside, generated);
}

/** The 32 bits that hold the position's first byte. */
export function wordAt(position: MemoryPosition): Place {
  const { cell } = position.memory;
  if (cell.kind === 'scalar') return cellAt(position);
  const lane = positionIn(position.address, position.align, cell.size, 4);
  return lane.kind === 'constant'
    ? lanePlace(cellAt(position), Number(lane.value))
    : indexPlace(cellAt(position), lane, generated);
}

/** The cells that a value covers, or its words if it does not fill whole cells. */
function blocksAt(position: MemoryPosition, size: number): Place[] {
  const { cell } = position.memory;
  const whole = gcd(position.align, size) >= cell.size;
  const step = whole ? cell.size : 4;
  return range(size / step).map((i) => (whole ? cellAt : wordAt)(advance(position, i * step)));
}

function fillsWords(position: MemoryPosition, type: NumericType): boolean {
  return position.memory.cell !== scalars.half && gcd(position.align, type.size) >= 4;
}

/** Whether the value is one cell or word. Such an access is written in place, and not as a function. */
export function isOneAccess(position: MemoryPosition, type: NumericType): boolean {
  return (
    fillsWords(position, type) &&
    (type.size === 4 || (type.size === position.memory.cell.size && position.align >= type.size))
  );
}

/** Three lanes are moved as four. */
function padded(type: NumericType): NumericType {
  return lanesOf(type) === 3 ? vectorOf(elementOf(type), 4) : type;
}

function bitPosition({ address, align }: MemoryPosition): Expression {
  return binary('*', positionIn(address, align, 4, 1), uint(8));
}

function isCell({ memory, align }: MemoryPosition, type: NumericType): boolean {
  return type === memory.cell && align >= type.size;
}

export function loadNumber(position: MemoryPosition, type: NumericType): Expression {
  if (isCell(position, type)) return load(cellAt(position));
  if (fillsWords(position, type)) {
    const words = vectorOf(elementOf(position.memory.cell), type.size / 4);
    const value = bitcast(padded(type), construct(words, blocksAt(position, type.size).map(load)));
    return value.type === type ? value : swizzle(value, range(3));
  }
  if (type.kind === 'vector') {
    const lanes = range(type.lanes).map((lane) =>
      loadNumber(advance(position, lane * type.element.size), type.element),
    );
    return construct(type, lanes);
  }
  if (position.memory.cell === scalars.half) return bitcast(type, load(cellAt(position)));
  if (type === scalars.half) return bitcast(type, loadNumber(position, scalars.ushort));
  if (position.align < type.size) return bitcast(type, loadNumber(position, vectorOf(scalars.uchar, type.size)));
  const bits = binary('>>', bitcast(scalars.uint, load(wordAt(position))), bitPosition(position));
  return type === scalars.bool ? compare('!=', binary('&', bits, uint(0xff)), uint(0)) : convert(type, bits);
}

/** A store of several accesses evaluates its address and value repeatedly, so neither may then read this memory. */
export function storeNumber(position: MemoryPosition, value: Expression): Block {
  const type = value.type as NumericType;
  if (isCell(position, type)) return [assign(cellAt(position), value)];
  if (fillsWords(position, type)) return storeWords(position, value);
  if (type.kind === 'vector') {
    return range(type.lanes).flatMap((lane) =>
      storeNumber(advance(position, lane * type.element.size), swizzle(value, [lane])),
    );
  }
  if (position.memory.cell === scalars.half) return [assign(cellAt(position), bitcast(scalars.half, value))];
  if (type === scalars.half) return storeNumber(position, bitcast(scalars.ushort, value));
  if (position.align < type.size) return storeNumber(position, bitcast(vectorOf(scalars.uchar, type.size), value));
  return storePartOfWord(position, value, type);
}

function storeWords(position: MemoryPosition, value: Expression): Block {
  const type = value.type as NumericType;
  const whole = lanesOf(type) === 3 ? construct(padded(type), [value, zero(elementOf(type))]) : value;
  const words = bitcast(vectorOf(elementOf(position.memory.cell), type.size / 4), whole);
  const blocks = blocksAt(position, type.size);
  if (blocks.length === 1) return [assign(blocks[0], words)];
  const held = temporary('words', words.type);
  const lanes = lanesOf(blocks[0].type);
  return [
    declare(held, words),
    ...blocks.map((block, i) => assign(block, swizzle(read(held), range(lanes, i * lanes)))),
  ];
}

function storePartOfWord(position: MemoryPosition, value: Expression, type: ScalarType): Block {
  const place = wordAt(position);
  const shift = temporary('shift', scalars.uint);
  const bits = temporary('bits', scalars.uint);
  const unsigned = convert(scalars.uint, convert(integerOf(type.size, 'unsigned'), value));
  const others = unary('~', binary('<<', uint(2 ** (type.size * 8) - 1), read(shift)));
  const setUp = [declare(shift, bitPosition(position)), declare(bits, binary('<<', unsigned, read(shift)))];
  if (!position.memory.atomic)
    return [...setUp, assign(place, binary('|', binary('&', load(place), others), read(bits)))];
  // Neighbours may be storing to the same word. Only the bits that must become 0 are cleared, so that storing the value
  // that is already there never shows a reader anything else.
  const update = (operation: AtomicOperation, operand: Expression): Statement => ({
    kind: 'atomic',
    operation,
    place,
    value: operand,
    location: generated,
  });
  return [...setUp, update('and', binary('|', others, read(bits))), update('or', read(bits))];
}
