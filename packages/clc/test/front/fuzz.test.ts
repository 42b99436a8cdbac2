import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../../src/compile.js';
import { undeclaredCalls } from '../../src/front/inspect.js';
import { outline } from '../../src/front/reflect.js';
import { mutatedProgram } from './mutations.js';

const numRuns = Number(process.env.FUZZ_RUNS ?? 1000);
const seed = Number(process.env.FUZZ_SEED ?? 1);
const device = { extensions: [], byteOrder: 'little' } as const;

test('a mutated program gives valid IR, or an error on one of its lines', { timeout: 0 }, () => {
  let accepted = 0;
  const property = fc.property(mutatedProgram, (text) => {
    const { module, messages } = compile({ text }, { fp64: 'native' });
    const { tokens } = outline({ text }, device) ?? {};
    if (tokens) undeclaredCalls(tokens, true);
    if (module) {
      accepted++;
    } else {
      expect(messages.some(({ severity, line }) => severity === 'error' && line >= 1)).toBe(true);
    }
    expect(
      messages.filter(({ message }) => /is faulty|internal compiler error|undefined|\[object/.test(message)),
    ).toEqual([]);
  });
  fc.assert(property, { numRuns, seed, unbiased: true, endOnFailure: true });
  expect(accepted).toBeGreaterThan(numRuns / 50);
});
