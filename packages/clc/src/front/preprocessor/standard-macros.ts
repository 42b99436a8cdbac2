/** The macros that OpenCL C 1.2 defines on every device. */
import { imageMacros } from '../../images/constants.js';
import { tokenize } from '../lexer/lexer.js';
import { clangMacros } from './clang-macros.js';
import { type Macro, parseMacro } from './macro.js';

export const MATH_CONSTANTS = {
  E: Math.E,
  LOG2E: Math.LOG2E,
  LOG10E: Math.LOG10E,
  LN2: Math.LN2,
  LN10: Math.LN10,
  PI: Math.PI,
  PI_2: Math.PI / 2,
  PI_4: Math.PI / 4,
  '1_PI': 1 / Math.PI,
  '2_PI': 2 / Math.PI,
  '2_SQRTPI': 2 / Math.sqrt(Math.PI),
  SQRT2: Math.SQRT2,
  SQRT1_2: Math.SQRT1_2,
};

const KERNEL_EXEC = '(X, type) __kernel __attribute__((work_group_size_hint(X, 1, 1), vec_type_hint(type)))';

const VALUES: Record<string, string | number> = {
  __OPENCL_VERSION__: 120,
  __OPENCL_C_VERSION__: 120,
  __STDC__: 1,
  __STDC_VERSION__: '199901L',
  CL_VERSION_1_0: 100,
  CL_VERSION_1_1: 110,
  CL_VERSION_1_2: 120,
  CL_VERSION_2_0: 200,
  CL_VERSION_3_0: 300,
  NULL: '((void*)0)',
  CLK_LOCAL_MEM_FENCE: 1,
  CLK_GLOBAL_MEM_FENCE: 2,
  CLK_IMAGE_MEM_FENCE: 4,
  CHAR_BIT: 8,
  CHAR_MAX: 127,
  CHAR_MIN: '(-128)',
  SCHAR_MAX: 127,
  SCHAR_MIN: '(-128)',
  UCHAR_MAX: 255,
  SHRT_MAX: 32767,
  SHRT_MIN: '(-32768)',
  USHRT_MAX: 65535,
  INT_MAX: 2147483647,
  INT_MIN: '(-2147483647 - 1)',
  UINT_MAX: '0xffffffffU',
  LONG_MAX: '0x7fffffffffffffffL',
  LONG_MIN: '(-0x7fffffffffffffffL - 1)',
  ULONG_MAX: '0xffffffffffffffffUL',
  MAXFLOAT: '0x1.fffffep127f',
  INFINITY: '(1.0f / 0.0f)',
  HUGE_VALF: '(1.0f / 0.0f)',
  HUGE_VAL: '(1.0 / 0.0)',
  NAN: '(0.0f / 0.0f)',
  FP_ILOGB0: '(-2147483647 - 1)',
  FP_ILOGBNAN: 2147483647,
  FLT_DIG: 6,
  FLT_MANT_DIG: 24,
  FLT_MAX_10_EXP: 38,
  FLT_MAX_EXP: 128,
  FLT_MIN_10_EXP: '(-37)',
  FLT_MIN_EXP: '(-125)',
  FLT_RADIX: 2,
  FLT_MAX: '0x1.fffffep127f',
  FLT_MIN: '0x1p-126f',
  FLT_EPSILON: '0x1p-23f',
  DBL_DIG: 15,
  DBL_MANT_DIG: 53,
  DBL_MAX_10_EXP: 308,
  DBL_MAX_EXP: 1024,
  DBL_MIN_10_EXP: '(-307)',
  DBL_MIN_EXP: '(-1021)',
  DBL_RADIX: 2,
  DBL_MAX: '0x1.fffffffffffffp1023',
  DBL_MIN: '0x1p-1022',
  DBL_EPSILON: '0x1p-52',
};

/** What follows each name in its `#define`. Every process makes this, so it does without spreads and iterators. */
const definitions = new Map(clangMacros).set('kernel_exec', KERNEL_EXEC).set('__kernel_exec', KERNEL_EXEC);
for (const name in VALUES) definitions.set(name, ` ${VALUES[name]}`);
for (const name in MATH_CONSTANTS) {
  const value = ` ${MATH_CONSTANTS[name as keyof typeof MATH_CONSTANTS]}`;
  definitions.set(`M_${name}`, value).set(`M_${name}_F`, `${value}f`);
}
imageMacros().forEach((macro) => {
  definitions.set(`CLK_${macro[0]}`, ` ${macro[1]}`);
});

const parsed = new Map<string, Macro>();

export function standardMacro(name: string): Macro | undefined {
  const definition = definitions.get(name);
  if (definition === undefined) return undefined;
  if (!parsed.has(name)) {
    const [first, ...rest] = tokenize(name + definition);
    parsed.set(name, parseMacro(first, rest));
  }
  return parsed.get(name);
}
