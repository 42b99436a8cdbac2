/** Philox4x32-10 and the values that `random` makes of it, in bigints and doubles. */
const WORD = 0xffffffffn;

export function philox([x, y, z, w], [k0, k1]) {
  for (let round = 0; round < 10; round++) {
    const [first, second] = [x * 0xd2511f53n, z * 0xcd9e8d57n];
    [x, y, z, w] = [(second >> 32n) ^ y ^ k0, second & WORD, (first >> 32n) ^ w ^ k1, first & WORD];
    [k0, k1] = [(k0 + 0x9e3779b9n) & WORD, (k1 + 0xbb67ae85n) & WORD];
  }
  return [x, y, z, w];
}

const wordsOf = (value) => [value & WORD, (value >> 32n) & WORD];
export const blockOf = (seed, stream, block) => philox([...wordsOf(block), ...wordsOf(stream)], wordsOf(seed));

const longs = ([x, y, z, w]) => [(y << 32n) | x, (w << 32n) | z];
const fractions = (values, size, kept) => values.map((value) => Number(value >> BigInt(size - kept)) / 2 ** kept);
const boxMuller = (u, v) => [Math.cos, Math.sin].map((wave) => Math.sqrt(-2 * Math.log(u)) * wave(2 * Math.PI * v));
const normalPair = (x, y) => boxMuller(Math.fround(Number(x | 1n)) / 2 ** 32, Number(y) / 2 ** 32);
const normals = ([x, y, z, w]) => [...normalPair(x, y), ...normalPair(z, w)];

/** The values of one block. Storing an integer in its typed array keeps its low bits. */
export const FROM_BLOCK = {
  bits: (words, type) => (type.endsWith('long') ? longs(words) : words.map(Number)),
  uniform: (words, type) =>
    type === 'double' ? fractions(longs(words), 64, 53) : fractions(words, 32, type === 'half' ? 11 : 24),
  normal(words, type) {
    if (type !== 'double') return normals(words);
    const [u, v] = fractions(longs(words), 64, 53);
    return boxMuller(u + 2 ** -53, v);
  },
};

export function randomReference(type, length, { seed, distribution, offset = 0 }) {
  const lanes = /long|double/.test(type) ? 2n : 4n;
  const skipped = Number(BigInt(offset) % lanes);
  const values = [];
  for (let block = BigInt(offset) / lanes; values.length < skipped + length; block++) {
    values.push(...FROM_BLOCK[distribution](blockOf(BigInt(seed), 0n, block), type));
  }
  return values.slice(skipped, skipped + length);
}
