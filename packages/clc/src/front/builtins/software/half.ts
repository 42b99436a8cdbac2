/** The built-in functions on `half`, and the routines that stand in for its operators. Most work in `float`. */
import { lanesOf, type ScalarName, scalars, vectorOf } from '../../../ir/index.js';
import { type Definition, define, floats, generic, lanewise, nameOf, numbers, parseSignature } from '../definition.js';
import { isDirected } from '../rounding-mode.js';
import { eachLane } from '../template.js';

const HALF: readonly ScalarName[] = ['half'];

/** The functions whose one text is right for `half` too, since it only moves, compares or tests bits. */
const AS_WRITTEN =
  /^(?:is[a-z]+|signbit|__magnitude|f?min|f?max|mad|select|bitselect|shuffle2?|v(?:load|store)\d+|async_\w+|prefetch)$/;

/** Those that OpenCL has for `float` alone, and those that take a half only through a pointer. */
const WITHOUT_HALF = /^(?:native|half|fast|__f16)_|_half/;

/** The top 12 digits of a float. Their square, and their product with a half, are exact. */
const leadingDigits = (value: string): string => `as_floatn(as_uintn(${value}) & 0xfffff000)`;

export const halfRoutines: readonly Definition[] = [
  lanewise(HALF, 'floatn __f16_widen(T x)', 'return __from_half(as_ushort(x));'),
  lanewise(floats, 'halfn __f16_round(T x)', 'return as_half(__to_half(x));'),
  // The nearest half, still as a float. Beside `step` a float's last digit is that of the half, so the sum rounds.
  generic(
    ['float'],
    'T __f16_nearest(T x)',
    `I size = __magnitude(x);
    T step = as_T(max(size & INFINITY_BITS, as_int(0x1p-14)) + (13 << 23));
    I finite = as_I(__fence(as_T(size) + step) - step), beyond = max(size, INFINITY_BITS);
    return as_T((size < as_int(65520.0) ? finite : beyond) | (as_I(x) ^ size));`,
  ),

  // A GPU's quotient of floats may be a few ulp off, which could cross a tie of halves. Its exact remainder mends that.
  generic(
    HALF,
    'T __f16_divide(T x, T y)',
    `floatn dividend = convert_floatn(x), divisor = convert_floatn(y), rough = dividend / divisor;
    floatn head = ${leadingDigits('rough')};
    floatn mended = head + __fence(dividend - head * divisor) / divisor;
    return convert_T(__is_regular(rough) ? mended : rough);`,
  ),
];

/** The functions that would come out wrong, or rounded twice, if they were simply done in `float`. */
const OWN_TEXT: readonly Definition[] = [
  generic(HALF, 'T fabs(T x)', 'return as_T(__magnitude(x));'),
  generic(HALF, 'T copysign(T x, T y)', 'return bitselect(y, x, as_T((I)MAGNITUDE_MASK));'),
  generic(HALF, 'T nan(U code)', 'return as_T((U)((code & (U)0x1ff) | (U)0x7e00));'),
  generic(
    HALF,
    'T sqrt(T x)',
    `floatn square = convert_floatn(x), rough = sqrt(square), head = ${leadingDigits('rough')};
    floatn mended = head + __fence(square - head * head) / (head + rough);
    return convert_T(__is_regular(rough) ? mended : rough);`,
  ),
  // The product is exact as a float. Rounding the sum to odd keeps the second rounding from meeting a false tie.
  generic(
    HALF,
    'T fma(T x, T y, T z)',
    `floatn product = convert_floatn(x) * convert_floatn(y), addend = convert_floatn(z);
    floatn sum = __fence(product + addend), addendPart = __fence(sum - product);
    floatn error = __fence(product - __fence(sum - addendPart)) + __fence(addend - addendPart);
    intn odd = (as_intn(sum) + ((as_intn(error) ^ as_intn(sum)) >> 31)) | 1;
    return convert_T(isfinite(sum) && __is_regular(error) ? as_floatn(odd) : sum);`,
  ),
  generic(
    HALF,
    'T fract(T x, T *whole)',
    `floatn below, part = fract(convert_floatn(x), &below);
    *whole = convert_T(below);
    return convert_T(isnan(part) ? part : min(part, 1 - 0x1p-11));`,
  ),
  lanewise(
    HALF,
    'T nextafter(T x, T y)',
    `if (isunordered(x, y)) return NAN;
    if (x == y) return y;
    if (x == 0) return copysign(as_T((U)1), y);
    return as_T((U)(as_U(x) + ((x < y) == (x > 0) ? 1 : -1)));`,
  ),
];

/** A function of `float` as one of `half`: it widens the arguments, and rounds the results. */
function throughFloat({ widths, signature }: Definition): Definition {
  const { result, name, parameters } = parseSignature(signature);
  const rounded = (value: string) => (/^[TS]$/.test(result) ? `convert_${result}(${value})` : value);
  const output = parameters.find((text) => text.startsWith('T *'))?.slice('T *'.length);
  const args = parameters.map((text) => {
    const [type, variable] = text.split(' ');
    if (variable === `*${output}`) return '&second';
    if (type === 'T' || type === 'S') return `convert_${type === 'T' ? 'floatn' : 'float'}(${variable})`;
    return variable.replace('*', '');
  });
  const value = rounded(`${name}(${args.join(', ')})`);
  const body = output
    ? `floatn second;
      T first = ${value};
      *${output} = convert_T(second);
      return first;`
    : `return ${value};`;
  return define(HALF, widths, signature, body);
}

/** The `half` forms of a function, given its definitions for the other types. */
export function halfFormsOf(name: string, definitions: readonly Definition[]): Definition[] {
  const own = OWN_TEXT.filter((definition) => nameOf(definition) === name);
  if (own.length > 0 || WITHOUT_HALF.test(name)) return own;
  return definitions
    .filter(({ elements }) => elements.includes('float') && !elements.includes('half'))
    .map((definition) => (AS_WRITTEN.test(name) ? { ...definition, elements: HALF } : throughFloat(definition)));
}

/** `convert_half` with a rounding mode. An integer that a float cannot hold is far beyond the largest half. */
export function conversionToHalf(name: string): Definition[] | undefined {
  const [, width, rounding] = /^convert_half(2|3|4|8|16|)(_rt[ezpn])$/.exec(name) ?? [];
  if (!rounding) return undefined;
  const to = vectorOf(scalars.half, Number(width || 1));
  const definition = define([...numbers, 'half'], [lanesOf(to)], `${to.name} ${name}(T x)`, (type) => {
    if (!isDirected(rounding)) return `return convert_${to.name}(x);`;
    const wide = type.name.startsWith('double') ? 'double' : 'float';
    const lanes = eachLane(lanesOf(to), (lane) => `as_half(__to_half${rounding}((${wide})x${lane}))`);
    return `return (${to.name})(${lanes.join(', ')});`;
  });
  return [definition];
}
