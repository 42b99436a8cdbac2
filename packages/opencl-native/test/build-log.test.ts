import { expect, test } from 'vitest';
import { parseBuildLog } from '../src/build-log.js';

const source = {
  text: '#define N 1\n#line 1 "a.cl"\n',
  files: new Map([
    ['a.cl', 'one\n/* éé */ x\n'],
    ['C:\\my files\\b.cl', 'one\ntwo\n'],
  ]),
};

test.each([
  ['PoCL', 'error: a.cl:1:2: bad', { file: 'a.cl', line: 1, column: 2 }],
  ['PoCL, in a macro', 'error: a.cl:1:2 <Spelling=a.cl:2:1>: bad', { file: 'a.cl', line: 1, column: 2 }],
  ['PoCL, ahead of a marker', 'error: /tmp/pocl/tempfile_a1.cl:1:9: bad', { line: 1, column: 9 }],
  ['Clang', 'a.cl:1:2: fatal error: bad\none\n ^\n', { file: 'a.cl', line: 1, column: 2 }],
  ['Clang, after an accent', 'a.cl:2:12: error: bad', { file: 'a.cl', line: 2, column: 10 }],
  ['Clang, on Windows', 'C:\\my files\\b.cl:2:1: error: bad\r\n', { file: 'C:\\my files\\b.cl', line: 2, column: 1 }],
  ['Intel, on Windows', 'C:\\\\my files\\\\b.cl:2:1: error: bad', { file: 'C:\\my files\\b.cl', line: 2, column: 1 }],
  ['Apple, ahead of a marker', 'program_source:1:9: error: bad', { line: 1, column: 9 }],
  ['NVIDIA, ahead of a marker', '<kernel>:1:9: error: bad', { line: 1, column: 9 }],
  ["NVIDIA's assembler", 'ptxas error   : bad', { line: 0, column: 0 }],
  ["NVIDIA's linker", 'ptxas fatal   : bad', { line: 0, column: 0 }],
  ['EDG', '"a.cl", line 2: error: bad', { file: 'a.cl', line: 2, column: 0 }],
])('reads the log of %s', (_, log, position) => {
  expect(parseBuildLog(log, source)).toEqual([{ severity: 'error', message: 'bad', ...position }]);
});

test("passes over quoted source and notes in the driver's headers", () => {
  const log = 'a.cl:1:1: warning: odd\nprintf("b.cl:1:1: error: no");\n^~~\nopencl-c.h:9:1: note: candidate';
  expect(parseBuildLog(log, source).map(({ message }) => message)).toEqual(['odd']);
});

test('does not dwell on a long line of quoted source', () => {
  const log = `${'a:1:1 '.repeat(200_000)}\na.cl:1:1: error: bad`;
  expect(parseBuildLog(log, source)).toHaveLength(1);
});
