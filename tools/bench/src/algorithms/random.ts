import { random } from '@kernelport/algorithms';
import { checkSamples } from './samples.js';
import { count, type Floats, list, type Work } from './work.js';

const SEED = 7;
const WORD = 0xffffffffn;

/** The four words of one block of Philox4x32-10. */
function philox(block: number): number[] {
  let [x, y, z, w] = [BigInt(block), 0n, 0n, 0n];
  for (let round = 0n; round < 10n; round++) {
    const [first, second] = [x * 0xd2511f53n, z * 0xcd9e8d57n];
    const key = [BigInt(SEED) + round * 0x9e3779b9n, round * 0xbb67ae85n];
    [x, y, z, w] = [(second >> 32n) ^ y ^ key[0], second, (first >> 32n) ^ w ^ key[1], first].map(
      (word) => word & WORD,
    );
  }
  return [x, y, z, w].map(Number);
}

function uniformAt(index: number): number {
  return (philox(index >> 2)[index % 4] >>> 8) / 2 ** 24;
}

/** The Box-Muller transform of a pair of words. */
function normalAt(index: number): number {
  const [radius, angle] = philox(index >> 2).slice(index & 2);
  const wave = index % 2 === 0 ? Math.cos : Math.sin;
  return Math.sqrt(-2 * Math.log(((radius | 1) >>> 0) / 2 ** 32)) * wave((2 * Math.PI * angle) / 2 ** 32);
}

function fill(distribution: 'uniform' | 'normal', at: (index: number) => number, tolerance: number): Work<Floats> {
  return {
    ...list(2 ** 26, 'G floats/s'),
    title: ([n]) => `${count(n)} ${distribution} random floats`,
    prepare(inputs, [n]) {
      const out = inputs.zeros(n);
      return {
        run: () => random(out, { seed: SEED, distribution }),
        check: () => checkSamples('random', out, { length: n, at, tolerance }),
      };
    },
  };
}

export const RANDOM = { random_uniform: fill('uniform', uniformAt, 0), random_normal: fill('normal', normalAt, 1e-4) };
