/** The common functions. `min`, `max` and `clamp` are for integers too. */
import { type Definition, floats, generic, integers, numbers, widening } from './definition.js';

export const commonFunctions: readonly Definition[] = [
  generic(numbers, 'T min(T x, T y)', 'return y < x ? y : x;'),
  widening(numbers, 'T min(T x, S y)'),
  generic(numbers, 'T max(T x, T y)', 'return x < y ? y : x;'),
  widening(numbers, 'T max(T x, S y)'),
  generic(floats, 'T clamp(T x, T low, T high)', 'return fmin(fmax(x, low), high);'),
  widening(floats, 'T clamp(T x, S low, S high)'),
  generic(integers, 'T clamp(T x, T low, T high)', 'return min(max(x, low), high);'),
  widening(integers, 'T clamp(T x, S low, S high)'),

  generic(floats, 'T degrees(T angle)', `return angle * ${180 / Math.PI};`),
  generic(floats, 'T radians(T angle)', `return angle * ${Math.PI / 180};`),
  generic(floats, 'T sign(T x)', 'return isnan(x) ? (T)0 : copysign(__magnitude(x) == 0 ? (T)0 : (T)1, x);'),

  generic(floats, 'T mix(T x, T y, T a)', 'return x + (y - x) * a;'),
  widening(floats, 'T mix(T x, T y, S a)'),
  generic(floats, 'T step(T edge, T x)', 'return x < edge ? (T)0 : (T)1;'),
  widening(floats, 'T step(S edge, T x)'),
  generic(
    floats,
    'T smoothstep(T from, T to, T x)',
    `T t = min(max((x - from) / (to - from), (T)0), (T)1);
    return t * t * (3 - 2 * t);`,
  ),
  widening(floats, 'T smoothstep(S from, S to, T x)'),
];
