import { ArgumentError, arrayOf, pack, structOf, typeOf, unpack } from '@kernelport/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatArray } from '../src/format.js';
import { parseElements } from '../src/literals.js';
import { fromElements, toElements } from '../src/nd-array.js';
import { formatDtype } from '../src/npy/dtype.js';
import { decodeNpy } from '../src/npy/file.js';
import { npy } from './support.js';

const printed = (file: Buffer) => formatArray('a', decodeNpy(file)).slice('a = '.length);
const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');

test.each([
  ['b1', '01', '1'],
  ['i1', 'fe', '-2'],
  ['u1', 'fe', '254'],
  ['i2', 'fffe', '-2'],
  ['u2', '0102', '258'],
  ['i4', 'fffffffe', '-2'],
  ['u4', '01020304', '16909060'],
  ['i8', 'fffffffffffffffe', '-2'],
  ['u8', '0020000000000001', '9007199254740993'],
  ['f2', '2e66', '0.1'],
  ['f4', '3dcccccd', '0.1'],
  ['f8', '3fb999999999999a', '0.1'],
])('reads %s in both byte orders and every version', (code, bigEndian, value) => {
  for (const version of [1, 2, 3]) {
    expect(printed(npy(`'>${code}'`, '(1,)', hex(bigEndian), { version }))).toBe(`[${value}]`);
    expect(printed(npy(`'<${code}'`, '()', hex(bigEndian).reverse(), { version }))).toBe(value);
  }
});

test('reads complex numbers as pairs', () => {
  expect(printed(npy("'>c8'", '(1,)', hex('3f800000 c0000000')))).toBe('[[1, -2]]');
  expect(printed(npy("'<c16'", '(1,)', Float64Array.of(1, -2)))).toBe('[[1, -2]]');
});

test("reads Fortran order, empty arrays and Python 2's shapes", () => {
  const columnFirst = Int16Array.of(0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11);
  expect(printed(npy("'<i2'", '(2L, 3L, 2L)', columnFirst, { fortran: true }))).toBe(
    '[[[0, 1], [2, 3], [4, 5]], [[6, 7], [8, 9], [10, 11]]]',
  );
  expect(printed(npy("'<f4'", '(0, 3)', new Uint8Array(0)))).toBe('[]');
});

test("lays out packed records as a kernel's struct", () => {
  const descr = "[('é', '|u1'), ('', '|V2'), ('at', '>i2', (3,))]";
  const array = decodeNpy(npy(descr, '(1,)', hex('07 ffff 0001 0002 0003'), { version: 3 }));
  const struct = structOf({ é: 'uchar', at: 'short3' });
  expect(unpack(struct, toElements(array, struct))).toEqual([{ é: 7, at: [1, 2, 3] }]);
  expect(() => toElements(array, structOf({ id: 'uchar', at: 'short3' }))).toThrow(
    /é: uint8, at: int16\[3\].*needs.*id: uint8/,
  );
});

test('a struct with a padded matrix is saved packed, and read back padded', () => {
  const struct = structOf({ scale: 'uchar', matrix: arrayOf('float3', 2) });
  const bytes = pack(struct, [
    {
      scale: 7,
      matrix: [
        [1, 2, 3],
        [4, 5, 6],
      ],
    },
  ]);
  const array = fromElements(bytes, struct, [1]);
  expect(formatDtype(array.item)).toBe("[('scale', '|u1'), ('matrix', '<f4', (2, 3))]");
  expect(toElements(decodeNpy(npy(formatDtype(array.item), '(1,)', array.bytes)), struct)).toEqual(bytes);
});

test.each([
  ['text', Buffer.from('1,2,3\n'), /not a \.npy file/],
  ['an archive', Buffer.from('PK\x03\x04'), /\.npz/],
  ['pickled objects', npy("'|O'", '(1,)', hex('80')), /dtype is "\|O"/],
  ['missing data', npy("'<f4'", '(1000000000000,)', hex('00')), /needs 4000000000000 bytes, but it has 1/],
  ['a later version', npy("'<f4'", '()', hex('00000000'), { version: 4 }), /version 4/],
  ['huge records', npy("[('a', '<f4', (1000000000,))]", '(0,)', hex('')), /limit/],
])('refuses %s', (_, file, message) => {
  expect(() => decodeNpy(file)).toThrow(message);
});

test('a damaged file is read or refused, but never trips the reader', () => {
  const file = npy("[('a', '>u2', (2,)), ('b', [('c', '<f4')])]", '(2, 1)', new Uint8Array(16), { fortran: true });
  const byte = fc.constantFrom(...Buffer.from("\0\xff 019,'()[]V-"));
  const property = fc.property(fc.nat(file.length - 1), byte, fc.boolean(), (at, value, cut) => {
    try {
      return printed(Buffer.from(cut ? file.subarray(0, at) : file.with(at, value))).length > 0;
    } catch (error) {
      return error instanceof ArgumentError;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a printed float reads back as the same float', () => {
  const property = fc.property(fc.float(), (value) => {
    const [read] = parseElements(printed(npy("'<f4'", '()', Float32Array.of(value))), typeOf('float'));
    return Object.is(Math.fround(read), value);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
