/** PNG files. Their samples are taken as they are stored: no gamma or colour profile is applied. */
import { readFile } from 'node:fs/promises';
import { inflateSync } from 'node:zlib';
import { ArgumentError } from '@kernelport/core';
import { fileError, saveFile } from '../files.js';

/** Rows of pixels, each with one channel or with red, green, blue and alpha. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly channels: 1 | 4;
  readonly samples: Uint8Array | Uint16Array;
}

const MAX_PIXELS = 2 ** 27;
/** The signature, and the start of the header chunk. */
const START = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');
const HEADER = { width: 16, height: 20, bitDepth: 24, colourType: 25, end: 33 };
/** A chunk's length, type and checksum. */
const CHUNK_OVERHEAD = 12;
const GREY = 0;
const RGBA = 6;
const CHANNELS_BY_COLOUR_TYPE: Readonly<Record<number, number>> = { [GREY]: 1, 2: 3, 3: 1, 4: 2, [RGBA]: 4 };

/** The file up to its last chunk, since the decoder refuses what some programs append, and its compressed rows. */
function splitChunks(file: Buffer): { chunks: Buffer; rows: Buffer } {
  const rows: Buffer[] = [];
  for (let at = HEADER.end; at + CHUNK_OVERHEAD <= file.length; at += CHUNK_OVERHEAD + file.readUInt32BE(at)) {
    const type = file.toString('latin1', at + 4, at + 8);
    if (type === 'IDAT') rows.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
    if (type === 'IEND') return { chunks: file.subarray(0, at + CHUNK_OVERHEAD), rows: Buffer.concat(rows) };
  }
  throw new ArgumentError('it is cut short');
}

/** The decoder makes up the rows that a file lacks, and sets no limit on what an interlaced one inflates to. */
function checkRows(file: Buffer, rows: Buffer, width: number, height: number): void {
  const pixelBits = CHANNELS_BY_COLOUR_TYPE[file[HEADER.colourType]] * file[HEADER.bitDepth] || 0;
  const expected = (1 + Math.ceil((width * pixelBits) / 8)) * height;
  // Interlacing makes about twice as many rows, each with a filter byte and padding.
  const { length } = inflateSync(rows, { maxOutputLength: expected + 4 * (height + 8) });
  if (length < expected) throw new ArgumentError('it has fewer rows than its header says');
}

/** Any kind of PNG, as four channels of 8 bits, or of 16 if it has those. */
export async function readPng(path: string): Promise<Picture> {
  const { PNG } = await import('pngjs');
  try {
    const file = await readFile(path);
    if (!file.subarray(0, START.length).equals(START)) throw new ArgumentError('it is not a PNG file');
    const { chunks, rows } = splitChunks(file);
    const [width, height] = [file.readUInt32BE(HEADER.width), file.readUInt32BE(HEADER.height)];
    if (width * height > MAX_PIXELS) {
      throw new ArgumentError(`its ${width} by ${height} pixels are over the limit of ${MAX_PIXELS}`);
    }
    checkRows(file, rows, width, height);
    const { data } = PNG.sync.read(chunks, { skipRescale: file[HEADER.bitDepth] === 16 });
    return { width, height, channels: 4, samples: data };
  } catch (error) {
    throw fileError('read', path, error);
  }
}

export async function writePng(path: string, { width, height, channels, samples }: Picture): Promise<void> {
  const { PNG } = await import('pngjs');
  const colorType = channels === 1 ? GREY : RGBA;
  const png = Object.assign(new PNG(), { width, height, data: Buffer.from(samples.buffer) });
  const bitDepth = samples instanceof Uint16Array ? 16 : 8;
  await saveFile(path, [PNG.sync.write(png, { colorType, inputColorType: colorType, bitDepth })]);
}
