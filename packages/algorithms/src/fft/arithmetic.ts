/** What the kernels of `fft` share: complex numbers, roots of unity, the shortest transforms, and the form of a pass. */

export type Precision = 'float' | 'double';

/** Terms of the series of a sine or cosine that make it exact to the last bit, up to an eighth of a turn. */
const TERMS = { float: 5, double: 8 };

/** A device without doubles may refuse a literal that lacks its suffix. */
export function literals(values: readonly number[], precision: Precision): string {
  return values.map((value) => value.toExponential() + (precision === 'float' ? 'f' : '')).join(',');
}

/** The cosine of `k / turn` of a turn. It is taken as a sine, which keeps its bits near its zeros. */
function cosine(k: number, turn: number): number {
  return Math.sin((Math.PI * (turn - 4 * Math.min(k, turn - k))) / (2 * turn));
}

/** The macros that `arithmeticSource` needs, for transforms in registers of up to `maxRadix` elements. */
export function arithmeticDefines(
  precision: Precision,
  lanes: number,
  maxRadix: number,
): Record<string, string | number> {
  const series: number[] = [];
  for (let n = 2, factorial = 2; series.length < 2 * TERMS[precision]; factorial *= ++n) {
    series.push((n % 4 < 2 ? 1 : -1) / factorial);
  }
  const roots: number[] = [];
  for (let radix = 1; radix <= maxRadix; radix++) {
    for (let k = 0; k < radix; k++) roots.push(cosine(k, radix), cosine((4 * k + radix) % (4 * radix), 4 * radix));
  }
  return {
    T: precision,
    LANES: lanes,
    MAX_RADIX: maxRadix,
    PARTS: 2 * lanes,
    TERMS: TERMS[precision],
    SERIES: literals(series, precision),
    ROOTS: literals(roots, precision),
  };
}

/** Goes after `groupSource`. A `complex` holds LANES numbers: their real parts, and then their imaginary parts. */
export const arithmeticSource = `
/* PoCL would warn that wide vectors are passed in memory, though every helper is inlined. */
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wpsabi"

#define ROLLED _Pragma("unroll 1")
#define MAX_PAIRS (MAX_RADIX / 2)
/* A loop up to "end" that unrolls in a helper too, where that is not yet known to be a constant. */
#define REPEAT(i, start, end, most) UNROLLED for (uint i = start; i < (most); i++) if (i < (end))

#if LANES == 1
#define IN_LANES(type) type
#else
#define IN_LANES(type) PASTE(type, LANES)
#endif
#define CONVERT(type, value) PASTE(convert_, IN_LANES(type))(value)

typedef IN_LANES(T) reals;
typedef IN_LANES(int) ints;
typedef PASTE(T, PARTS) complex;
typedef PASTE(T, 2) element;

#if REAL_INPUT
typedef T input;
#define AS_ELEMENT(value) (element)(value, (T)0)
#else
typedef element input;
#define AS_ELEMENT(value) (value)
#endif

/* -1/2!, -1/3!, 1/4!, 1/5! and so on. */
constant T series[] = {SERIES};
/* For each radix from 1 up, the real and imaginary part of each of its roots. */
constant T radix_roots[] = {ROOTS};

INLINE complex times(complex a, complex b) { return (complex)(a.lo * b.lo - a.hi * b.hi, a.lo * b.hi + a.hi * b.lo); }
INLINE complex times_minus_i(complex a) { return (complex)(a.hi, -a.lo); }
INLINE complex spread(element a) { return (complex)((reals)a.x, (reals)a.y); }

/*
 * exp(-2 pi i k / turn), for k from 0 to turn. "unit" is pi / (2 turn). Whole quarters of a turn are taken off in
 * integers, so the result is good to about the last bit however large turn is, and whatever the device's sin is like.
 */
INLINE complex root(ints k, uint turn, T unit) {
  ints quarters = CONVERT(int, CONVERT(float, k) * ((float)unit * 2.546479f) + 0.5f);
  IN_LANES(uint) rest = CONVERT(uint, k) * 4u - CONVERT(uint, quarters) * turn;
  reals angle = CONVERT(T, PASTE(as_, IN_LANES(int))(rest)) * unit, square = angle * angle;
  reals cosine = series[2 * TERMS - 2], sine = series[2 * TERMS - 1];
#if SOFTWARE_ARITHMETIC
  ROLLED
#else
  UNROLLED
#endif
  for (int term = TERMS - 2; term >= 0; term--) {
    cosine = cosine * square + series[2 * term];
    sine = sine * square + series[2 * term + 1];
  }
  complex near = (complex)(cosine * square + 1, -(sine * square * angle + angle));
  /* The power of -i, whose parts are 0, 1 or -1. */
  IN_LANES(float) past_half = CONVERT(float, quarters) - 2, x = fabs(past_half) - 1, y = past_half * (1 - fabs(x));
  return times(near, (complex)(CONVERT(T, x), CONVERT(T, y)));
}

/* exp(-2 pi i k / radix), for constants. */
#define ROOT_PART(k, radix, part) radix_roots[(radix) * ((radix) - 1) + 2 * ((k) % (radix)) + part]
#define RADIX_ROOT(k, radix) (element)(ROOT_PART(k, radix, 0), ROOT_PART(k, radix, 1))

/* Outputs k and radix - k share their products, and so do inputs j and radix - j. */
INLINE void transform_odd(complex *v, uint radix) {
  uint pairs = radix / 2;
  complex first = v[0], sums[MAX_PAIRS + 1], differences[MAX_PAIRS + 1];
  REPEAT(j, 1, pairs + 1, MAX_PAIRS + 1) {
    sums[j] = v[j] + v[radix - j];
    differences[j] = times_minus_i(v[radix - j] - v[j]);
    v[0] += sums[j];
  }
  REPEAT(k, 1, pairs + 1, MAX_PAIRS + 1) {
    complex even = first + sums[1] * RADIX_ROOT(k, radix).x, odd = differences[1] * RADIX_ROOT(k, radix).y;
    REPEAT(j, 2, pairs + 1, MAX_PAIRS + 1) {
      even += sums[j] * RADIX_ROOT(j * k, radix).x;
      odd += differences[j] * RADIX_ROOT(j * k, radix).y;
    }
    v[k] = even + odd;
    v[radix - k] = even - odd;
  }
}

/* Transforms private values in place. The radix is a constant: 1, 2, 4 or odd. */
INLINE void transform_short(complex *v, uint radix) {
  if (radix == 2) {
    complex first = v[0];
    v[0] = first + v[1];
    v[1] = first - v[1];
  } else if (radix == 4) {
    complex a = v[0] + v[2], b = v[0] - v[2], c = v[1] + v[3], d = times_minus_i(v[1] - v[3]);
    v[0] = a + c;
    v[1] = b + d;
    v[2] = a - c;
    v[3] = b - d;
  } else if (radix > 1) {
    transform_odd(v, radix);
  }
}

/* The parameters that both kernels of a pass start with. See Pass, in passes.ts. */
#define PASS global const input *source, global element *target, uint line_count, uint source_stride, \\
             uint target_stride, uint turn, T unit, T sign, T scale

/* Where a line starts, if each line has "length" elements that are "stride" apart. */
INLINE uint start_of(uint line, uint length, uint stride) { return line / stride * stride * (length - 1) + line; }
`;

/** The `unit` that the kernels' `root` takes with a `turn`. */
export const unitOf = (turn: number): number => Math.PI / (2 * turn);
