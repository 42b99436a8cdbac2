/** The built-in functions that an expression may call: those that compute a value from values. */
import { type TypeName, typeOf } from '@kernelport/core';
import { choose, integer, traitsOf, truncating } from './operators.js';
import { type Code, isReal, maskOf, nameOf, parseType, type Scalar, type Type, type Value } from './values.js';

/** The arguments meet in one type. Integers become real for a `real` function, and are not promoted for an `integer` one. */
type Domain = 'real' | 'integer' | 'any';
/** The arguments' type; a comparison's; their component; that type unsigned; or `int`. `power` takes an `int` last. */
type Result = 'same' | 'mask' | 'component' | 'unsigned' | 'int' | 'power';

const FAST = 'cos exp exp2 exp10 log log2 log10 recip rsqrt sin sqrt tan';

const FUNCTIONS: readonly (readonly [Domain, count: number, Result, names: string])[] = [
  [
    'real',
    1,
    'same',
    'acos acosh acospi asin asinh asinpi atan atanh atanpi cos cosh cospi sin sinh sinpi tan tanh tanpi',
  ],
  ['real', 1, 'same', 'cbrt erf erfc exp exp2 exp10 expm1 lgamma log log2 log10 log1p logb rsqrt sqrt tgamma'],
  ['real', 1, 'same', 'ceil degrees fabs fast_normalize floor normalize radians rint round sign trunc'],
  ['real', 2, 'same', 'atan2 atan2pi copysign cross fdim fmax fmin fmod hypot maxmag minmag nextafter pow powr'],
  ['real', 2, 'same', 'remainder step native_divide native_powr half_divide half_powr'],
  ['real', 3, 'same', 'fma mad mix smoothstep'],
  ['real', 2, 'power', 'ldexp pown rootn'],
  ['real', 1, 'int', 'ilogb'],
  ['real', 1, 'mask', 'isfinite isinf isnan isnormal signbit'],
  [
    'real',
    2,
    'mask',
    'isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater isordered isunordered',
  ],
  ['real', 1, 'component', 'length fast_length'],
  ['real', 2, 'component', 'distance dot fast_distance'],
  ['integer', 1, 'same', 'clz popcount'],
  ['integer', 2, 'same', 'add_sat hadd mul24 mul_hi rhadd rotate sub_sat'],
  ['integer', 3, 'same', 'mad24 mad_hi mad_sat'],
  ['integer', 2, 'unsigned', 'abs_diff'],
  ['any', 1, 'same', 'abs all any'],
  ['any', 2, 'same', 'min max'],
  ['any', 3, 'same', 'bitselect clamp select'],
];

function signatureOf(name: string): (typeof FUNCTIONS)[number] | undefined {
  const [, fast] = /^(?:native|half)_(.*)/.exec(name) ?? [];
  if (FAST.split(' ').includes(fast)) return ['real', 1, 'same', name];
  return FUNCTIONS.find(([, , , names]) => names.split(' ').includes(name));
}

function checkCount(code: Code, at: number, name: string, values: readonly Value[], count: number): void {
  if (values.length === count) return;
  throw code.mistake(at, `'${name}' takes ${count} argument${count > 1 ? 's' : ''}, not ${values.length}`);
}

const sizeOf = ({ scalar, width }: Type): number => typeOf(nameOf(scalar, width) as TypeName).size;

/** `as_` and `convert_` functions. */
function convert(code: Code, at: number, name: string, values: readonly Value[]): Value | undefined {
  const [, kind, target = '', saturates, rounding] = /^(as|convert)_([a-z]+\d*)(_sat)?(_rt[enpz])?$/.exec(name) ?? [];
  const type = parseType(target);
  if (!type) return undefined;
  checkCount(code, at, name, values, 1);
  const [given] = values;
  if (kind === 'as' && sizeOf(given) !== sizeOf(type)) {
    throw code.mistake(
      at,
      `'${name}' takes ${sizeOf(type)} bytes, and ${nameOf(given.scalar, given.width)} has ${sizeOf(given)}`,
    );
  }
  if (kind === 'as') return code.fixed(at, type, () => `${name}(${given.as(given.scalar)})`);
  if (given.width !== type.width) throw code.mistake(at, `'${name}' cannot take ${nameOf(given.scalar, given.width)}`);
  const value = rounding || isReal(type.scalar) ? given : (given.truncated ?? given);
  return code.fixed(at, type, () => {
    const own = value.as(value.scalar);
    return saturates && !isReal(value.scalar) ? `${name}(${own})` : code.convert(at, own, value, type.scalar, rounding);
  });
}

function resultOf(result: Result, { scalar, width }: Type): Type {
  if (result === 'component') return { scalar, width: 1 };
  if (result === 'unsigned') return { scalar: `u${maskOf(scalar)}` as Scalar, width };
  return { scalar: result === 'int' || width === 1 ? 'int' : maskOf(scalar), width };
}

/** For real numbers, the functions that define what NaN gives. `abs` of a signed integer is signed, as in C. */
function callText(name: string, { scalar, width }: Type, operands: readonly string[]): string {
  if (isReal(scalar) && ['abs', 'min', 'max'].includes(name)) return `f${name}(${operands.join(', ')})`;
  return name === 'abs' ? `as_${nameOf(scalar, width)}(abs(${operands[0]}))` : `${name}(${operands.join(', ')})`;
}

export function call(code: Code, at: number, name: string, given: readonly Value[]): Value {
  const converted = convert(code, at, name, given);
  if (converted) return converted;
  const signature = signatureOf(name);
  if (!signature) {
    throw code.mistake(at, `unknown function '${name}'${parseType(name) ? `: a cast is written (${name})(x)` : ''}`);
  }
  const [domain, count, result] = signature;
  checkCount(code, at, name, given, count);
  const [first, second, third] = given;
  const exact = name === 'floor' ? first.floored : name === 'trunc' && first.truncated;
  if (exact)
    return truncating(
      code.fixed(at, first, () => exact.as(first.scalar)),
      exact,
    );
  if (name === 'select') return choose(code, at, third, second, first);
  if (name === 'any' || name === 'all') {
    const mask = integer(code, at, name, first);
    const text = (): string =>
      mask.width > 1 ? `${name}(${mask.as(maskOf(mask.scalar))})` : `${mask.as(mask.scalar)} != 0`;
    return code.fixed(at, { scalar: 'int', width: 1 }, text);
  }
  const all = given.map((value, i) =>
    domain === 'integer' || (result === 'power' && i > 0) ? integer(code, at, name, value) : value,
  );
  const joined = code.join(at, all, domain === 'integer');
  const own = { ...joined, scalar: domain === 'real' && !isReal(joined.scalar) ? code.real : joined.scalar };
  const text = (type: Type): string => {
    const typeAt = (i: number): Type => (result === 'power' && i > 0 ? { ...type, scalar: 'int' } : type);
    return callText(
      name,
      type,
      all.map((value, i) => code.operand(value, typeAt(i))),
    );
  };
  if (result !== 'same' && result !== 'power') return code.fixed(at, resultOf(result, own), () => text(own));
  const isTypeBound = domain === 'integer' || name === 'bitselect';
  return isTypeBound ? code.fixed(at, own, () => text(own)) : code.flexible(at, traitsOf(own, all), text);
}
