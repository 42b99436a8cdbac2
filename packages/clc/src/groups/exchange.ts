/** What the items of a sub-group exchange values through: local memory, WGSL's functions, or NVIDIA's instructions. */
import type { ScalarType } from '../ir/index.js';

export const OPERATORS = ['add', 'min', 'max'] as const;
export type Operator = (typeof OPERATORS)[number];

/** A barrier of the library's own. It names no memory, so that the checked device takes it to order none of the user's. */
export const BARRIER = 'barrier(0);';

/** Pieces of OpenCL C, in the terms of `functions.ts`. With `together`, the whole sub-group is known to run the piece. */
export interface Exchange {
  /** The size of a full sub-group: a power of two, up to 128. */
  readonly width: number;
  /** Variables that the pieces use. */
  readonly declarations: string;
  /** The result, parameters and body of each function that the pieces call. `totals` is local memory for `work_group_`. */
  readonly helpers: Readonly<Record<string, readonly [result: string, parameters: string, body: string]>>;
  /** The statements of `sub_group_barrier`. */
  readonly barrier: string;
  /** The `uint` that `word` is in another lane. */
  shuffle(word: string, lane: string, together: boolean): string;
  /** A `uint4` with a bit for each running lane where the predicate holds. */
  ballot(predicate: string, together: boolean): string;
  /** Statements that return the combination of `x` over the sub-group. */
  reduce(operator: Operator, type: ScalarType): string;
  /** Statements that return the combination of `x` up to and including this lane. */
  scan(operator: Operator, type: ScalarType): string;
}

/** A value as one `uint` or two. A `half` goes as a `float`, since NVIDIA's driver has no `as_half`. */
export function toWords({ size, family }: ScalarType, value: string): string[] {
  if (size === 8) return [`(uint)as_ulong(${value})`, `(uint)(as_ulong(${value}) >> 32)`];
  if (family !== 'float') return [`(uint)${value}`];
  return [`as_uint((float)${value})`];
}

export function fromWords({ name, size, family }: ScalarType, [low, high]: readonly string[]): string {
  if (size === 8) return `as_${name}((ulong)${low} | (ulong)${high} << 32)`;
  if (family !== 'float') return `(${name})${low}`;
  return `(${name})as_float(${low})`;
}

/** A piece for each word of a mask that a sub-group has lanes in. `select` picks the word, and `first` is its first lane. */
export function perWord(width: number, write: (select: string, first: number) => string): string[] {
  return Array.from({ length: Math.ceil(width / 32) }, (_, word) => write(`.s${word}`, word * 32));
}

/** A `uint4` of such words, and zeros after them. */
export function laneMask(width: number, write: (select: string, first: number) => string): string {
  return `(uint4)(${[...perWord(width, write), '0u', '0u', '0u'].slice(0, 4).join(', ')})`;
}

/** The words that the `work_group_` functions need: two for each sub-group. */
export function totalWords(width: number, maxItems: number): number {
  return 2 * Math.ceil(maxItems / width);
}

/** One step for each of 1, 2, 4 and so on. It is written out, since not every compiler unrolls a loop. */
function doubling(width: number, step: (distance: number) => string): string {
  return Array.from({ length: Math.log2(width) }, (_, power) => step(2 ** power)).join('\n');
}

/** In a full sub-group each lane has a partner at every distance. In any other, the last lane's scan is the total. */
export function reduceByShuffles(width: number, operator: Operator): string {
  return `uint lane = kp_get_sub_group_local_id(), size = kp_get_sub_group_size();
    if (size < ${width}) return kp_sub_group_broadcast(kp_sub_group_scan_inclusive_${operator}(x), size - 1);
    ${doubling(width, (distance) => `x = kp_${operator}(x, kp_sub_group_broadcast(x, lane ^ ${distance}));`)}
    return x;`;
}

export function scanByShuffles(width: number, operator: Operator): string {
  const step = (distance: number) => `other = kp_sub_group_broadcast(x, lane - ${distance});
    x = lane >= ${distance} ? kp_${operator}(other, x) : x;`;
  return `uint lane = kp_get_sub_group_local_id();
    T other;
    ${doubling(width, step)}
    return x;`;
}
