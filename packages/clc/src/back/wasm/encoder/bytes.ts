import { unsigned } from './numbers.js';

/** Bytes that are written from front to back. */
export class ByteWriter {
  length = 0;
  #buffer = new Uint8Array(256);

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#buffer.subarray(0, this.length);
  }

  /** For the few bytes of an instruction, which a loop copies faster than `set` does. */
  append(bytes: readonly number[]): this {
    this.#reserve(bytes.length);
    for (let index = 0; index < bytes.length; index++) this.#buffer[this.length++] = bytes[index];
    return this;
  }

  appendMany(bytes: ArrayLike<number>): this {
    this.#reserve(bytes.length);
    this.#buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** Appends the bytes after their count. */
  appendSized(bytes: ArrayLike<number>): this {
    return this.append(unsigned(bytes.length)).appendMany(bytes);
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.#buffer);
    this.#buffer = larger;
  }
}
