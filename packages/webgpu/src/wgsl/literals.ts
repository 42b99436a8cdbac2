import { KINDS, type Scalar, scalar } from './values.js';

const DECIMAL = /^((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)([iufh]?)$/i;
/** Without an exponent there is no `f` suffix, since it would be a digit. */
const HEXADECIMAL = /^0x([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?([iufh]?)$/i;

/** The value of a token that is a number, `true` or `false`. */
export function literalOf(text: string): Scalar | undefined {
  if (text === 'true' || text === 'false') return scalar('bool', Number(text === 'true'));
  const decimal = DECIMAL.exec(text);
  if (decimal) return typed(Number(decimal[1]), decimal[2], /[.e]/i.test(text));
  const hexadecimal = HEXADECIMAL.exec(text);
  if (!hexadecimal) return undefined;
  const [, whole, fraction = '', exponent = '0', suffix] = hexadecimal;
  const value = Number(`0x0${whole}${fraction}`) * 2 ** (Number(exponent) - 4 * fraction.length);
  return typed(value, suffix, /[.p]/i.test(text));
}

function typed(value: number, suffix: string, isFloat: boolean): Scalar {
  return scalar(KINDS.get(suffix) ?? (isFloat ? 'abstract-float' : 'abstract-int'), value);
}
