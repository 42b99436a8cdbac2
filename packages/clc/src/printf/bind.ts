/** Matches a `printf` format to its arguments, when a program is built. */
import { SourceError, UnsupportedError } from '../diagnostics.js';
import type { Location } from '../ir/module.js';
import {
  elementOf,
  integerOf,
  isNumeric,
  lanesOf,
  type NumericType,
  scalars,
  type Type,
  vectorOf,
} from '../ir/types.js';

const CONVERSION = /%([-+ #0]*)(\d{0,4})(?:\.(\d{0,4}))?(?:v(2|3|4|8|16))?(hh|hl|h|ll|l)?(.)?/gs;
const LENGTH_BYTES: Record<string, number | undefined> = { hh: 1, h: 2, hl: 4, l: 8, ll: 8 };

/** A conversion that prints a number or a pointer. */
export interface Conversion {
  /** As written: `%5.2f`. */
  readonly text: string;
  /** The type that it names; for any floating-point conversion, of `float`. */
  readonly type: NumericType;
  /** The position of its argument, counting the format as 0. */
  readonly argument: number;
}

export interface BoundFormat {
  /** With the text of each `%s` in its place. */
  readonly format: string;
  readonly conversions: readonly Conversion[];
  /** How many arguments it takes, the format included. */
  readonly used: number;
}

/** `count` arguments start with the format. `textOf` gives the text of one of them, if that is a constant string. */
export function bindFormat(
  count: number,
  textOf: (argument: number) => string | undefined,
  location: Location,
): BoundFormat {
  const conversions: Conversion[] = [];
  let used = 0;

  function nextLiteral(what: string): string {
    const literal = used < count ? textOf(used++) : undefined;
    if (literal === undefined)
      throw new UnsupportedError(location, `${what} must be a string literal (printf also takes a constant string)`);
    return literal;
  }

  const format = nextLiteral('the format').replace(
    CONVERSION,
    (text, flags, width, precision, lanes, length, letter) => {
      if (text === '%%') return text;
      if (!letter || !'diouxXfFeEgGaAcsp'.includes(letter) || ((lanes || length) && 'csp'.includes(letter))) {
        throw new SourceError(location, `'${text}' is not a conversion of OpenCL's printf`);
      }
      if (used === count) throw new SourceError(location, `the format has no argument for '${text}'`);
      if (letter === 's') {
        const shown = nextLiteral("the argument for '%s'").slice(
          0,
          precision === undefined ? undefined : Number(precision),
        );
        return shown[flags.includes('-') ? 'padEnd' : 'padStart'](Number(width)).replaceAll('%', '%%');
      }
      const integer = integerOf(LENGTH_BYTES[length] ?? 4, 'dic'.includes(letter) ? 'signed' : 'unsigned');
      const type = vectorOf(/[fega]/i.test(letter) ? scalars.float : integer, Number(lanes ?? 1));
      conversions.push({ text, type, argument: used++ });
      return text.replace('ll', 'l');
    },
  );
  return { format, conversions, used };
}

/** The type in which an argument is printed, or nothing if it is of another kind than the conversion's. */
export function printedType({ text, type }: Conversion, given: Type): NumericType | undefined {
  if (text.endsWith('p')) return given.kind === 'pointer' ? type : undefined;
  if (!isNumeric(given) || lanesOf(given) !== lanesOf(type)) return undefined;
  const isFloat = elementOf(given).family === 'float';
  if (isFloat !== (elementOf(type).family === 'float')) return undefined;
  return isFloat && elementOf(given) !== scalars.half ? given : type;
}
