/** C's `printf` on the host, for formats that the checker has accepted. */

const CONVERSION = /%([-+ #0]*)(\d*)(?:\.(\d*))?(?:v\d+)?(?:hh|hl|h|l)?([a-zA-Z%])/g;

interface Conversion {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  /** In lower case. */
  readonly letter: string;
}

/** A finite, positive double as `mantissa * 2 ** exponent`, exactly. */
function binaryParts(value: number): [mantissa: bigint, exponent: number] {
  const [bits] = new BigUint64Array(Float64Array.of(value).buffer);
  const biased = Number(bits >> 52n);
  const fraction = BigInt.asUintN(52, bits);
  return biased === 0 ? [fraction, -1074] : [fraction | (1n << 52n), biased - 1075];
}

function divideToEven(numerator: bigint, denominator: bigint): bigint {
  const quotient = numerator / denominator;
  const twiceRest = 2n * (numerator % denominator);
  return twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

/** The digits of `value * 10 ** places`. JavaScript's own methods round ties up, and stop at 100 digits. */
function scaledDigits(value: number, places: number): string {
  const [mantissa, exponent] = binaryParts(value);
  const power = (base: bigint, count: number) => base ** BigInt(Math.max(count, 0));
  return `${divideToEven(mantissa * power(2n, exponent) * power(10n, places), power(2n, -exponent) * power(10n, -places))}`;
}

function withPoint(digits: string, places: number, keepPoint: boolean): string {
  const padded = digits.padStart(places + 1, '0');
  const whole = padded.length - places;
  return `${padded.slice(0, whole)}${places > 0 || keepPoint ? '.' : ''}${padded.slice(whole)}`;
}

/** The power of ten of the first digit, once the value is rounded to `places` more. */
function decimalExponent(value: number, places: number): number {
  const unrounded = Number(value.toExponential(40).split('e')[1]);
  return scaledDigits(value, places - unrounded).length > places + 1 ? unrounded + 1 : unrounded;
}

function signed(exponent: number, digits: number): string {
  return (exponent < 0 ? '-' : '+') + `${Math.abs(exponent)}`.padStart(digits, '0');
}

function hexadecimalFloat(value: number, precision: number | undefined, keepPoint: boolean): string {
  const [mantissa, exponent] = binaryParts(value);
  const places = precision ?? 13;
  const digits = divideToEven(mantissa << BigInt(4 * places), 1n << 52n).toString(16);
  const text = withPoint(digits, places, keepPoint);
  const trimmed = precision === undefined ? text.replace(keepPoint ? /0+$/ : /\.?0+$/, '') : text;
  return `${trimmed}p${signed(value === 0 ? 0 : exponent + 52, 1)}`;
}

function floatDigits(value: number, { flags, precision, letter }: Conversion): string {
  const alternate = flags.includes('#');
  if (letter === 'a') return hexadecimalFloat(value, precision, alternate);
  const places = letter === 'g' ? Math.max(precision ?? 6, 1) - 1 : (precision ?? 6);
  const fixed = (count: number) => withPoint(scaledDigits(value, count), count, alternate);
  if (letter === 'f') return fixed(places);
  const exponent = decimalExponent(value, places);
  const trim = (text: string) => (letter === 'g' && !alternate ? text.replace(/(\.\d*[1-9])0+$|\.0*$/, '$1') : text);
  if (letter === 'g' && exponent >= -4 && exponent <= places) return trim(fixed(places - exponent));
  return `${trim(withPoint(scaledDigits(value, places - exponent), places, alternate))}e${signed(exponent, 2)}`;
}

function integerDigits(value: bigint, { flags, precision = 1, letter }: Conversion): string {
  const radix = letter === 'o' ? 8 : letter === 'x' || letter === 'p' ? 16 : 10;
  const digits = (value === 0n ? '' : value.toString(radix)).padStart(precision, '0');
  return letter === 'o' && flags.includes('#') && !digits.startsWith('0') ? `0${digits}` : digits;
}

/** A software double comes as its bits. */
function asDouble(value: number | bigint): number {
  return typeof value === 'bigint' ? new Float64Array(BigUint64Array.of(value).buffer)[0] : value;
}

function formatLane(lane: number | bigint, conversion: Conversion): string {
  const { flags, width, precision, letter } = conversion;
  const pad = (text: string) => (flags.includes('-') ? text.padEnd(width) : text.padStart(width));
  if (letter === 'c') return pad(String.fromCharCode(Number(lane) & 0xff));
  const isFloat = 'fega'.includes(letter);
  const value = isFloat ? asDouble(lane) : lane;
  const negative = value < 0 || Object.is(value, -0);
  const positiveSign =
    !isFloat && !'di'.includes(letter) ? '' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  const sign = negative ? '-' : positiveSign;
  const magnitude = negative ? -value : value;
  if (isFloat && !Number.isFinite(value)) return pad(sign + (Number.isNaN(value) ? 'nan' : 'inf'));
  const hexadecimal = letter === 'a' || letter === 'p' || (letter === 'x' && flags.includes('#') && magnitude > 0);
  const lead = hexadecimal ? `${sign}0x` : sign;
  const digits = isFloat ? floatDigits(Number(magnitude), conversion) : integerDigits(BigInt(magnitude), conversion);
  const zeros = flags.includes('0') && !flags.includes('-') && (isFloat || precision === undefined);
  return pad(lead + (zeros ? digits.padStart(width - lead.length, '0') : digits));
}

/** The text of a `printf`, given the lanes of each argument. */
export function formatPrintf(format: string, args: readonly (readonly (number | bigint)[])[]): string {
  let next = 0;
  return format.replace(CONVERSION, (_, flags: string, width: string, precision: string | undefined, kind: string) => {
    if (kind === '%') return '%';
    const letter = kind.toLowerCase();
    const conversion = {
      flags,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
      letter,
    };
    const text = args[next++].map((lane) => formatLane(lane, conversion)).join(',');
    return kind === letter ? text : text.toUpperCase();
  });
}
