import type { Bench } from './bench.js';
import { longestStall } from './measure.js';

const ROUNDS = 3;

/** Reports the worst of a few rounds, since a median would hide a rare stall. */
export async function reportStall(bench: Bench, during: string, work: () => Promise<unknown>): Promise<void> {
  let figure = 0;
  for (let round = 0; round < ROUNDS; round++) figure = Math.max(figure, await longestStall(work));
  bench.report({ work: `Longest event-loop stall: ${during}`, unit: 'ms', figure, target: { atMost: 10 } });
}
