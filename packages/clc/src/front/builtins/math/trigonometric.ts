/**
 * Sine, cosine and tangent. An angle is first reduced to a pair: `.x`, at most pi / 4 in size, and `.y`, the number of
 * quarter turns that were taken off. What is not finite reduces to NaN.
 */
import { type NumericType, scalars, vectorLanes } from '../../../ir/index.js';
import { type Definition, define, floats, lanewise, scalar } from '../definition.js';
import { formatOf } from '../template.js';
import { halfPi, split, twoOverPi } from './constants.js';
import { factorial, polynomial } from './series.js';

/** Where the square of a reduced angle lies. */
const interval = [0, 0.618] as const;

/** The coefficients of x, x^3, x^5… in tan(x), from tan' = 1 + tan^2. */
function tangentSeries(count: number): number[] {
  const terms = [1];
  for (let n = 1; n < count; n++) {
    terms.push(terms.reduce((sum, term, k) => sum + term * terms[n - 1 - k], 0) / (2 * n + 1));
  }
  return terms;
}

/** Takes off k * pi / 2 in pieces so short that each product is exact. */
function reduceModerate(type: NumericType): string {
  const [pieceBits, turnBits] = type === scalars.float ? [12, 12] : [32, 20];
  const pieces = split(halfPi, pieceBits - 1, 2 * pieceBits - 1, 3 * pieceBits - 1);
  return `if (__magnitude(x) >= as_I(0x1p${turnBits})) return __reduce_huge(x);
    T r = fabs(x), k = rint(r * ${2 / Math.PI});
    ${pieces.map((piece) => `r = __fence(r - k * ${piece});`).join('\n')}
    return (S2)(r, k);`;
}

/**
 * Multiplies the digits of x by the three words of 2 / pi that matter at its exponent: earlier ones only add whole
 * turns. `high` and `low` then count quarter turns, with two bits before the point. No angle comes so near a quarter
 * turn that the fraction's leading digit is outside `high`.
 */
function reduceHuge(type: NumericType): string {
  const bits = type.size * 8;
  const words = (formatOf(type).bias + 1) / bits + 4;
  const fraction = twoOverPi(words * bits);
  const table = Array.from({ length: words }, (_, word) =>
    BigInt.asUintN(bits, fraction >> BigInt((words - word) * bits)),
  );
  const window = (word: number) => `table[at + ${word}] << shift | table[at + ${word + 1}] >> 1 >> (BITS - 1 - shift)`;
  return `if (!isfinite(x)) return (S2)((T)NAN, (T)0);
    U table[] = {${table.map((word) => `${word}u`).join(', ')}};
    uint first = __exponent(x) - MANTISSA_BITS - 2 + BITS, at = first / BITS, shift = first % BITS;
    U digits = __digits(x), middle = ${window(1)};
    U low = digits * middle + mul_hi(digits, ${window(2)});
    U high = digits * (${window(0)}) + mul_hi(digits, middle) + (low < digits * middle);
    U quarters = (high + ((U)1 << (BITS - 3))) >> (BITS - 2);

    U negative = as_I(high << 2) >> (BITS - 1);
    high = (high << 2 | low >> (BITS - 2)) ^ negative;
    low = (low << 2) ^ negative;
    int zeros = clz(high);
    T size = mul_hi(high << zeros | low >> (BITS - zeros), (U)${halfPi(bits - 1)}u);
    T scale = as_T((I)(BIAS + 1 - BITS - zeros) << MANTISSA_BITS);
    return (S2)(__flip_sign(size * scale, as_T(negative)), (T)quarters);`;
}

const helpers: readonly Definition[] = [
  // Each reduces |x|: in radians, and in half turns.
  scalar(floats, 'S2 __reduce(T x)', reduceModerate),
  scalar(floats, 'S2 __reduce_huge(T x)', reduceHuge),
  scalar(
    floats,
    'S2 __reduce_pi(T x)',
    `if (!isfinite(x)) return (S2)((T)NAN, (T)0);
    T size = fabs(x), withinTurn = __fence(size - 2 * trunc(size * 0.5)), k = rint(2 * withinTurn);
    return (S2)(__fence(withinTurn - k * 0.5) * ${Math.PI}, k);`,
  ),

  // The sine of a reduced angle plus some more quarter turns.
  scalar(floats, 'T __sine(S2 angle, int more)', (type) => {
    const alternating = (first: number) => (k: number) => (-1) ** (k + 1) / factorial(2 * k + first);
    return `T r = angle.x, z = r * r;
      int quarters = (int)angle.y + more;
      T sine = r + r * z * ${polynomial(type, 'z', { term: alternating(3), interval, weight: 0.7 })};
      T cosine = 1 + z * ${polynomial(type, 'z', { term: alternating(2), interval, weight: 0.9 })};
      return __flip_sign(quarters & 1 ? cosine : sine, as_T((U)quarters << (BITS - 2)));`;
  }),
  scalar(floats, 'T __tangent(S2 angle)', (type) => {
    const series = tangentSeries(48);
    return `T r = angle.x, z = r * r;
      T tangent = r + r * z * ${polynomial(type, 'z', { term: (k) => series[k + 1], interval, weight: 1 })};
      return (int)angle.y & 1 ? -1 / tangent : tangent;`;
  }),
  scalar(floats, 'T __unsigned_zero(T x)', 'return __magnitude(x) == 0 ? as_T(__magnitude(x)) : x;'),
];

export const trigonometricFunctions: readonly Definition[] = [
  ...helpers,
  lanewise(floats, 'T sin(T x)', 'return __flip_sign(__sine(__reduce(x), 0), x);'),
  lanewise(floats, 'T cos(T x)', 'return __sine(__reduce(x), 1);'),
  lanewise(floats, 'T tan(T x)', 'return __flip_sign(__tangent(__reduce(x)), x);'),
  scalar(
    floats,
    'T sincos(T x, T *cosine)',
    `S2 angle = __reduce(x);
    *cosine = __sine(angle, 1);
    return __flip_sign(__sine(angle, 0), x);`,
  ),
  define(
    floats,
    vectorLanes,
    'T sincos(T x, T *cosine)',
    `*cosine = cos(x);
    return sin(x);`,
  ),

  lanewise(floats, 'T sinpi(T x)', 'return __flip_sign(__unsigned_zero(__sine(__reduce_pi(x), 0)), x);'),
  lanewise(floats, 'T cospi(T x)', 'return __unsigned_zero(__sine(__reduce_pi(x), 1));'),
  // At whole quarter turns the results are 0, infinity, -0 and -infinity.
  lanewise(
    floats,
    'T tanpi(T x)',
    `S2 angle = __reduce_pi(x);
    int quarters = angle.y;
    T exact = __flip_sign(quarters & 1 ? (T)INFINITY : (T)0, as_T((U)quarters << (BITS - 2)));
    return __flip_sign(__magnitude(angle.x) == 0 ? exact : __tangent(angle), x);`,
  ),
];
