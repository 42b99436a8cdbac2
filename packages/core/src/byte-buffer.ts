import { checkCount } from './checks.js';
import type { DataType, Layout, LayoutRules } from './contract/data-type.js';
import type { ByteOrder } from './contract/device.js';
import { describe, listOf } from './describe.js';
import { ArgumentError, LimitError } from './errors.js';
import { bytesFor } from './layout/arrays.js';
import { countElements, packAll, packOne } from './layout/pack.js';
import { alignUp, definitionOf } from './layout/rules.js';
import { inOrder } from './layout/swap.js';
import { arrayOf, type TypeLike, typeOf } from './layout/types.js';
import type { Value } from './layout/values.js';

/** Options of `createByteBuffer`. */
export interface ByteBufferOptions<Rules extends Layout = LayoutRules> {
  /** The kernel language's rules, for types given by name. `opencl-c` by default. */
  readonly layout?: Rules;
}

const MAX_BYTES = 2 ** 32 - 1;

/** An append-only writer of data for kernels, which keeps its bytes in each byte order of a context. */
export class ByteBuffer<Rules extends Layout = LayoutRules> {
  /** The byte orders that it writes. */
  readonly byteOrders: readonly ByteOrder[];
  readonly layout: Rules;
  /** A growing array for each byte order. */
  #arrays: Uint8Array<ArrayBuffer>[];
  #byteLength = 0;

  /** @internal */
  constructor(byteOrders: readonly ByteOrder[], layout: Rules) {
    definitionOf(layout);
    this.byteOrders = byteOrders;
    this.layout = layout;
    this.#arrays = byteOrders.map(() => new Uint8Array(256));
  }

  get byteLength(): number {
    return this.#byteLength;
  }

  /** Pads to the type's alignment, appends a scalar, vector, matrix or struct, and gives its offset in bytes. */
  append(type: TypeLike, value: Value): number {
    const laidOut = typeOf(type, this.layout);
    return this.#add(laidOut.alignment, (order) =>
      packOne(laidOut, value, order, 'The value').subarray(0, laidOut.size),
    );
  }

  /** Appends elements, from a list of values or a typed array of their components, and gives the offset of the first. */
  appendArray(type: TypeLike, values: readonly Value[] | ArrayBufferView): number {
    const element = this.#asElement(typeOf(type, this.layout));
    if (Array.isArray(values)) return this.#add(element.alignment, (order) => packAll(element, values, order));
    const bytes = bytesFor(element, values, 'The values');
    countElements(bytes.length, element);
    return this.#add(element.alignment, (order) => inOrder(bytes, element, order));
  }

  /** Pads with zeros to a multiple of `alignment`, and gives the new length. */
  align(alignment: number): number {
    return this.#add(checkCount(alignment, 'The alignment', 1), () => new Uint8Array());
  }

  /** A copy of what has been written, in one of its byte orders: by default the first. */
  getBytes(byteOrder: ByteOrder = this.byteOrders[0]): Uint8Array<ArrayBuffer> {
    const array = this.#arrays[this.byteOrders.indexOf(byteOrder)];
    if (array) return array.slice(0, this.#byteLength);
    throw new ArgumentError(`The context's byte orders are ${listOf(this.byteOrders)}; got ${describe(byteOrder)}`);
  }

  /** The type with the alignment, and so the stride, that it has inside an array. */
  #asElement(type: DataType): DataType {
    return { ...type, alignment: arrayOf(type, 1, this.layout).alignment };
  }

  #add(alignment: number, encode: (order: ByteOrder) => Uint8Array): number {
    // Encoded first, so that a value which does not fit leaves nothing behind.
    const parts = this.byteOrders.map(encode);
    const offset = alignUp(this.#byteLength, alignment);
    const end = offset + parts[0].length;
    if (end > MAX_BYTES)
      throw new LimitError(`A byte buffer holds at most ${MAX_BYTES} bytes; this one would need ${end}`);
    this.#arrays = this.#arrays.map((array, i) => {
      const roomy = end <= array.length ? array : new Uint8Array(Math.min(Math.max(end, array.length * 2), MAX_BYTES));
      if (roomy !== array) roomy.set(array);
      roomy.set(parts[i], offset);
      return roomy;
    });
    this.#byteLength = end;
    return offset;
  }
}
