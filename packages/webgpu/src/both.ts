/** A promise that waits for two and rejects if either does. Commands of one batch go on sharing its completion. */
export function both(first: Promise<void> | undefined, second: Promise<void>): Promise<void> {
  return first === undefined || first === second ? second : Promise.all([first, second]).then(() => undefined);
}
