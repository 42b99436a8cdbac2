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

/** Whether `x` has too many quarter turns for `reduceModerate`. */
function isHuge(type: NumericType): string {
  return `__magnitude(x) >= as_I(0x1p${type === scalars.float ? 12 : 20})`;
}

/** Takes off k * pi / 2 in pieces so short that each product is exact. */
function reduceModerate(type: NumericType): string {
  const pieceBits = type === scalars.float ? 12 : 32;
  const pieces = split(halfPi, pieceBits - 1, 2 * pieceBits - 1, 3 * pieceBits - 1);
  return `T r = fabs(x), k = rint(r * ${2 / Math.PI});
    ${pieces.map((piece) => `r = __fence(r - k * ${piece});`).join('\n')}
    return (S2)(r, k);`;
}

/**
 * Multiplies the digits of x by the three words of 2 / pi that matter at its exponent: earlier ones only add whole
 * turns. `high` and `low` then count quarter turns, with two bits before the point. No angle comes so near a quarter
 * turn that the fraction's leading digit is outside `high`. It goes a byte at a time, since each call has a copy of it.
 */
function reduceHuge(type: NumericType): string {
  const bits = type.size * 8;
  const words = (formatOf(type).bias + 1) / bits + 4;
  const fraction = twoOverPi(words * bits);
  const table = Array.from({ length: words }, (_, word) =>
    BigInt.asUintN(bits, fraction >> BigInt((words - word) * bits)),
  );
  return `if (!isfinite(x)) return (S2)((T)NAN, (T)0);
    U table[] = {${table.map((word) => `${word}u`).join(', ')}};
    uint first = (__magnitude(x) >> MANTISSA_BITS) - BIAS - MANTISSA_BITS - 2 + BITS, at = first / 8 + 3 * sizeof(U);
    U digits = (as_U(x) & (LEAST_NORMAL_BITS - 1)) | LEAST_NORMAL_BITS, pair = 0, sum = 0, high = 0, low = 0;
    do {
      pair = pair >> 8 | table[at / sizeof(U)] >> (BITS - 8 - 8 * (at % sizeof(U))) << (BITS - 8);
      sum = (sum >> 8) + digits * (pair << first % 8 >> (BITS - 8));
      low = low >> 8 | high << (BITS - 8);
      high = high >> 8 | sum << (BITS - 8);
    } while (at-- != first / 8);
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
  scalar(floats, 'S2 __reduce(T x)', (type) => `return ${isHuge(type)} ? __reduce_huge(x) : __reduce_moderate(x);`),
  scalar(floats, 'S2 __reduce_moderate(T x)', reduceModerate),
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
  // With the common path ahead of any branch, a compiler shares it between the sine and the cosine of one angle. In
  // software, a `double` takes too much code to have twice.
  scalar(floats, 'T __sine_of(T x, int more)', (type) =>
    type === scalars.float
      ? `T sine = __sine(__reduce_moderate(x), more);
        if (${isHuge(type)}) sine = __sine(__reduce_huge(x), more);
        return sine;`
      : 'return __sine(__reduce(x), more);',
  ),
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
  lanewise(floats, 'T sin(T x)', 'return __flip_sign(__sine_of(x, 0), x);'),
  lanewise(floats, 'T cos(T x)', 'return __sine_of(x, 1);'),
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
