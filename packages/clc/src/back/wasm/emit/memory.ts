/** Moves packs to and from consecutive memory. WebAssembly is little-endian, so a big-endian device swaps here. */
import type { ByteOrder } from '@kernelport/core/plugin';
import type { ScalarType } from '../../../ir/index.js';
import { range } from '../../../transform/nodes.js';
import { type FunctionWriter, memoryArgument, type Operand } from '../encoder/function.js';
import { signOf } from './conversions.js';
import {
  concatenate,
  lanesPerPart,
  numberType,
  type Pack,
  partTypes,
  pickLanes,
  scalarPack,
  shuffle,
} from './packs.js';

/** An address, with the constant part that an instruction adds for free. */
export interface Address {
  readonly base: Operand;
  readonly offset: number;
}

export class Memory {
  readonly #w: FunctionWriter;
  readonly bigEndian: boolean;

  constructor(w: FunctionWriter, byteOrder: ByteOrder) {
    this.#w = w;
    this.bigEndian = byteOrder === 'big';
  }

  /** It may read up to the end of the last part. */
  load(element: ScalarType, lanes: number, { base, offset }: Address): Pack {
    if (lanes === 1 && this.#swaps(element)) return pickLanes(this.#w, this.load(element, 2, { base, offset }), [0]);
    if (lanes === 1) {
      const type = numberType(element);
      const name = element.size < 4 ? `load${8 * element.size}${signOf(element)}` : 'load';
      return scalarPack(element, this.#w.compute(type, `${type}.${name}`, [base], memoryArgument(offset)));
    }
    const partBytes = lanesPerPart(element) * element.size;
    const parts = partTypes(element, lanes).map((_, index) =>
      this.#loadPart(element, base, offset + index * partBytes),
    );
    return { element, lanes, parts };
  }

  /** One number, in every lane. */
  loadRepeated(element: ScalarType, lanes: number, address: Address): Pack {
    if (!this.#loadsLanes(element)) return pickLanes(this.#w, this.load(element, 1, address), Array(lanes).fill(0));
    const part = this.#w.compute(
      'v128',
      `v128.load${8 * element.size}_splat`,
      [address.base],
      memoryArgument(address.offset),
    );
    return { element, lanes, parts: partTypes(element, lanes).map(() => part) };
  }

  /** A lane from each address. */
  gather(element: ScalarType, addresses: readonly Address[]): Pack {
    const w = this.#w;
    if (!this.#loadsLanes(element))
      return concatenate(
        w,
        addresses.map((address) => this.load(element, 1, address)),
      );
    const count = lanesPerPart(element);
    const bits = 8 * element.size;
    const parts = range(addresses.length / count).map((index) => {
      const [first, ...rest] = addresses.slice(index * count, (index + 1) * count);
      return rest.reduce(
        (part, { base, offset }, lane) =>
          w.compute('v128', `v128.load${bits}_lane`, [base, part], [...memoryArgument(offset), lane + 1]),
        w.compute('v128', `v128.load${bits}_zero`, [first.base], memoryArgument(first.offset)),
      );
    });
    return { element, lanes: addresses.length, parts };
  }

  store(pack: Pack, { base, offset }: Address): void {
    const { element, lanes } = pack;
    if (lanes === 1 && !this.#swaps(element)) {
      const name = element.size < 4 ? `store${8 * element.size}` : 'store';
      this.#w.instruction(`${numberType(element)}.${name}`, [base, pack.parts[0]], memoryArgument(offset));
      return;
    }
    const count = lanesPerPart(element);
    const { parts } = lanes === 1 ? pickLanes(this.#w, pack, [0, 0]) : pack;
    parts.forEach((part, index) => {
      const bytes = Math.min(count, lanes - index * count) * element.size;
      this.#storeBytes(this.#asStored(element, part), bytes, base, offset + index * count * element.size);
    });
  }

  /** Turns a number as the processor holds it into one as memory does, or back. */
  swap(scalar: Pack): Pack {
    const { element } = scalar;
    if (!this.#swaps(element)) return scalar;
    const [part] = pickLanes(this.#w, scalar, [0, 0]).parts;
    return pickLanes(this.#w, { element, lanes: 2, parts: [this.#asStored(element, part)] }, [0]);
  }

  #swaps(element: ScalarType): boolean {
    return this.bigEndian && element.size > 1;
  }

  #loadsLanes(element: ScalarType): boolean {
    return element.size >= 4 && !this.bigEndian;
  }

  /** Takes `size` bytes from each lane of `laneBytes`, in the device's order, and puts them side by side. */
  #arrange(part: Operand, size: number, laneBytes: number): Operand {
    const bytes = range(16).map((byte) => {
      const within = this.bigEndian ? size - 1 - (byte % size) : byte % size;
      return (Math.floor(byte / size) * laneBytes + within) % 16;
    });
    return bytes.every((byte, index) => byte === index) ? part : shuffle(this.#w, part, part, bytes, 1);
  }

  #asStored(element: ScalarType, part: Operand): Operand {
    return this.#arrange(part, element.size, Math.max(element.size, 4));
  }

  #loadPart(element: ScalarType, base: Operand, offset: number): Operand {
    const w = this.#w;
    const { size } = element;
    const name = size < 4 ? `load${32 * size}_zero` : 'load';
    let part = this.#arrange(w.compute('v128', `v128.${name}`, [base], memoryArgument(offset)), size, size);
    if (size === 1) part = w.compute('v128', `i16x8.extend_low_i8x16${signOf(element)}`, [part]);
    return size < 4 ? w.compute('v128', `i32x4.extend_low_i16x8${signOf(element)}`, [part]) : part;
  }

  #storeBytes(part: Operand, count: number, base: Operand, offset: number): void {
    if (count === 16) {
      this.#w.instruction('v128.store', [base, part], memoryArgument(offset));
      return;
    }
    let done = 0;
    for (const size of [8, 4, 2, 1].filter((power) => count & power)) {
      this.#w.instruction(`v128.store${8 * size}_lane`, [base, part], [...memoryArgument(offset + done), done / size]);
      done += size;
    }
  }
}
