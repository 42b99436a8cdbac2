/** The values of number, character and string tokens. */
import { SourceError } from '../../diagnostics.js';
import { type ScalarType, scalars } from '../../ir/index.js';
import type { Token } from './token.js';

const SMALL_DECIMAL = /^(?:0|[1-9]\d{0,8})$/;
const INTEGER = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$/;
const DECIMAL_FLOAT = /^((?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+)([fhl]?)$/;
const HEX_FLOAT = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)([fhl]?)$/;
const LONGEST_NUMBER = 1100;
const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]+)|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|(.))|[^\\]+/gsu;
const NAMED_ESCAPES: Record<string, number | undefined> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27 };

export type NumberLiteral =
  | { readonly kind: 'integer'; readonly value: number | bigint; readonly type: ScalarType }
  | { readonly kind: 'float'; readonly value: number; readonly suffix: string };

/** A float's value has double precision; an integer has the first type of C's list that holds it. */
export function numberValue(token: Token): NumberLiteral {
  if (SMALL_DECIMAL.test(token.text)) return { kind: 'integer', value: Number(token.text), type: scalars.int };
  if (token.text.length > LONGEST_NUMBER) throw new SourceError(token, 'this number has too many digits');
  const text = token.text.toLowerCase();
  const integer = INTEGER.exec(text);
  if (integer) return integerValue(token, integer[1], integer[2]);
  const decimal = DECIMAL_FLOAT.exec(text);
  if (decimal) return { kind: 'float', value: Number(decimal[1]), suffix: decimal[2] };
  const hex = HEX_FLOAT.exec(text);
  if (!hex) throw new SourceError(token, `'${token.text}' is not a valid number`);
  const [, whole, fraction = '', exponent, suffix] = hex;
  const digits = Number(BigInt(`0x${whole}${fraction}`));
  // Two steps, since the power alone may be out of range where the product is not.
  const power = Number(exponent) - 4 * fraction.length;
  const value = digits === 0 ? 0 : digits * 2 ** Math.ceil(power / 2) * 2 ** Math.floor(power / 2);
  return { kind: 'float', value, suffix };
}

function integerValue(token: Token, digits: string, suffix: string): NumberLiteral {
  const value = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  const unsigned = suffix.includes('u');
  const narrow = !suffix.includes('l');
  if (value >> 64n) throw new SourceError(token, `'${token.text}' does not fit in 64 bits`);
  let type = unsigned || value >> 63n ? scalars.ulong : scalars.long;
  if (narrow && !unsigned && value <= 0x7fffffffn) type = scalars.int;
  else if (narrow && (unsigned || digits[0] === '0') && value <= 0xffffffffn) type = scalars.uint;
  return { kind: 'integer', value, type };
}

type Quoted = Pick<Token, 'text' | 'file' | 'line' | 'column'>;

/** The UTF-8 bytes of a string or character token, without a final zero. */
export function quotedBytes(token: Quoted): number[] {
  const encoder = new TextEncoder();
  return [...token.text.slice(1, -1).matchAll(ESCAPE)].flatMap(([plain, octal, hex, short, long, letter]) => {
    if (octal || hex) {
      const byte = octal ? Number.parseInt(octal, 8) : Number.parseInt(hex, 16);
      if (byte > 255) throw new SourceError(token, `the escape '${plain}' does not fit in a char`);
      return byte;
    }
    const text = short || long ? String.fromCodePoint(Number.parseInt(short ?? long, 16)) : (letter ?? plain);
    return (letter ? NAMED_ESCAPES[letter] : undefined) ?? [...encoder.encode(text)];
  });
}

/** The text of adjacent string tokens. */
export function stringValue(tokens: readonly Quoted[]): string {
  return new TextDecoder().decode(Uint8Array.from(tokens.flatMap(quotedBytes)));
}

/** The `int` that a character token stands for. `char` is signed. */
export function characterValue(token: Token): number {
  const bytes = quotedBytes(token);
  if (bytes.length === 0) throw new SourceError(token, 'a character constant cannot be empty');
  return bytes.length === 1 ? (bytes[0] << 24) >> 24 : bytes.reduce((value, byte) => (value << 8) | byte);
}
