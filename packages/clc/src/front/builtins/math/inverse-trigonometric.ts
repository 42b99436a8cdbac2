/** Inverse sine, cosine and tangent. Identities bring each argument down to 1/2, where the series converge quickly. */
import type { NumericType } from '../../../ir/index.js';
import { type Definition, floats, generic, lanewise, scalar } from '../definition.js';
import { formatOf } from '../template.js';
import { halfPi, split } from './constants.js';
import { polynomial } from './series.js';

const interval = [0, 0.25] as const;

/** The coefficient of x^(2n + 1) in asin(x). */
function arcsineTerm(n: number): number {
  return n === 0 ? 1 : (arcsineTerm(n - 1) * (2 * n - 1) ** 2) / (2 * n * (2 * n + 1));
}

/** turns * pi / 2 + large + small, for a small multiple of 1/2, with the rounding error of pi put back. */
function fromQuarterTurns(type: NumericType): string {
  const [high, low] = split(halfPi, formatOf(type).mantissaBits - 3);
  return `return __fence(turns * ${high} + large) + (small + turns * ${low});`;
}

export const inverseTrigonometricFunctions: readonly Definition[] = [
  scalar(floats, 'T __from_quarter_turns(T turns, T large, T small)', fromQuarterTurns),
  // A leading term and a correction that sum to asin(|x|) up to 1/2, and beyond that to acos(|x|).
  scalar(floats, 'S2 __arcsine_parts(T x)', (type) => {
    const tail = polynomial(type, 'z', { term: (k) => arcsineTerm(k + 1), interval, weight: 0.5 });
    return `T size = fabs(x);
      T z = size > 0.5 ? __fence(1 - size) * 0.5 : size * size;
      T lead = size > 0.5 ? 2 * sqrt(z) : size;
      return (S2)(lead, lead * z * ${tail});`;
  }),
  lanewise(
    floats,
    'T asin(T x)',
    `if (__magnitude(x) > as_I(1.0)) return NAN;
    S2 parts = __arcsine_parts(x);
    return copysign(fabs(x) > 0.5 ? __from_quarter_turns(1.0, -parts.x, -parts.y) : parts.x + parts.y, x);`,
  ),
  lanewise(
    floats,
    'T acos(T x)',
    `if (__magnitude(x) > as_I(1.0)) return NAN;
    S2 parts = __arcsine_parts(x);
    if (fabs(x) > 0.5 == signbit(x)) parts = -parts;
    return __from_quarter_turns(x > 0.5 ? 0.0 : x < -0.5 ? 2.0 : 1.0, parts.x, parts.y);`,
  ),

  // The angle is measured from the nearest axis or diagonal, with one division of values that are scaled to suit it.
  lanewise(floats, 'T atan2(T y, T x)', (type) => {
    const tail = polynomial(type, 'z', { term: (k) => (-1) ** (k + 1) / (2 * k + 3), interval, weight: 0.5 });
    return `if (isunordered(x, y)) return NAN;
      T lesser = as_T(min(__magnitude(x), __magnitude(y))), greater = as_T(max(__magnitude(x), __magnitude(y)));
      S2 sides = __fence((S2)(lesser, greater) * (greater > 0x1p60 ? 0x1p-8 : greater < 0x1p-60 ? 0x1p60 : 1.0));
      if (isinf(greater) || sides.y == 0) sides = (S2)((T)isinf(lesser), 1.0);
      T turns = sides.x > 0.5 * sides.y ? 0.5 : 0.0;
      if (turns != 0) sides = (S2)(sides.x - sides.y, sides.x + sides.y);
      T t = sides.x / sides.y;
      if (__magnitude(y) > __magnitude(x)) {
        turns = 1 - turns;
        t = -t;
      }
      if (signbit(x)) {
        turns = 2 - turns;
        t = -t;
      }
      T z = t * t;
      return copysign(__from_quarter_turns(turns, t, t * z * ${tail}), y);`;
  }),
  generic(floats, 'T atan(T x)', 'return atan2(x, (T)1);'),

  ...['asin', 'acos', 'atan'].map((name) => generic(floats, `T ${name}pi(T x)`, `return ${name}(x) * ${1 / Math.PI};`)),
  generic(floats, 'T atan2pi(T y, T x)', `return atan2(y, x) * ${1 / Math.PI};`),
];
