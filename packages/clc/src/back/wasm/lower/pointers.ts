/** How pointers are held. The rest of lowering goes through this, and so is the same for checked and plain kernels. */
import { type NumericType, scalars, vectorOf } from '../../../ir/index.js';
import {
  type AccessSite,
  type CheckTables,
  FIRST_OBJECT,
  HEADER,
  type MemoryObject,
  type SubscriptSite,
  UNKNOWN_OBJECT,
} from '../abi.js';
import type { Builder } from '../flat/builder.js';
import type { ThreadContext } from '../flat/context.js';
import type { Value } from '../flat/nodes.js';
import { advance, binary, compare, constant, construct, convert, select, swizzle, uint } from '../flat/values.js';

export interface Pointers {
  readonly type: NumericType;
  /** A pointer to the start of an object. Without one, its accesses go unchecked. */
  to(address: Value, object?: MemoryObject): Value;
  offset(pointer: Value, index: Value, stride: number): Value;
  /** The address, for comparing. */
  addressOf(pointer: Value): Value;
  /** The address, which may later become a pointer again. */
  toInteger(pointer: Value): Value;
  fromInteger(address: Value): Value;
  /** The address at which to load or store. */
  access(pointer: Value, site: AccessSite): Value;
  /** The index to use in an array that is part of a larger object. */
  subscript(index: Value, site: SubscriptSite): Value;
}

const unchanged = (value: Value): Value => value;

/** A pointer is its address. */
export const plainPointers: Pointers = {
  type: scalars.uint,
  to: unchanged,
  offset: (pointer, index, stride) => advance(pointer, binary('*', convert(scalars.uint, index), uint(stride))),
  addressOf: unchanged,
  toInteger: unchanged,
  fromInteger: unchanged,
  access: unchanged,
  subscript: unchanged,
};

/**
 * For a launch that is given `null`. Such an argument is an address past all memory, so that an access through it traps
 * and cannot reach another buffer. As a number, and in a comparison, it is 0.
 */
export function nullablePointers(builder: Builder, context: ThreadContext): Pointers {
  const replace = (address: Value, from: Value, to: Value): Value => {
    const kept = builder.keep(address);
    return select(compare('==', kept, from), to, kept);
  };
  const toNumber = (pointer: Value) => replace(pointer, context.word(HEADER.nullAddress), uint(0));
  return {
    ...plainPointers,
    addressOf: toNumber,
    toInteger: toNumber,
    fromInteger: (address) => replace(address, uint(0), context.word(HEADER.nullAddress)),
  };
}

const { long } = scalars;

/**
 * A pointer is a `long2`: its distance in bytes from the start of its object, and that object's number above its
 * address. However far it strays, it is still known which object it was meant for.
 */
export class CheckedPointers implements Pointers {
  readonly type = vectorOf(long, 2);
  readonly #builder: Builder;
  readonly #tables: CheckTables;

  constructor(builder: Builder, tables: CheckTables) {
    this.#builder = builder;
    this.#tables = tables;
  }

  to(address: Value, object?: MemoryObject): Value {
    const id = object ? FIRST_OBJECT + this.#tables.objects.push(object) - 1 : UNKNOWN_OBJECT;
    const identity = binary('|', constant(long, BigInt(id) << 32n), convert(long, address));
    return construct([constant(long, 0), identity]);
  }

  offset(pointer: Value, index: Value, stride: number): Value {
    // Addresses wrap at 32 bits, so a huge `uint` is a step back.
    const bytes = binary('*', convert(long, convert(scalars.int, index)), constant(long, stride));
    return binary('+', pointer, construct([bytes, constant(long, 0)]));
  }

  addressOf(pointer: Value): Value {
    const { base, distance } = this.#open(pointer);
    return advance(base, convert(scalars.uint, distance));
  }

  toInteger(pointer: Value): Value {
    const kept = this.#builder.keep(pointer);
    const { object, base } = this.#open(kept);
    this.#builder.callHost('expose', object, base);
    return this.addressOf(kept);
  }

  fromInteger(address: Value): Value {
    const kept = this.#builder.keep(address);
    const identity = this.#builder.queryHost('identify', [kept], long);
    return construct([convert(long, binary('-', kept, convert(scalars.uint, identity))), identity]);
  }

  access(pointer: Value, site: AccessSite): Value {
    const { object, base, distance } = this.#open(pointer);
    const id = uint(this.#tables.accesses.push(site) - 1);
    return this.#builder.queryHost('access', [id, object, base, convert(scalars.double, distance)]);
  }

  subscript(index: Value, site: SubscriptSite): Value {
    return this.#builder.queryHost('subscript', [uint(this.#tables.subscripts.push(site) - 1), index]);
  }

  #open(pointer: Value): { object: Value; base: Value; distance: Value } {
    const kept = this.#builder.keep(pointer);
    const identity = swizzle(kept, [1]);
    return {
      object: convert(scalars.uint, binary('>>', identity, constant(long, 32))),
      base: convert(scalars.uint, identity),
      distance: swizzle(kept, [0]),
    };
  }
}
