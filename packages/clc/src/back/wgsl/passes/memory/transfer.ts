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
import { assign, construct, declare, generated, range, temporary, uint } from '../../../../transform/nodes.js';
import { gcd } from '../pointers/pointer.js';
import { type Address, inUnits, plusBytes, positionIn } from './address.js';
import type { Memory } from './layout.js';

/** A spot in a memory, with what is known to divide its address. */
export interface Spot {
  readonly memory: Memory;
  readonly address: Address;
  readonly align: number;
}

export function advance(spot: Spot, bytes: number): Spot {
  return { memory: spot.memory, address: plusBytes(spot.address, bytes), align: gcd(spot.align, bytes) };
}

function cellAt({ memory, address }: Spot): Place {
  const whole = variablePlace(memory.variable);
  return whole.type.kind === 'array' ? indexPlace(whole, inUnits(address, memory.cell.size), generated) : whole;
}

/** The 32 bits that hold the spot's first byte. */
export function wordAt(spot: Spot): Place {
  const { cell } = spot.memory;
  if (cell.kind === 'scalar') return cellAt(spot);
  const lane = positionIn(spot.address, spot.align, cell.size, 4);
  return lane.kind === 'constant'
    ? lanePlace(cellAt(spot), Number(lane.value))
    : indexPlace(cellAt(spot), lane, generated);
}

/** The cells that a value covers, or its words if it does not fill whole cells. */
function blocksAt(spot: Spot, size: number): Place[] {
  const { cell } = spot.memory;
  const whole = gcd(spot.align, size) >= cell.size;
  const step = whole ? cell.size : 4;
  return range(size / step).map((i) => (whole ? cellAt : wordAt)(advance(spot, i * step)));
}

function fillsWords(spot: Spot, type: NumericType): boolean {
  return gcd(spot.align, type.size) >= 4;
}

/** Whether the value is one cell or word, so that its address is needed once or twice, and a function is no gain. */
export function isOneAccess(spot: Spot, type: NumericType): boolean {
  return (
    fillsWords(spot, type) && (type.size === 4 || (type.size === spot.memory.cell.size && spot.align >= type.size))
  );
}

/** Three lanes are moved as four. */
function padded(type: NumericType): NumericType {
  return lanesOf(type) === 3 ? vectorOf(elementOf(type), 4) : type;
}

function bitPosition({ address, align }: Spot): Expression {
  return binary('*', positionIn(address, align, 4, 1), uint(8));
}

function isCell({ memory, align }: Spot, type: NumericType): boolean {
  return type === memory.cell && align >= type.size;
}

export function loadNumber(spot: Spot, type: NumericType): Expression {
  if (isCell(spot, type)) return load(cellAt(spot));
  if (fillsWords(spot, type)) {
    const words = vectorOf(elementOf(spot.memory.cell), type.size / 4);
    const value = bitcast(padded(type), construct(words, blocksAt(spot, type.size).map(load)));
    return value.type === type ? value : swizzle(value, range(3));
  }
  if (type.kind === 'vector') {
    const lanes = range(type.lanes).map((lane) => loadNumber(advance(spot, lane * type.element.size), type.element));
    return construct(type, lanes);
  }
  if (spot.align < type.size) return bitcast(type, loadNumber(spot, vectorOf(scalars.uchar, type.size)));
  const bits = binary('>>', bitcast(scalars.uint, load(wordAt(spot))), bitPosition(spot));
  return type === scalars.bool ? compare('!=', binary('&', bits, uint(0xff)), uint(0)) : convert(type, bits);
}

/** Unless the store `isOneAccess`, neither the address nor the value may read the memory. */
export function storeNumber(spot: Spot, value: Expression): Block {
  const type = value.type as NumericType;
  if (isCell(spot, type)) return [assign(cellAt(spot), value)];
  if (fillsWords(spot, type)) return storeWords(spot, value);
  if (type.kind === 'vector') {
    return range(type.lanes).flatMap((lane) =>
      storeNumber(advance(spot, lane * type.element.size), swizzle(value, [lane])),
    );
  }
  if (spot.align < type.size) return storeNumber(spot, bitcast(vectorOf(scalars.uchar, type.size), value));
  return storePartOfWord(spot, value, type);
}

function storeWords(spot: Spot, value: Expression): Block {
  const type = value.type as NumericType;
  const whole = lanesOf(type) === 3 ? construct(padded(type), [value, zero(elementOf(type))]) : value;
  const words = bitcast(vectorOf(elementOf(spot.memory.cell), type.size / 4), whole);
  const blocks = blocksAt(spot, type.size);
  if (blocks.length === 1) return [assign(blocks[0], words)];
  const held = temporary('words', words.type);
  const lanes = lanesOf(blocks[0].type);
  return [
    declare(held, words),
    ...blocks.map((block, i) => assign(block, swizzle(read(held), range(lanes, i * lanes)))),
  ];
}

function storePartOfWord(spot: Spot, value: Expression, type: ScalarType): Block {
  const place = wordAt(spot);
  const shift = temporary('shift', scalars.uint);
  const bits = temporary('bits', scalars.uint);
  const unsigned = convert(scalars.uint, convert(integerOf(type.size, 'unsigned'), value));
  const others = unary('~', binary('<<', uint(2 ** (type.size * 8) - 1), read(shift)));
  const setUp = [declare(shift, bitPosition(spot)), declare(bits, binary('<<', unsigned, read(shift)))];
  if (!spot.memory.atomic) return [...setUp, assign(place, binary('|', binary('&', load(place), others), read(bits)))];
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
