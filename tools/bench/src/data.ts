/** Seeded inputs, and checks of results, so that no wrong result is timed. */

/** The same words for the same seed: a counter through MurmurHash3's finalizer. */
export function randomUints(length: number, seed = 1): Uint32Array<ArrayBuffer> {
  const words = new Uint32Array(length);
  const start = Math.imul(seed, 0x9e3779b9);
  for (let index = 0; index < length; index++) {
    let word = (start + index) | 0;
    word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
    word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
    words[index] = word ^ (word >>> 16);
  }
  return words;
}

/** Evenly spread from 0 up to 1. */
export function randomFloats(length: number, seed = 1): Float32Array<ArrayBuffer> {
  const words = randomUints(length, seed);
  const floats = new Float32Array(words.buffer);
  for (let index = 0; index < length; index++) floats[index] = (words[index] >>> 8) / 2 ** 24;
  return floats;
}

/** Throws unless every value is the expected one, to within `tolerance` times its size or 1, whichever is more. */
export function checkValues(
  what: string,
  values: ArrayLike<number>,
  expected: (index: number) => number,
  tolerance = 0,
): void {
  if (values.length === 0) throw new Error(`${what}: there is nothing to check`);
  for (let index = 0; index < values.length; index++) {
    const wanted = expected(index);
    if (Math.abs(values[index] - wanted) <= tolerance * Math.max(1, Math.abs(wanted))) continue;
    throw new Error(`${what}: element ${index} is ${values[index]}, and should be ${wanted}`);
  }
}
