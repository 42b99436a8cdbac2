import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Seeded choices. */
export class Random {
  private readonly generator;

  constructor(seed: number) {
    this.generator = mersenne(seed);
  }

  /** From `least` to `greatest`, both included. */
  between(least: number, greatest: number): number {
    return uniformInt(this.generator, least, greatest);
  }

  bits(count: number): bigint {
    return uniformBigInt(this.generator, 0n, (1n << BigInt(count)) - 1n);
  }

  chance(percent: number): boolean {
    return this.between(1, 100) <= percent;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }

  /** Runs one of the alternatives, each as likely as its weight. */
  choose<T>(...alternatives: [weight: number, make: () => T][]): T {
    return this.pick(alternatives.flatMap(([weight, make]) => Array<() => T>(weight).fill(make)))();
  }

  list<T>(least: number, greatest: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(least, greatest) }, (_, index) => make(index));
  }
}
