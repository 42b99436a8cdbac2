/** Seeded inputs, and checks of results, so that no wrong result is timed. */

/** The same word for the same index and seed: a counter through MurmurHash3's finalizer. kernels/inputs.cl matches it. */
export function wordAt(index: number, seed = 1): number {
  let word = (Math.imul(seed, 0x9e3779b9) + index) | 0;
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return (word ^ (word >>> 16)) >>> 0;
}

/** Evenly spread from 0 up to 1. */
export function floatAt(index: number, seed = 1): number {
  return (wordAt(index, seed) >>> 8) / 2 ** 24;
}

export function randomUints(length: number, seed = 1): Uint32Array<ArrayBuffer> {
  const words = new Uint32Array(length);
  for (let index = 0; index < length; index++) words[index] = wordAt(index, seed);
  return words;
}

export function randomFloats(length: number, seed = 1): Float32Array<ArrayBuffer> {
  const floats = new Float32Array(length);
  for (let index = 0; index < length; index++) floats[index] = floatAt(index, seed);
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
