/** `erf` and `erfc`: a power series below 1, and a quadrature of erfc's integral from 1/2 up. */
import { type NumericType, scalars } from '../../../ir/index.js';
import { type Definition, floats, lanewise, scalar } from '../definition.js';
import { factorial, polynomial } from './series.js';

/**
 * erfc(x) is e^(-x^2) x / pi times the integral of e^(-t^2) / (t^2 + x^2) over all t. The trapezoid rule with step h
 * gets that to within e^(-(pi / h)^2), once the poles at t = ±ix are allowed for, and all of its terms are positive.
 */
function complementTail(type: NumericType): string {
  const [step, count] = type === scalars.float ? [0.75, 5] : [0.5, 12];
  const terms = Array.from({ length: count + 1 }, (_, k) => {
    const square = (k * step) ** 2;
    return `${((k === 0 ? 1 : 2) * Math.exp(-square) * step) / Math.PI} / (z + ${square})`;
  });
  return `x = min(x, 30.0);
    T z = x * x, high = __upper_half(x);
    T sum = ${terms.reverse().join(' + ')};
    T poles = x < ${Math.PI / step} ? 2 / (exp(x * ${(2 * Math.PI) / step}) - 1) : 0;
    return __exp_extended(-high * high, __fence(high - x) * (high + x)) * (x * sum) - poles;`;
}

export const errorFunctions: readonly Definition[] = [
  scalar(floats, 'T __erfc_tail(T x)', complementTail),
  scalar(floats, 'T __erf_central(T x)', (type) => {
    const term = (k: number) => (2 * (-1) ** k) / (Math.sqrt(Math.PI) * factorial(k) * (2 * k + 1));
    return `T z = x * x;
      return x * ${polynomial(type, 'z', { term, interval: [0, 1], weight: 1.2 })};`;
  }),
  lanewise(
    floats,
    'T erf(T x)',
    `if (isnan(x)) return x;
    return copysign(fabs(x) < 1 ? __erf_central(x) : 1 - __erfc_tail(fabs(x)), x);`,
  ),
  lanewise(
    floats,
    'T erfc(T x)',
    `if (isnan(x)) return x;
    if (fabs(x) < 0.5) return 1 - __erf_central(x);
    T tail = __erfc_tail(fabs(x));
    return x < 0 ? 2 - tail : tail;`,
  ),
];
