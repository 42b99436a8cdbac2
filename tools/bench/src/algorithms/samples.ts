/** Checks of results that are too long to read whole, against inputs that are too long for the host to keep. */
import type { ComputeBuffer } from '@kernelport/core';
import { checkValues, wordAt } from '../data.js';

type Numbers = ComputeBuffer<Float32Array | Float64Array | Uint32Array | Uint16Array>;

export const BLOCK = 4096;
const SAMPLES = 16;
const SAMPLE_LENGTH = 16;

/** Both ends of a range, and places all over it. */
export function placesUpTo(last: number): number[] {
  const others = Array.from({ length: SAMPLES - 2 }, (_, i) => wordAt(i, last) % (last + 1));
  return [...new Set([0, last, ...others])];
}

export async function readAt(buffer: Numbers, start: number, length: number): Promise<number[]> {
  return [...(await buffer.subarray(start, start + length).read())];
}

export function checkLength(what: string, buffer: ComputeBuffer, length: number): void {
  checkValues(`The length of ${what}`, [buffer.length], () => length);
}

/** Checks the length, and short runs of elements. `decode` turns what a read gives into a number. */
export async function checkSamples(
  what: string,
  buffer: Numbers,
  expected: { readonly length: number; at(index: number): number; readonly tolerance?: number },
  decode: (stored: number) => number = Number,
): Promise<void> {
  checkLength(what, buffer, expected.length);
  const length = Math.min(SAMPLE_LENGTH, buffer.length);
  const checkRun = async (start: number): Promise<void> => {
    const values = (await readAt(buffer, start, length)).map(decode);
    checkValues(`${what} from ${start}`, values, (i) => expected.at(start + i), expected.tolerance);
  };
  await Promise.all(placesUpTo(buffer.length - length).map(checkRun));
}

/** Shows `visit` the first `length` random words, a block at a time, in one array that it must not keep. */
export function forEachBlock(length: number, visit: (words: Uint32Array, start: number) => void): void {
  const block = new Uint32Array(BLOCK);
  for (let start = 0; start < length; start += BLOCK) {
    for (let i = 0; i < BLOCK; i++) block[i] = wordAt(start + i);
    visit(block.subarray(0, length - start), start);
  }
}

export function sumOver(length: number, term: (index: number) => number): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += term(i);
  return sum;
}
