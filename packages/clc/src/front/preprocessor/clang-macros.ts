/** What Clang adds to OpenCL C. Native drivers are built on it, so kernels often use these without a guard. */

type Definition = [name: string, rest: string];

const QUESTIONS = 'attribute builtin c_attribute cpp_attribute declspec_attribute extension feature include warning';
const LIMITS = 'CHAR_BIT SCHAR_MAX SHRT_MAX INT_MAX LONG_MAX FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON';

/** `__builtin_clz`, and the forms for 64 bits. */
function bitCounts(name: string): Definition[] {
  return ['', 'l', 'll'].map((suffix) => [
    `__builtin_${name}${suffix}`,
    `(x) ((int)${name}((u${suffix ? 'long' : 'int'})(x)))`,
  ]);
}

/** Each name, with what follows it in its `#define`. */
export const clangMacros: readonly Definition[] = [
  // "No" leads a program to its portable code. Core has answered each `__has_include` that names its file.
  ...QUESTIONS.split(' ').map((what): Definition => [`__has_${what}`, '(...) 0']),
  ...LIMITS.split(' ').map((name): Definition => [`__${name}__`, ` ${name}`]),
  ...['clz', 'ctz', 'popcount'].flatMap(bitCounts),
  ...['assume', 'prefetch', 'unreachable'].map((hint): Definition => [`__builtin_${hint}`, '(...) ((void)0)']),
  ['__builtin_expect', '(value, expected) (value)'],
  ['__builtin_offsetof', '(type, member) ((size_t)&((type*)0)->member)'],
  ['__builtin_bswap16', '(x) as_ushort(as_uchar2((ushort)(x)).s10)'],
  ['__builtin_bswap32', '(x) as_uint(as_uchar4((uint)(x)).s3210)'],
  ['__builtin_bswap64', '(x) as_ulong(as_uchar8((ulong)(x)).s76543210)'],
  ['__builtin_inff', '() INFINITY'],
  ['__builtin_huge_valf', '() INFINITY'],
  ['__FUNCTION__', ' __func__'],
  ['__PRETTY_FUNCTION__', ' __func__'],
];
