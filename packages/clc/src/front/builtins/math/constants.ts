/** Constants to more places than a `double` holds, summed from their series as binary fractions. */

/** `value / 2 ** places`. */
export type Fixed = (places: number) => bigint;

const GUARD = 32n;

/** atan(1 / n) for a `sign` of -1, and atanh(1 / n) for 1. */
function inverseTangent(n: bigint, sign: bigint, places: number): bigint {
  let sum = 0n;
  let power = (1n << (BigInt(places) + GUARD)) / n;
  for (let k = 1n; power !== 0n; k += 2n) {
    sum += power / k;
    power = (sign * power) / (n * n);
  }
  return sum;
}

/** By Machin's formula. */
export const halfPi: Fixed = (places) =>
  (8n * inverseTangent(5n, -1n, places) - 2n * inverseTangent(239n, -1n, places)) >> GUARD;

export const twoOverPi: Fixed = (places) => (1n << BigInt(2 * places)) / halfPi(places);

/** The logarithm of (n + 1) / n. */
export function logOfStep(n: number): Fixed {
  return (places) => (2n * inverseTangent(BigInt(2 * n + 1), 1n, places)) >> GUARD;
}

export const ln2 = logOfStep(1);

export const log10Of2: Fixed = (places) => (ln2(places) << BigInt(places)) / (3n * ln2(places) + logOfStep(4)(places));

/**
 * Pieces that sum to a constant: one for each entry of `grids`, rounded to that many binary places, and then the rest.
 * A short piece can be multiplied by a small whole number without rounding.
 */
export function split(constant: Fixed, ...grids: number[]): number[] {
  const places = 192;
  let rest = constant(places);
  const pieces = grids.map((grid) => {
    const unit = BigInt(places - grid);
    const piece = ((rest >> (unit - 1n)) + 1n) >> 1n;
    rest -= piece << unit;
    return Number(piece) / 2 ** grid;
  });
  return [...pieces, Number(rest) / 2 ** places];
}
