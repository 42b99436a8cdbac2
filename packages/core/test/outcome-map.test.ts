import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Outcome } from '../src/runtime/outcome.js';
import { OutcomeMap } from '../src/runtime/outcome-map.js';

const LENGTH = 1001;
const range = fc
  .tuple(fc.nat(LENGTH), fc.oneof(fc.nat(8), fc.nat(LENGTH)))
  .map(([begin, length]) => [begin, Math.min(begin + length, LENGTH)]);
const step = fc.tuple(fc.constantFrom('fail', 'succeed', 'succeed', 'clear', 'ask'), range);

test('a range fails exactly when one of its bytes was last assigned a failure', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 600, maxLength: 700 }), async (steps) => {
    const map = new OutcomeMap(LENGTH);
    const failed = new Uint8Array(LENGTH);
    const answers = [];
    for (const [kind, [begin, end]] of steps) {
      if (kind === 'ask') {
        answers.push([map.get(begin, end), failed.subarray(begin, end).includes(1)]);
        await undefined;
        continue;
      }
      const failure = kind === 'fail' ? { error: kind, seen: false } : undefined;
      map.set(begin, end, kind === 'clear' ? undefined : new Outcome(Promise.resolve(failure)));
      failed.fill(Number(kind === 'fail'), begin, end);
    }
    const got = await Promise.all(answers.map(async ([outcome]) => (await outcome?.settled) !== undefined));
    expect(got).toEqual(answers.map(([, expected]) => expected));
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});
