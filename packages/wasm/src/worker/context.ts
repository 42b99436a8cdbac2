import { HEADER, pointerArgumentOffset } from '@kernelport/clc/internal/wasm-abi';
import type { Size3 } from '@kernelport/core';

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

  argumentBytes(parameter: number): number {
    return this.word(pointerArgumentOffset(parameter) + 4);
  }

  /** The running group's place among all. */
  groupIndex(): number {
    const [[x, y, z], [columns, rows]] = [this.triple(HEADER.groupId), this.triple(HEADER.groupCount)];
    return x + columns * (y + rows * z);
  }

  /** The ids of an item of the running group, from its place in it. */
  idsOf(item: number): { globalId: Size3; localId: Size3; groupId: Size3 } {
    const [size, groupId, offset] = [HEADER.localSize, HEADER.groupId, HEADER.globalOffset].map((at) =>
      this.triple(at),
    );
    const localId: Size3 = [item % size[0], Math.floor(item / size[0]) % size[1], Math.floor(item / size[0] / size[1])];
    const global = (dimension: number) => offset[dimension] + groupId[dimension] * size[dimension] + localId[dimension];
    return { globalId: [global(0), global(1), global(2)], localId, groupId };
  }
}
