import { HEADER, type MemoryObject, pointerArgumentOffset } from '@kernelport/clc/internal/wasm-abi';
import type { Size3 } from '@kernelport/core';

function coordinatesOf(index: number, [columns, rows]: Size3): Size3 {
  return [index % columns, Math.floor(index / columns) % rows, Math.floor(index / columns / rows)];
}

/** Reads a thread's context: the launch's sizes and arguments, and the running group and item. */
export class ContextReader {
  readonly address: number;
  readonly #view: DataView;
  readonly #littleEndian: boolean;

  constructor(bytes: Uint8Array, address: number, littleEndian: boolean) {
    this.address = address;
    this.#view = new DataView(bytes.buffer, address);
    this.#littleEndian = littleEndian;
  }

  word(offset: number): number {
    return this.#view.getUint32(offset, this.#littleEndian);
  }

  triple(offset: number): Size3 {
    return [this.word(offset), this.word(offset + 4), this.word(offset + 8)];
  }

  argumentAddress(parameter: number): number {
    return this.word(pointerArgumentOffset(parameter));
  }

  sizeOf({ extent }: MemoryObject): number {
    return 'bytes' in extent ? extent.bytes : this.argumentBytes(extent.parameter);
  }

  argumentBytes(parameter: number): number {
    return this.word(pointerArgumentOffset(parameter) + 4);
  }

  /** The running group's place among all. */
  groupIndex(): number {
    const [[x, y, z], [columns, rows]] = [this.triple(HEADER.groupId), this.triple(HEADER.groupCount)];
    return x + columns * (y + rows * z);
  }

  /** The ids of an item, from its place in its group and that group's among all. */
  idsOf(item: number, group = this.groupIndex()): { globalId: Size3; localId: Size3; groupId: Size3 } {
    const [size, count, offset] = [HEADER.localSize, HEADER.groupCount, HEADER.globalOffset].map((at) =>
      this.triple(at),
    );
    const [localId, groupId] = [coordinatesOf(item, size), coordinatesOf(group, count)];
    const global = (dimension: number) => offset[dimension] + groupId[dimension] * size[dimension] + localId[dimension];
    return { globalId: [global(0), global(1), global(2)], localId, groupId };
  }
}
