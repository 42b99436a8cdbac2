import { afterAll, describe, test } from 'vitest';
import { openSuite } from './suite.js';
import type { Target } from './target.js';

/** The suite stops a case that hangs by itself. */
const NO_TIMEOUT = 0;

/** Adds the whole suite to a Vitest run, as one test for each case. The run fails if the device is missing. */
export function describeConformance(title: string, target: Target): void {
  describe(title, async () => {
    const suite = await openSuite(target);
    afterAll(() => suite.close());
    for (const name of suite.cases) test(name, () => suite.run(name), NO_TIMEOUT);
  });
}
