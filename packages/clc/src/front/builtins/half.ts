/** `vload_half` and `vstore_half` in all their forms. Every bit is as specified, even on a device that flushes subnormal floats. */
import { scalars } from '../../ir/index.js';
import { allWidths, type Definition, define, floats, scalar, WRITABLE_SPACES } from './definition.js';
import { isDirected, roundingSuffixes, roundsAway } from './rounding-mode.js';
import { eachLane } from './template.js';

const decode = scalar(
  ['ushort'],
  'float __from_half(T stored)',
  `int size = stored & 0x7fff;
  int normal = (size << 13) + (size < 0x7c00 ? (127 - 15) << 23 : (255 - 31) << 23), subnormal = as_int(size * 0x1p-24);
  return as_float((size < 0x400 ? subnormal : normal) | (stored & 0x8000u) << 16);`,
);

/**
 * The usual case, a float to the nearest half, with no branch and no shift by a varying count, which SIMD lacks. Beside
 * 1/2 a float's last digit is a subnormal half's, so the addition does the rounding.
 */
const FLOAT_TO_NEAREST = `int size = __magnitude(x);
  int normal = min((size - ((127 - 15) << 23) + 0xfff + (size >> 13 & 1)) >> 13, 0x7c00);
  int subnormal = as_int(as_float(size) + 0.5) - as_int(0.5);
  int bits = size < as_int(0x1p-14) ? subnormal : size > INFINITY_BITS ? 0x7e00 : normal;
  return bits | (as_int(x) >> 16 & 0x8000);`;

/** `rest` holds the bits that do not fit, from the top down. A carry out of the mantissa raises the exponent. */
function encode(suffix: string): Definition {
  const roundsUp = isDirected(suffix)
    ? `rest != 0 && ${roundsAway(suffix, 'signbit(x)')}`
    : '(rest | (bits & 1)) > (U)1 << (BITS - 1)';
  return scalar(floats, `ushort __to_half${suffix}(T x)`, (type) =>
    type === scalars.float && !isDirected(suffix)
      ? FLOAT_TO_NEAREST
      : `uint negative = signbit(x) << 15;
    if (!isfinite(x)) return negative | (isnan(x) ? 0x7e00 : 0x7c00);
    I size = min(__magnitude(x), as_I(65535.0));
    int exponent = (int)(size >> MANTISSA_BITS) - BIAS;
    U digits = (size & (LEAST_NORMAL_BITS - 1)) | (size == 0 ? 0 : LEAST_NORMAL_BITS);
    int excess = min(MANTISSA_BITS - 10 + max(-14 - exponent, 0), BITS - 1);
    uint bits = (max(exponent + 14, 0) << 10) + (uint)(digits >> excess);
    U rest = digits << (BITS - excess);
    return negative | (bits + (${roundsUp}));`,
  );
}

/** The aligned forms, `vloada` and `vstorea`, differ only in that three lanes take the room of four. */
function loadAndStores(lanes: number, form: '' | 'a'): Definition[] {
  const stem = `${form}_half${lanes === 1 ? '' : lanes}`;
  const stride = form === 'a' && lanes === 3 ? 4 : lanes;
  const element = (space: string, lane: number) => `((${space} ushort *)p)[offset * ${stride} + ${lane}]`;
  const load = (space: string) =>
    define(['float'], [lanes], `T vload${stem}(uint offset, const ${space} half *p)`, () => {
      return `return (T)(${eachLane(lanes, (_, lane) => `__from_half(${element(space, lane)})`).join(', ')});`;
    });
  const store = (space: string, suffix: string) =>
    define(floats, [lanes], `void vstore${stem}${suffix}(T data, uint offset, ${space} half *p)`, () =>
      eachLane(lanes, (select, lane) => `${element(space, lane)} = __to_half${suffix}(data${select});`).join('\n'),
    );
  return [
    ...[...WRITABLE_SPACES, 'constant'].map(load),
    ...WRITABLE_SPACES.flatMap((space) => roundingSuffixes.map((suffix) => store(space, suffix))),
  ];
}

/** Each has `_half` in its name. */
export function halfFunctions(): Definition[] {
  return [
    decode,
    ...roundingSuffixes.map(encode),
    ...allWidths.flatMap((lanes) => [...loadAndStores(lanes, ''), ...loadAndStores(lanes, 'a')]),
  ];
}
