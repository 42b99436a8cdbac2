import { DriverError } from '@kernelport/core';
import { alignUp } from '@kernelport/core/plugin';
import koffi from 'koffi';
import { type Range, WORD } from '../protocol.js';
import { check, createBuffer, GL, gl } from './gl.js';

/** A fill uploads this much, and then doubles it on the device. */
const FILL_SEED_BYTES = 64 << 10;
/** The number of the buffer that stands in for empty ones. The driver's own numbers start at 1. */
const PLACEHOLDER = 0;
const ZERO = new Uint8Array(1);

/** Copies the start of the buffer that is bound to `target`. */
export function readMapped(target: number, bytes: Uint8Array): void {
  const address = gl.MapBufferRange(target, 0, bytes.length, GL.MAP_READ_BIT);
  if (address) bytes.set(new Uint8Array(koffi.view(address, bytes.length)));
  const isIntact = address && gl.UnmapBuffer(target);
  check('glMapBufferRange', 'read a buffer');
  if (!isIntact) {
    throw new DriverError('OpenGL ES lost the contents of a buffer as it was read', { routine: 'glUnmapBuffer' });
  }
}

/** The buffers of one context. */
export class Memory {
  /** OpenGL's name for each of the driver's numbers, or why the buffer could not be made. */
  readonly #buffers = new Map<number, number | Error>();
  /** Reads go through this, since mapping a buffer itself can move all of it out of the device's memory. */
  readonly #staging = createBuffer();
  #stagingBytes = 0;

  constructor() {
    this.allocate(PLACEHOLDER, WORD, undefined);
  }

  /** A failure is kept for the commands that use the buffer. */
  allocate(buffer: number, byteLength: number, contents: Uint8Array | undefined): void {
    const name = createBuffer();
    const size = alignUp(byteLength || 1, WORD);
    this.#buffers.set(buffer, name);
    try {
      gl.BindBuffer(GL.COPY_WRITE_BUFFER, name);
      gl.BufferData(GL.COPY_WRITE_BUFFER, size, null, GL.DYNAMIC_COPY);
      check('glBufferData', `allocate ${byteLength} bytes`);
      const given = contents?.length ?? 0;
      if (given < size) this.fill({ buffer, offset: given, byteLength: size - given }, ZERO);
      if (contents && given > 0) this.write(buffer, 0, contents);
    } catch (error) {
      this.free(buffer);
      this.#buffers.set(buffer, error as Error);
    }
  }

  free(buffer: number): void {
    const name = this.#buffers.get(buffer);
    if (typeof name === 'number') gl.DeleteBuffers(1, Uint32Array.of(name));
    this.#buffers.delete(buffer);
  }

  write(buffer: number, offset: number, bytes: Uint8Array): void {
    gl.BindBuffer(GL.COPY_WRITE_BUFFER, this.#nameOf(buffer));
    gl.BufferSubData(GL.COPY_WRITE_BUFFER, offset, bytes.length, bytes);
    check('glBufferSubData', 'write to a buffer');
  }

  read(buffer: number, offset: number, bytes: Uint8Array): void {
    gl.BindBuffer(GL.COPY_READ_BUFFER, this.#nameOf(buffer));
    gl.BindBuffer(GL.COPY_WRITE_BUFFER, this.#staging);
    if (bytes.length > this.#stagingBytes) {
      gl.BufferData(GL.COPY_WRITE_BUFFER, bytes.length, null, GL.STREAM_READ);
      check('glBufferData', 'allocate memory for a read');
      this.#stagingBytes = bytes.length;
    }
    gl.CopyBufferSubData(GL.COPY_READ_BUFFER, GL.COPY_WRITE_BUFFER, offset, 0, bytes.length);
    readMapped(GL.COPY_WRITE_BUFFER, bytes);
  }

  copy(source: Range, target: Range): void {
    gl.BindBuffer(GL.COPY_READ_BUFFER, this.#nameOf(source.buffer));
    gl.BindBuffer(GL.COPY_WRITE_BUFFER, this.#nameOf(target.buffer));
    gl.CopyBufferSubData(GL.COPY_READ_BUFFER, GL.COPY_WRITE_BUFFER, source.offset, target.offset, target.byteLength);
    check('glCopyBufferSubData', 'copy between buffers');
  }

  /** OpenGL ES has no command to fill a buffer. */
  fill(target: Range, pattern: Uint8Array): void {
    const { buffer, offset, byteLength } = target;
    const seed = Buffer.alloc(Math.min(byteLength, FILL_SEED_BYTES), pattern);
    this.write(buffer, offset, seed);
    for (let filled = seed.length; filled < byteLength; filled *= 2) {
      this.copy(target, { buffer, offset: offset + filled, byteLength: Math.min(filled, byteLength - filled) });
    }
  }

  /** Binds a range to a storage block. OpenGL refuses an empty range, so that becomes one byte: too short for any element. */
  bind(binding: number, range: Range | undefined): void {
    if (range?.byteLength) {
      const size = alignUp(range.byteLength, WORD);
      gl.BindBufferRange(GL.SHADER_STORAGE_BUFFER, binding, this.#nameOf(range.buffer), range.offset, size);
    } else {
      gl.BindBufferRange(GL.SHADER_STORAGE_BUFFER, binding, this.#nameOf(PLACEHOLDER), 0, 1);
    }
  }

  #nameOf(buffer: number): number {
    const name = this.#buffers.get(buffer);
    if (typeof name !== 'number') throw name;
    return name;
  }
}
