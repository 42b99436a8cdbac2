import { ignore } from './ignore.js';

/**
 * A promise that waits for two. If both reject, it gives the first's reason, since the second's mostly follows from that.
 * Commands of one batch go on sharing its completion.
 */
export function both(first: Promise<void> | undefined, second: Promise<void>): Promise<void> {
  if (first === undefined || first === second) return second;
  second.catch(ignore);
  return first.then(() => second);
}
