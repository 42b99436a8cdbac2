import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createProgram } from '../../src/compilers/native.js';
import { mutatedProgram } from '../front/mutations.js';

const read = (text: string, byteOrder = 'little') =>
  createProgram({ source: { text }, device: { extensions: [], byteOrder } });

test('a mutated program never makes the reader throw, since the driver may still accept it', () => {
  let rewritten = 0;
  const property = fc.property(mutatedProgram, (text) => {
    // The `long` is a member of the constant table that every program starts with.
    const program = read(text.replace(/\b(?:int|long|float)\b(?= \w+(?:\[|;))/g, 'int3'));
    program.calls();
    if (program.rewriteTriples().text) rewritten++;
  });
  fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 300), seed: 1, unbiased: true, endOnFailure: true });
  expect(rewritten).toBeGreaterThan(30);
});

test.each([
  ['little', '{0x30201,0x60504}'],
  ['big', '{0x1020300,0x4050600}'],
])("a table's words are in the device's byte order (%s)", (byteOrder, words) => {
  const { text } = read('constant uchar3 t[] = {(uchar3)(1, 2, 3), (uchar3)(4, 5, 6)};', byteOrder).rewriteTriples();
  expect(text).toContain(words);
});

test('a table of halves is rewritten as their bits', () => {
  const { text } = read('constant half3 t[] = {(half3)(1, -2, 0.5h)};').rewriteTriples();
  expect(text).toContain('{0xc0003c00,0x3800}');
});

test('private memory and recursion are found along a chain of 20,000 calls', () => {
  const links = Array.from({ length: 20_000 }, (_, n) => `void f${n + 1}(void) { char c[2]; f${n}(); }`);
  const chain = `void f0(void);\n${links.join('\n')}\nkernel void k(void) { f20000(); f1(); }`;
  expect(read(chain).calls()).toMatchObject({ recursion: undefined, privateBytes: { k: 40_002 } });
  const { recursion } = read(`${chain}\nvoid f0(void) { f2(); }`).calls();
  expect(recursion).toMatchObject({ line: 20_003, message: expect.stringMatching(/f2 calls f1 calls f0 calls f2$/) });
});

test('conditions take the branches that the driver names, and lines keep their numbers', () => {
  const program = read('#if A && \\\n  B\none\n#elif defined(C)\ntwo\n#else\nthree\n#endif');
  const markers = program.branchQuestion().match(/kp_branch_\d+/g);
  expect(markers).toHaveLength(2);
  expect(program.takeBranches([markers[1]])).toBe('#if 0\n\none\n#elif 1\ntwo\n#else\nthree\n#endif');
});
