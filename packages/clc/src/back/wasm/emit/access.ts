/**
 * Loads and stores for a whole batch: as vectors where the items' addresses follow one another, and else item by item.
 */

import { elementOf, type NumericType, scalars } from '../../../ir/index.js';
import { range } from '../../../transform/nodes.js';
import { GUARD_BYTES } from '../abi.js';
import type { Operand } from '../encoder/function.js';
import type { Value } from '../flat/nodes.js';
import { splitConstant } from '../flat/values.js';
import { comparePacks } from './arithmetic.js';
import type { Emitter } from './emitter.js';
import type { Address } from './memory.js';
import { apply, constantPack, type Pack, partTypes, pickLanes } from './packs.js';
import { type ItemValues, runSerially } from './serial.js';

/** The largest constant that is split off an address, and the most that the items of a batch add to it. */
const MAX_OFFSET = GUARD_BYTES / 2;

export function splitAddress(address: Value): [rest: Value, offset: number] {
  const [rest, offset] = splitConstant(address);
  return rest && offset >= 0 && offset <= MAX_OFFSET ? [rest, offset] : [address, 0];
}

/** The items' addresses. */
export interface Addresses {
  readonly bases: ItemValues;
  readonly offset: number;
}

/** Whether the addresses are so close that all can be read if one can. */
function areNear({ lanes }: Emitter, bases: ItemValues): boolean {
  return 'first' in bases && bases.stride >= 0 && bases.stride * lanes.width <= MAX_OFFSET;
}

function addressOf(emitter: Emitter, { bases, offset }: Addresses, item: number): Address {
  const { w } = emitter;
  if ('wide' in bases) return { base: pickLanes(w, bases.wide, [item]).parts[0], offset };
  const { first, stride } = bases;
  if (areNear(emitter, bases)) return { base: first.parts[0], offset: offset + item * stride };
  return { base: apply(w, 'add', first, constantPack(scalars.uint, 1, Math.imul(item, stride))).parts[0], offset };
}

/**
 * Whether the items' addresses follow one another: the answer, or else code that tests it. An index that is clamped or
 * put together from parts has no known stride, but is still consecutive in most batches.
 */
function areConsecutive({ w, lanes }: Emitter, bases: ItemValues, type: NumericType): boolean | Operand {
  if (type.kind === 'vector') return false;
  if ('first' in bases) return bases.stride === type.size;
  return lanes.all(comparePacks(w, '==', bases.wide, lanes.progression(pickLanes(w, bases.wide, [0]), type.size)));
}

/** Loads item by item. Idle items, whose addresses may be anything, read from the unused memory at the bottom. */
function gather(emitter: Emitter, type: NumericType, { bases, offset }: Addresses): Pack {
  const { w, lanes, memory } = emitter;
  const inLanes = () => ('wide' in bases ? bases.wide : lanes.progression(bases.first, bases.stride));
  const safe = lanes.full || areNear(emitter, bases) ? bases : { wide: apply(w, 'and', inLanes(), lanes.mask) };
  const addresses = range(lanes.width).map((item) => addressOf(emitter, { bases: safe, offset }, item));
  if (type.kind === 'scalar') return memory.gather(type, addresses);
  return lanes.join(addresses.map((address) => memory.load(type.element, type.lanes, address)));
}

export function loadWide(emitter: Emitter, type: NumericType, addresses: Addresses): Pack {
  const { w, lanes, memory } = emitter;
  const element = elementOf(type);
  const consecutive = areConsecutive(emitter, addresses.bases, type);
  const together = () => memory.load(element, lanes.width, addressOf(emitter, addresses, 0));
  const apart = () => gather(emitter, type, addresses);
  if (typeof consecutive === 'boolean') return consecutive ? together() : apart();
  const parts = partTypes(element, lanes.width).map((partType) => w.temporary(partType));
  const intoParts = (load: () => Pack) => () => w.scope(() => w.assign(parts, load().parts));
  w.if(consecutive, intoParts(together), intoParts(apart));
  return { element, lanes: lanes.width, parts };
}

function scatter(emitter: Emitter, addresses: Addresses, wide: Pack): void {
  const { lanes, memory } = emitter;
  if (lanes.full) {
    for (const [item, single] of lanes.split(wide).entries()) memory.store(single, addressOf(emitter, addresses, item));
    return;
  }
  runSerially(emitter, [addresses.bases, { wide }], undefined, ([base, single]) => {
    memory.store(single, { base: base.parts[0], offset: addresses.offset });
    return undefined;
  });
}

/** The memory of idle items is not touched, not even to write back what it holds: another thread may be using it. */
export function storeWide(emitter: Emitter, type: NumericType, addresses: Addresses, wide: Pack): void {
  const { w, lanes, memory } = emitter;
  const together = () => memory.store(wide, addressOf(emitter, addresses, 0));
  const apart = () => scatter(emitter, addresses, wide);
  let isWhole = areConsecutive(emitter, addresses.bases, type);
  if (isWhole !== false && !lanes.full) {
    const allRun = lanes.all(lanes.mask);
    isWhole = isWhole === true ? allRun : w.compute('i32', 'i32.and', [isWhole, allRun]);
  }
  if (typeof isWhole !== 'boolean') w.if(isWhole, together, apart);
  else if (isWhole) together();
  else apart();
}
