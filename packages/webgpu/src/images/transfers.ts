/**
 * Records the transfers of images. WebGPU copies between a texture and a buffer only if the rows are a multiple of
 * 256 bytes apart, so other rows pass through a scratch buffer that has this pitch, a piece at a time.
 */
import { ArgumentError } from '@kernelport/core';
import {
  alignUp,
  type ImageDescription,
  type ImageRegion,
  type PitchedRegion,
  type Size3,
} from '@kernelport/core/plugin';
import type { Allocation, Span } from '../allocation.js';
import { BufferUsage, PIECE_BYTES, WORD } from '../constants.js';
import type { Recorder } from '../recorder.js';
import { type Box, bytesIn, piecesOf, type Texture, uploadPixels } from '../texture.js';
import { RowKernel, type Rows } from './row-kernel.js';

export type Pixels = ImageRegion<Texture>;

/** What the queue does for its own transfers, and lends to those of images. */
export interface Transport {
  /** Moves one piece now, or several over time while later commands wait. */
  inPieces(count: number, movePiece: (index: number) => Promise<void>): Promise<void>;
  /** Ends a command that has written this many bytes. */
  endWrite(byteLength: number): Promise<void>;
  /** Ends a command by reading the start of a buffer. */
  read(buffer: GPUBuffer, bytes: Uint8Array): Promise<void>;
}

/** A piece of a box, and where its pixels start when the whole box is tightly packed. */
interface Piece extends Box {
  readonly start: number;
  readonly byteLength: number;
}

const ROW_ALIGNMENT = 256;
const SCRATCH_BYTES = 8 << 20;

export class ImageTransfers {
  readonly #rowKernel: RowKernel;
  readonly #recorder: Recorder;
  readonly #transport: Transport;
  /** Commands run in order, so each can reuse what the one before it has used. */
  readonly #scratch: (Allocation | undefined)[] = [];

  constructor(recorder: Recorder, transport: Transport) {
    this.#rowKernel = new RowKernel(recorder);
    this.#recorder = recorder;
    this.#transport = transport;
  }

  write(target: Pixels, bytes: Uint8Array): Promise<void> {
    const recorder = this.#recorder;
    target.allocation.require('COPY_DST', 'to be written');
    return this.#transfer(target, bytes, (piece, pieceBytes) => {
      recorder.enqueue(() => uploadPixels(recorder.device, target.allocation.texture, piece, pieceBytes));
      return this.#transport.endWrite(piece.byteLength);
    });
  }

  read(source: Pixels, bytes: Uint8Array): Promise<void> {
    source.allocation.require('COPY_SRC', 'to be read');
    return this.#transfer(source, bytes, async (piece, pieceBytes) => {
      const rows = this.#toScratch(source.allocation, piece);
      const rowCount = piece.size[1] * piece.size[2];
      const rowBytes = piece.byteLength / rowCount;
      if (rowCount === 1 || rowBytes === rows.rowPitch) return this.#transport.read(rows.allocation.buffer, pieceBytes);
      const padded = new Uint8Array(rows.rowPitch * rowCount);
      await this.#transport.read(rows.allocation.buffer, padded);
      for (let row = 0; row < rowCount; row++) {
        pieceBytes.set(padded.subarray(row * rows.rowPitch, row * rows.rowPitch + rowBytes), row * rowBytes);
      }
    });
  }

  /** Two textures of different formats must be copied whole. */
  copy(source: Pixels | Span, target: Pixels | Span): Promise<void> {
    if ('image' in source) source.allocation.require('COPY_SRC', 'to be copied');
    if ('image' in target) target.allocation.require('COPY_DST', 'to be filled or copied to');
    this.#recorder.begin(source.allocation.batchKey() + target.allocation.batchKey());
    if (!('image' in source)) this.#copyFromBuffer(source, target as Pixels);
    else if (!('image' in target)) this.#copyToBuffer(source, target);
    else if (source.image.format !== target.image.format) this.#convert(source, target.allocation);
    else this.#recorder.encoder().copyTextureToTexture(placeOf(source), placeOf(target), [...source.size]);
    return this.#recorder.end();
  }

  /** Copies all of a texture to a buffer, or back, with its rows padded. */
  copyPadded(texture: Texture, allocation: Allocation, direction: 'out' | 'back'): Promise<void> {
    const rows = paddedRows({ allocation, offset: 0 }, texture.image, texture.image.size);
    this.#recorder.begin(texture.batchKey() + allocation.batchKey());
    if (direction === 'out') this.#toRows(texture, wholeOf(texture), rows);
    else this.#toTexture(rows, texture, wholeOf(texture));
    return this.#recorder.end();
  }

  copyRect(source: PitchedRegion<Allocation>, target: PitchedRegion<Allocation>, size: Size3): Promise<void> {
    this.#recorder.begin(source.allocation.batchKey() + target.allocation.batchKey());
    this.#rowKernel.copy(source, target, size);
    return this.#recorder.end();
  }

  #transfer(
    pixels: Pixels,
    bytes: Uint8Array,
    move: (piece: Piece, bytes: Uint8Array) => Promise<void>,
  ): Promise<void> {
    const pieces = cut(pixels, pixels.image, PIECE_BYTES);
    return this.#transport.inPieces(pieces.length, (index) => {
      if (bytes.length !== bytesIn(pixels.image, pixels.size)) {
        throw new ArgumentError('The array was detached or shrunk during its transfer');
      }
      const piece = pieces[index];
      this.#recorder.begin(pixels.allocation.batchKey());
      return move(piece, bytes.subarray(piece.start, piece.start + piece.byteLength));
    });
  }

  #copyFromBuffer(source: Span, target: Pixels): void {
    const { allocation: texture, image } = target;
    if (copiesDirectly(source, target, BufferUsage.COPY_SRC)) {
      this.#toTexture(paddedRows(source, image, target.size), texture, target);
      return;
    }
    for (const piece of cut(target, image, SCRATCH_BYTES)) {
      const rows = this.#scratchRows(0, image, piece.size);
      this.#rowKernel.copy(tightRows(source, piece), rows, inBytes(piece));
      this.#toTexture(rows, texture, piece);
    }
  }

  #copyToBuffer(source: Pixels, target: Span): void {
    const { allocation: texture, image } = source;
    if (copiesDirectly(target, source, BufferUsage.COPY_DST)) {
      this.#toRows(texture, source, paddedRows(target, image, source.size));
      return;
    }
    for (const piece of cut(source, image, SCRATCH_BYTES)) {
      this.#rowKernel.copy(this.#toScratch(texture, piece), tightRows(target, piece), inBytes(piece));
    }
  }

  #convert(source: Pixels, target: Texture): void {
    const wider = bytesIn(source.image, source.size) > bytesIn(target.image, source.size) ? source : target;
    for (const piece of cut(source, wider.image, SCRATCH_BYTES)) {
      const from = { ...this.#toScratch(source.allocation, piece), format: source.image.format };
      const to = { ...this.#scratchRows(1, target.image, piece.size), format: target.image.format };
      this.#rowKernel.copy(from, to, piece.size);
      this.#toTexture(to, target, piece);
    }
  }

  #toScratch(texture: Texture, box: Box): Rows {
    const rows = this.#scratchRows(0, texture.image, box.size);
    this.#toRows(texture, box, rows);
    return rows;
  }

  #toRows(allocation: Texture, { origin, size }: Box, rows: Rows): void {
    this.#recorder.encoder().copyTextureToBuffer(placeOf({ allocation, origin }), layoutOf(rows), [...size]);
  }

  #toTexture(rows: Rows, allocation: Texture, { origin, size }: Box): void {
    this.#recorder.encoder().copyBufferToTexture(layoutOf(rows), placeOf({ allocation, origin }), [...size]);
  }

  /** Room for a box in one of the two scratch buffers, which grow as needed. */
  #scratchRows(which: 0 | 1, image: ImageDescription, size: Size3): Rows {
    const byteLength = paddedBytesIn(image, size);
    let allocation = this.#scratch[which];
    if (!allocation || allocation.size < byteLength) {
      const outgrown = allocation;
      this.#recorder.afterSubmit(() => outgrown?.destroy());
      allocation = this.#recorder.allocator.allocate(2 ** Math.ceil(Math.log2(byteLength)));
      this.#scratch[which] = allocation;
    }
    return paddedRows({ allocation, offset: 0 }, image, size);
  }
}

export function wholeOf(allocation: Texture): Pixels {
  return { allocation, image: allocation.image, origin: [0, 0, 0], size: allocation.image.size };
}

function paddedPitchOf(image: ImageDescription, [width]: Size3): number {
  return alignUp(bytesIn(image, [width, 1, 1]), ROW_ALIGNMENT);
}

export function paddedBytesIn(image: ImageDescription, size: Size3): number {
  return paddedPitchOf(image, size) * size[1] * size[2];
}

/** Cuts a box into pieces that take at most `maxBytes` with their rows padded. */
function cut(box: Box, image: ImageDescription, maxBytes: number): Piece[] {
  let end = 0;
  return piecesOf(box, (size) => paddedBytesIn(image, size) <= maxBytes).map((piece) => {
    const byteLength = bytesIn(image, piece.size);
    end += byteLength;
    return { ...piece, start: end - byteLength, byteLength };
  });
}

function inBytes({ size: [, rows, slices], byteLength }: Piece): Size3 {
  return [byteLength / rows / slices, rows, slices];
}

/** Whether tightly packed pixels happen to lie as WebGPU wants them. */
function copiesDirectly({ allocation, offset, byteLength }: Span, { image, size }: Pixels, usage: number): boolean {
  const isLaidOut = size[1] * size[2] === 1 || byteLength === paddedBytesIn(image, size);
  return isLaidOut && offset % WORD === 0 && byteLength % WORD === 0 && (allocation.usage & usage) !== 0;
}

function paddedRows({ allocation, offset }: Omit<Span, 'byteLength'>, image: ImageDescription, size: Size3): Rows {
  const rowPitch = paddedPitchOf(image, size);
  return { allocation, offset, rowPitch, slicePitch: rowPitch * size[1] };
}

function tightRows({ allocation, offset }: Span, piece: Piece): Rows {
  const [rowPitch, rows] = inBytes(piece);
  return { allocation, offset: offset + piece.start, rowPitch, slicePitch: rowPitch * rows };
}

function layoutOf({ allocation, offset, rowPitch, slicePitch }: Rows): GPUTexelCopyBufferInfo {
  return { buffer: allocation.buffer, offset, bytesPerRow: rowPitch, rowsPerImage: slicePitch / rowPitch };
}

function placeOf({ allocation, origin }: Pick<Pixels, 'allocation' | 'origin'>): GPUTexelCopyTextureInfo {
  return { texture: allocation.texture, origin: [...origin] };
}
