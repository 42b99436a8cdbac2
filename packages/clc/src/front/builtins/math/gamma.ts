/** The gamma function and its logarithm: a series about 2 and the recurrence up to 12, then Stirling's series. */
import { scalars } from '../../../ir/index.js';
import { type Definition, floats, generic, lanewise, scalar } from '../definition.js';
import { factorial, horner, polynomial } from './series.js';

const EULER_GAMMA = 0.5772156649015329;

/** The Bernoulli numbers B(2), B(4)… */
const BERNOULLI = [1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6];

/** zeta(s) - 1: the first terms of its sum, and the Euler-Maclaurin formula for the rest. */
function zetaTail(s: number): number {
  const cut = 20;
  let sum = cut ** (1 - s) / (s - 1) + cut ** -s / 2;
  for (const [index, bernoulli] of BERNOULLI.entries()) {
    const order = 2 * index + 1;
    sum += (bernoulli * factorial(s + order - 1)) / (factorial(s - 1) * factorial(order + 1) * cut ** (s + order));
  }
  for (let n = cut - 1; n > 1; n--) sum += n ** -s;
  return sum;
}

const helpers: readonly Definition[] = [
  // lgamma(2 + t) for |t| up to 1/2.
  scalar(floats, 'T __lgamma_near_two(T t)', (type) => {
    const term = (k: number) => (k === 0 ? 1 - EULER_GAMMA : ((-1) ** (k + 1) * zetaTail(k + 1)) / (k + 1));
    return `return t * ${polynomial(type, 't', { term, interval: [-0.5, 0.5], weight: 4 })};`;
  }),
  // tgamma(x) from -1/2 to 12, but not at 0.
  scalar(
    floats,
    'T __gamma_small(T x)',
    `T nearest = rint(x), value = exp(__lgamma_near_two(__fence(x - nearest)));
    if (nearest < 2) return value / (nearest == 0 ? x * (x + 1) : x);
    for (int k = nearest - 2; k > 0; k--) value *= x - k;
    return value;`,
  ),
  // What Stirling's formula leaves out of lgamma(x).
  scalar(floats, 'T __stirling_correction(T x)', () => {
    const terms = BERNOULLI.map((bernoulli, k) => bernoulli / ((2 * k + 2) * (2 * k + 1)));
    return `T inverse = 1 / min(x, 0x1p60), z = inverse * inverse;
      return inverse * ${horner('z', terms)};`;
  }),
  scalar(
    floats,
    'T __lgamma_positive(T x)',
    `if (x >= 12) return (x - 0.5) * (log(x) - 1) + (${Math.log(2 * Math.PI) / 2 - 0.5} + __stirling_correction(x));
    if (x > 2.5) return log(__gamma_small(x));
    return x < 1.5 ? __lgamma_near_two(__fence(x - 1)) - log(x) : __lgamma_near_two(__fence(x - 2));`,
  ),
  lanewise(floats, 'intn __gamma_sign(T x)', 'return signbit(x) && !isnan(x) && signbit(sinpi(x)) ? -1 : 1;'),
];

export const gammaFunctions: readonly Definition[] = [
  ...helpers,
  // From 12 up the value is kept as `rest * root * root`, since its reciprocal may be in range when it is not.
  lanewise(floats, 'T tgamma(T x)', (type) => {
    const outOfRange = type === scalars.float ? 45 : 190;
    return `if (__magnitude(x) == 0) return copysign((T)INFINITY, x);
      if (isnan(x) || (x <= -1 && x == trunc(x))) return NAN;
      int reflected = x < -0.5;
      T size = reflected ? -x : x, rest, root = 1;
      if (size < 12) {
        rest = __gamma_small(size);
      } else {
        size = min(size, (T)${outOfRange});
        rest = ${Math.sqrt(2 * Math.PI)} * __exp_extended(-size, __stirling_correction(size));
        root = __power(size, size * 0.5 - 0.25, 0.0);
      }
      T most = __fence(rest * root);
      return reflected ? __fence(${Math.PI} / (sinpi(x) * size * most)) / root : most * root;`;
  }),
  lanewise(
    floats,
    'T lgamma(T x)',
    `if (isnan(x)) return x;
    if (!__is_regular(x) || (x < 0 && x == trunc(x))) return INFINITY;
    if (fabs(x) < 0.5) return __lgamma_near_two(x) - log1p(x) - log(as_T(__magnitude(x)));
    T value = __lgamma_positive(fabs(x));
    return x < 0 ? log(${Math.PI} / fabs(x * sinpi(x))) - value : value;`,
  ),
  generic(
    floats,
    'T lgamma_r(T x, intn *gammaSign)',
    `*gammaSign = __gamma_sign(x);
    return lgamma(x);`,
  ),
];
