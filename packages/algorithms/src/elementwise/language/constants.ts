/** Literals, and the constants that OpenCL C names. */
import type { Code, Scalar, Value } from './values.js';

const WHOLE = /^(0[xX][\da-fA-F]+|0[bB][01]+|0[0-7]*|[1-9]\d*)([uU][lL]?|[lL][uU]?)?$/;
const REAL =
  /^((?:\d+\.\d*|\.\d+)(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+|0[xX](?=\.?[\da-fA-F])[\da-fA-F]*\.?[\da-fA-F]*[pP][+-]?\d+)([fF])?$/;
const MATH = /^M_(?:E|LOG2E|LOG10E|LN2|LN10|PI|PI_2|PI_4|1_PI|2_PI|2_SQRTPI|SQRT2|SQRT1_2)(_F)?$/;

const LIMITS: readonly (readonly [RegExp, Scalar])[] = [
  [/^(?:(?:S?CHAR|SHRT|INT)_M(?:IN|AX)|U(?:CHAR|SHRT)_MAX)$/, 'int'],
  [/^UINT_MAX$/, 'uint'],
  [/^LONG_M(?:IN|AX)$/, 'long'],
  [/^ULONG_MAX$/, 'ulong'],
  [/^(?:FLT_(?:MIN|MAX|EPSILON)|MAXFLOAT|HUGE_VALF|INFINITY|NAN)$/, 'float'],
  [/^DBL_(?:MIN|MAX|EPSILON)$/, 'double'],
];

/** A real constant with no suffix, which has the precision of what it meets. */
function weakReal(code: Code, at: number, double: string, float: string): Value {
  const traits = { scalar: code.real, width: 1, weak: true };
  return code.flexible(at, traits, ({ scalar }) => (scalar === 'double' ? double : float));
}

function wholeLiteral(code: Code, at: number, digits: string, suffix: string): Value {
  const value = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  const isDecimal = !digits.startsWith('0');
  const types: [Scalar, bits: bigint, allowed: boolean][] = [
    ['int', 31n, suffix === ''],
    ['uint', 32n, suffix === 'u' || (suffix === '' && !isDecimal)],
    ['long', 63n, !suffix.includes('u')],
    ['ulong', 64n, true],
  ];
  const [scalar] = types.find(([, bits, allowed]) => allowed && value >> bits === 0n) ?? [];
  if (!scalar) throw code.mistake(at, `${digits} is too large for any integer type`);
  const literal = `${value}${scalar.startsWith('u') ? 'u' : ''}${scalar.endsWith('long') ? 'l' : ''}`;
  return { ...code.fixed(at, { scalar, width: 1 }, () => literal), weak: suffix === '' };
}

export function literal(code: Code, at: number, text: string): Value {
  const whole = WHOLE.exec(text);
  if (whole) return wholeLiteral(code, at, whole[1], (whole[2] ?? '').toLowerCase());
  const [, digits, suffix] = REAL.exec(text) ?? [];
  if (!digits) throw code.mistake(at, `'${text}' is not a number`);
  return suffix ? code.fixed(at, { scalar: 'float', width: 1 }, () => text) : weakReal(code, at, digits, `${digits}f`);
}

export function constant(code: Code, at: number, name: string): Value | undefined {
  if (name === 'true' || name === 'false') return literal(code, at, name === 'true' ? '1' : '0');
  const math = MATH.exec(name);
  if (math && !math[1]) return weakReal(code, at, name, `${name}_F`);
  const scalar = math ? 'float' : LIMITS.find(([pattern]) => pattern.test(name))?.[1];
  return scalar && code.fixed(at, { scalar, width: 1 }, () => name);
}
