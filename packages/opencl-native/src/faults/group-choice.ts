/** The remedy for `slow-group-choice`: the size of group that NVIDIA's driver would choose, remembered for a kernel. */
import type { Size3 } from '@kernelport/core/plugin';

const DRIVERS_CHOICE: Size3 = [0, 0, 0];

/** The largest divisor of `size` that is at most `limit`. */
export function largestDivisor(size: number, limit: number): number {
  let divisor = Math.min(size, limit);
  while (size % divisor !== 0) divisor--;
  return divisor;
}

export class GroupChoice {
  private items = 0;
  private size = DRIVERS_CHOICE;

  constructor(private readonly maxItems: number) {}

  /** For a launch of so many items in one dimension. With no divisor, the driver may put them all in one larger group. */
  sizeFor(items: number): Size3 {
    if (items !== this.items) {
      const divisor = largestDivisor(items, this.maxItems);
      this.size = divisor > 1 ? [divisor, 1, 1] : DRIVERS_CHOICE;
      this.items = items;
    }
    return this.size;
  }
}
