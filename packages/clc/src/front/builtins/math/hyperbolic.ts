/** The hyperbolic functions and their inverses, arranged so that nothing cancels near 0 or overflows early. */
import { type Definition, floats, lanewise } from '../definition.js';
import { factorial, polynomial } from './series.js';

export const hyperbolicFunctions: readonly Definition[] = [
  lanewise(floats, 'T sinh(T x)', (type) => {
    const tail = polynomial(type, 'z', { term: (k) => 1 / factorial(2 * k + 3), interval: [0, 1], weight: 1 });
    return `T z = x * x;
      if (__magnitude(x) < as_I(1.0)) return copysign(x + x * z * ${tail}, x);
      T rising = __exp_halved(fabs(x));
      return copysign(rising - 0.25 / min(rising, 0x1p60), x);`;
  }),
  lanewise(
    floats,
    'T cosh(T x)',
    `T rising = __exp_halved(fabs(x));
    return __magnitude(x) == 0 ? 1 : rising + 0.25 / min(rising, 0x1p60);`,
  ),
  lanewise(
    floats,
    'T tanh(T x)',
    `T size = fabs(x), grown = __expm1_moderate(2 * min(size, 20.0));
    T ratio = (size < 0.55 ? grown : 2) / (grown + 2);
    return isnan(x) ? x : copysign(size < 0.55 ? ratio : 1 - ratio, x);`,
  ),

  lanewise(
    floats,
    'T asinh(T x)',
    `T size = fabs(x), square = x * x;
    if (__magnitude(x) > as_I(0x1p28)) return copysign(log(size) + ${Math.LN2}, x);
    return copysign(log1p(size + square / (1 + sqrt(1 + square))), x);`,
  ),
  lanewise(
    floats,
    'T acosh(T x)',
    `if (as_I(x) < as_I(1.0)) return NAN;
    if (as_I(x) > as_I(0x1p28)) return log(x) + ${Math.LN2};
    T above = __fence(x - 1);
    return log1p(above + sqrt(above * above + 2 * above));`,
  ),
  lanewise(
    floats,
    'T atanh(T x)',
    `if (__magnitude(x) >= as_I(1.0)) return __magnitude(x) == as_I(1.0) ? copysign((T)INFINITY, x) : (T)NAN;
    T size = fabs(x);
    return copysign(0.5 * log1p(2 * (size + size * size / (1 - size))), x);`,
  ),
];
