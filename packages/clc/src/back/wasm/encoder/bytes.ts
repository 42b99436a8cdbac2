import { unsigned } from './numbers.js';

/** Bytes that are written from front to back. */
export class ByteWriter {
  length = 0;
  #buffer = new Uint8Array(256);

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#buffer.subarray(0, this.length);
  }

  append(bytes: ArrayLike<number>): this {
    if (this.length + bytes.length > this.#buffer.length) {
      const larger = new Uint8Array(2 * (this.length + bytes.length));
      larger.set(this.#buffer);
      this.#buffer = larger;
    }
    for (let index = 0; index < bytes.length; index++) this.#buffer[this.length++] = bytes[index];
    return this;
  }

  /** Appends the bytes after their count. */
  appendSized(bytes: ArrayLike<number>): this {
    return this.append(unsigned(bytes.length)).append(bytes);
  }
}
