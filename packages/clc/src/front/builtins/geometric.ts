/** The geometric functions. `length` and `normalize` hold over the whole range; their `fast_` forms need not. */
import { lanesOf, type NumericType } from '../../ir/index.js';
import { type Definition, define, floats, scalar } from './definition.js';
import { eachLane, formatOf } from './template.js';

const upToFour = [1, 2, 3, 4];
const vectors = [2, 3, 4];

/** A sum of squares between 2^-n and 2^n neither overflowed nor underflowed. Scaling by one of them cures the rest. */
function safeExponent(type: NumericType): number {
  return Math.round(formatOf(type).bias * 0.79);
}

export const geometricFunctions: readonly Definition[] = [
  define(floats, upToFour, 'S dot(T p, T q)', (type) => {
    return `return ${eachLane(lanesOf(type), (lane) => `p${lane} * q${lane}`).join(' + ')};`;
  }),
  define(floats, [3], 'T cross(T p, T q)', 'return p.yzx * q.zxy - p.zxy * q.yzx;'),
  define(floats, [4], 'T cross(T p, T q)', 'return (T)(cross(p.xyz, q.xyz), (S)0);'),

  scalar(floats, 'int __is_safe_square(T sum)', (type) => {
    const n = safeExponent(type);
    return `return as_U(sum) - as_U(0x1p-${n}) < as_U(0x1p${n}) - as_U(0x1p-${n});`;
  }),
  scalar(floats, 'T __safe_scale(T sum)', (type) => {
    const n = safeExponent(type);
    return `return as_U(sum) < as_U(1.0) ? 0x1p${n} : 0x1p-${n};`;
  }),

  scalar(floats, 'T length(T p)', 'return fabs(p);'),
  define(
    floats,
    vectors,
    'S length(T p)',
    `S sum = dot(p, p);
    if (__is_safe_square(sum)) return sqrt(sum);
    S scale = __safe_scale(sum);
    p = __fence(p * scale);
    return sqrt(dot(p, p)) / scale;`,
  ),
  define(floats, upToFour, 'S distance(T p, T q)', 'return length(p - q);'),

  scalar(floats, 'T normalize(T p)', 'return isnan(p) ? p : sign(p);'),
  define(
    floats,
    vectors,
    'T normalize(T p)',
    `S sum = dot(p, p);
    if (!__is_safe_square(sum)) {
      if (any(isnan(p))) return (T)NAN;
      if (any(isinf(p))) p = copysign(isinf(p) ? (T)1 : (T)0, p);
      else p = __fence(p * __safe_scale(sum));
      sum = dot(p, p);
      if (sum == 0) return p;
    }
    return p * rsqrt(sum);`,
  ),

  define(['float'], upToFour, 'S fast_length(T p)', 'return half_sqrt(dot(p, p));'),
  define(['float'], upToFour, 'S fast_distance(T p, T q)', 'return fast_length(p - q);'),
  define(
    ['float'],
    upToFour,
    'T fast_normalize(T p)',
    `S sum = dot(p, p);
    return sum == 0 ? p : p * half_rsqrt(sum);`,
  ),
];
