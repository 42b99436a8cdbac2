import { describe, expect, test } from 'vitest';
import { compile } from '../../../src/compile.js';
import { builtinFinder } from '../../../src/front/checker/library.js';
import { tokenize } from '../../../src/front/lexer/lexer.js';

const words = (text: string) => text.trim().split(/\s+/);
const join = (...parts: string[][]) => parts.reduce((heads, tails) => heads.flatMap((h) => tails.map((t) => h + t)));

const vectorWidths = ['2', '3', '4', '8', '16'];
const widths = ['', ...vectorWidths];
const roundings = ['', '_rte', '_rtz', '_rtp', '_rtn'];

const families = {
  math: words(`acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos cosh cospi erfc
    erf exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot ilogb ldexp lgamma lgamma_r log log2
    log10 log1p logb mad maxmag minmag modf nan nextafter pow pown powr remainder remquo rint rootn round rsqrt sin sincos
    sinh sinpi sqrt tan tanh tanpi tgamma trunc`),
  native: join(['native_', 'half_'], words('cos divide exp exp2 exp10 log log2 log10 powr recip rsqrt sin sqrt tan')),
  integer:
    words(`abs abs_diff add_sat hadd rhadd clamp clz mad_hi mad_sat max min mul_hi rotate sub_sat upsample popcount
    mad24 mul24`),
  common: words('degrees mix radians step smoothstep sign'),
  geometric: words('cross dot distance length normalize fast_distance fast_length fast_normalize'),
  relational: words(`isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater isfinite isinf isnan
    isnormal isordered isunordered signbit any all bitselect select`),
  memory: [
    ...join(['vload', 'vstore'], vectorWidths),
    ...join(['vload_half', 'vloada_half'], widths),
    ...join(['vstore_half', 'vstorea_half'], widths, roundings),
    ...words('async_work_group_copy async_work_group_strided_copy wait_group_events prefetch shuffle shuffle2'),
  ],
  conversion: [
    ...join(['convert_', 'convert_u'], words('char short int long'), ['', '3'], ['_sat', '_rtp', '_sat_rte']),
    ...join(['convert_float'], widths, roundings.slice(1)),
  ],
};

describe.each([true, false])('with fp64 %s', (fp64) => {
  const [call] = tokenize('call');

  test.each(Object.entries(families))('every overload of the %s functions compiles', (_, names) => {
    for (const name of names) {
      const overloads = builtinFinder(fp64)(name);
      const signatures = overloads.map(({ parameters }) => parameters.map((type) => type.name).join());
      expect(signatures.length, name).toBeGreaterThan(0);
      expect(new Set(signatures).size, `${name} repeats a signature`).toBe(signatures.length);
      expect(!fp64 && signatures.join().includes('double'), name).toBe(false);
      for (const overload of overloads) overload.define(call);
    }
  });
});

test.each(Object.entries(families))('every overload for half of the %s functions compiles', (_, names) => {
  const [call] = tokenize('call');
  for (const name of names) {
    const overloads = builtinFinder(true)(name, true);
    const signatures = overloads.map(({ parameters }) => parameters.map((type) => type.name).join());
    expect(new Set(signatures).size, `${name} repeats a signature`).toBe(signatures.length);
    for (const overload of overloads) overload.define(call);
  }
});

test.each(['convert_float_sat(1)', 'convert_half_sat(1)', 'convert_int5_sat(1)', '__magnitude(1.0f)'])(
  '%s is not a function',
  (call) => {
    const { module, messages } = compile({ text: `kernel void k(global int *out) { *out = ${call}; }` });
    expect(module).toBeUndefined();
    expect(messages[0].message).toContain(call.split('(')[0]);
  },
);
