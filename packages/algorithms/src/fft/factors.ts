/** How lengths are split. */

/** A prime factor costs each element that many products. Lengths with one past this go to Bluestein's algorithm. */
export const MAX_PRIME = 61;

/** In ascending order. */
function primeFactors(length: number): number[] {
  const factors: number[] = [];
  let rest = length;
  for (let factor = 2; factor * factor <= rest; factor++) {
    for (; rest % factor === 0; rest /= factor) factors.push(factor);
  }
  return rest > 1 ? [...factors, rest] : factors;
}

export const largestFactor = (length: number): number => primeFactors(length).at(-1) ?? 1;

/** Few factors of about one size, in descending order. None is over `limit`, unless it is a prime. */
export function splitEvenly(length: number, limit: number): number[] {
  const primes = primeFactors(length).reverse();
  for (let count = 1; ; count++) {
    const parts = new Array<number>(count).fill(1);
    for (const prime of primes) parts[parts.indexOf(Math.min(...parts))] *= prime;
    if (parts.every((part) => part <= limit || primes.includes(part))) return parts.sort((a, b) => b - a);
  }
}

/** The length of the convolution in Bluestein's algorithm. It has one of few forms, so that few kernels are built. */
export function paddedLength(length: number): number {
  const least = 2 * length - 1;
  return Math.min(...[1, 3, 5].map((odd) => odd * 2 ** Math.max(0, Math.ceil(Math.log2(least / odd)))));
}
