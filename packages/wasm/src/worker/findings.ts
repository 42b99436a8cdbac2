/** Collects the mistakes that a checked kernel makes, one finding for each place in the source. */
import type { Finding } from '../errors.js';

/** After this many mistakes a thread gives up: a loop that reads past its end might never stop by itself. */
const MAX_MISTAKES = 1_000_000;

/** Findings with one key are one mistake in the source, made again. */
export function keyOf({ kind, file, line, column, access, buffer, other }: Omit<Finding, 'count'>): string {
  return JSON.stringify([kind, file, line, column, access, buffer, other?.file, other?.line, other?.column]);
}

/** Orders findings as a single thread would come upon their groups. */
export function earlierItemFirst({ groupId: a }: Finding, { groupId: b }: Finding): number {
  return a[2] - b[2] || a[1] - b[1] || a[0] - b[0];
}

/** The first instance of each mistake that a thread finds, and a count of the rest. */
export class Findings {
  readonly #kernel: string;
  readonly #found = new Map<string, { readonly first: Omit<Finding, 'count' | 'kernel'>; count: number }>();
  #total = 0;

  constructor(kernel: string) {
    this.#kernel = kernel;
  }

  /** `id` is cheap to make and the same for repeats, which then need no description. */
  add(id: string, describe: () => Omit<Finding, 'count' | 'kernel'>): void {
    const entry = this.#found.get(id) ?? { first: describe(), count: 0 };
    entry.count++;
    this.#found.set(id, entry);
    if (++this.#total >= MAX_MISTAKES) throw new Error('it made too many mistakes');
  }

  list(): Finding[] {
    return [...this.#found.values()].map(({ first, count }) => ({ ...first, kernel: this.#kernel, count }));
  }
}
