import { formatPrintf } from '@kernelport/clc/internal/printf';
import { expect, test } from 'vitest';

test.each([
  ['%d|%5d|%-5d|%05d|%+d|% d|%.4d|%08.4d', 42, '42|   42|42   |00042|+42| 42|0042|    0042'],
  ['%05d|%.0d', -7, '-0007|-7'],
  ['%.0d|%#x|%#o', 0, '|0|0'],
  ['%x|%#X|%#o|%+u|%#06x|%p', 255, 'ff|0XFF|0377|255|0x00ff|0xff'],
  ['%lu', 2n ** 64n - 1n, '18446744073709551615'],
  ['%c|%3c|100%%', 65, 'A|  A|100%'],
  ['%f|%.0f|%#.0f|%e|%g|%#g|%a|%.2A', 2.5, '2.500000|2|2.|2.500000e+00|2.5|2.50000|0x1.4p+1|0X1.40P+1'],
  ['%f|%g|%.1e|%a', -0, '-0.000000|-0|-0.0e+00|-0x0p+0'],
  ['%g|%.2e|%.7g|%G', 999999.5, '1e+06|1.00e+06|999999.5|1E+06'],
  ['%g|%g', 100000, '100000|100000'],
  ['%g|%.3f|%010.2e', 0.00001, '1e-05|0.000|001.00e-05'],
  ['%.1f', 2 ** 100, '1267650600228229401496703205376.0'],
  ['%f|%06F|%+e', Number.POSITIVE_INFINITY, 'inf|   INF|+inf'],
  ['%f', Number.NaN, 'nan'],
])('%s of %s', (format, value, text) => {
  expect(formatPrintf(format, new Array(8).fill([value]))).toBe(text);
});

test('each lane of a vector takes the conversion', () => {
  expect(formatPrintf('(%4.1v3hlf)', [[1, -2.25, 30]])).toBe('( 1.0,-2.2,30.0)');
});
