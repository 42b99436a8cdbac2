/** The instructions of WebAssembly that the compiler uses, by their names in the text format. */
import { unsigned } from './numbers.js';

const SATURATING = 0xfc;
const SIMD = 0xfd;
const ATOMIC = 0xfe;

const INTEGER_COMPARISONS = 'eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u';
const INTEGER_ARITHMETIC = 'clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u';
const FLOAT_COMPARISONS = 'eq ne lt gt le ge';
const FLOAT_ARITHMETIC = 'abs neg ceil floor trunc nearest sqrt add sub mul div';
const FLOAT_FROM_INTEGER = 'convert_i32_s convert_i32_u convert_i64_s convert_i64_u';
const INTEGER_FROM_FLOAT = 'trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u';

/** Instructions of one family with consecutive numbers. A `-` skips a number. */
type Run = readonly [first: number, family: string, names: string];

const PLAIN_RUNS: readonly Run[] = [
  [0x02, '', 'block loop if else'],
  [0x0b, '', 'end br br_if - - call'],
  [0x1b, '', 'select'],
  [0x20, 'local', 'get set'],
  [0x28, 'i32', 'load - - - load8_s load8_u load16_s load16_u'],
  [0x29, 'i64', 'load'],
  [0x2a, 'f32', 'load'],
  [0x2b, 'f64', 'load'],
  [0x36, 'i32', 'store - - - store8 store16'],
  [0x37, 'i64', 'store'],
  [0x38, 'f32', 'store'],
  [0x39, 'f64', 'store'],
  [0x41, 'i32', 'const'],
  [0x42, 'i64', 'const'],
  [0x43, 'f32', 'const'],
  [0x44, 'f64', 'const'],
  [0x45, 'i32', `eqz ${INTEGER_COMPARISONS}`],
  [0x50, 'i64', `eqz ${INTEGER_COMPARISONS}`],
  [0x5b, 'f32', FLOAT_COMPARISONS],
  [0x61, 'f64', FLOAT_COMPARISONS],
  [0x67, 'i32', INTEGER_ARITHMETIC],
  [0x79, 'i64', INTEGER_ARITHMETIC],
  [0x8b, 'f32', FLOAT_ARITHMETIC],
  [0x99, 'f64', FLOAT_ARITHMETIC],
  [0xa7, 'i32', 'wrap_i64'],
  [0xac, 'i64', 'extend_i32_s extend_i32_u'],
  [0xb2, 'f32', `${FLOAT_FROM_INTEGER} demote_f64`],
  [0xb7, 'f64', `${FLOAT_FROM_INTEGER} promote_f32`],
  [0xbc, 'i32', 'reinterpret_f32'],
  [0xbd, 'i64', 'reinterpret_f64'],
  [0xbe, 'f32', 'reinterpret_i32'],
  [0xbf, 'f64', 'reinterpret_i64'],
];

const SATURATING_RUNS: readonly Run[] = [
  [0, 'i32', INTEGER_FROM_FLOAT],
  [4, 'i64', INTEGER_FROM_FLOAT],
];

const SIMD_RUNS: readonly Run[] = [
  [0, 'v128', 'load - - - - - - - - load32_splat load64_splat store const'],
  [13, 'i8x16', 'shuffle'],
  [17, 'i32x4', 'splat'],
  [18, 'i64x2', 'splat'],
  [19, 'f32x4', 'splat'],
  [20, 'f64x2', 'splat'],
  [27, 'i32x4', 'extract_lane replace_lane'],
  [29, 'i64x2', 'extract_lane replace_lane'],
  [31, 'f32x4', 'extract_lane replace_lane'],
  [33, 'f64x2', 'extract_lane replace_lane'],
  [55, 'i32x4', INTEGER_COMPARISONS],
  [65, 'f32x4', FLOAT_COMPARISONS],
  [71, 'f64x2', FLOAT_COMPARISONS],
  [77, 'v128', 'not and andnot or xor bitselect any_true'],
  [86, 'v128', 'load32_lane load64_lane store8_lane store16_lane store32_lane store64_lane load32_zero load64_zero'],
  [94, 'f32x4', 'demote_f64x2_zero'],
  [95, 'f64x2', 'promote_low_f32x4'],
  [103, 'f32x4', 'ceil floor trunc nearest'],
  [116, 'f64x2', 'ceil floor - - - - trunc'],
  [135, 'i16x8', 'extend_low_i8x16_s - extend_low_i8x16_u'],
  [148, 'f64x2', 'nearest'],
  [161, 'i32x4', 'neg - all_true bitmask - - extend_low_i16x8_s - extend_low_i16x8_u'],
  [171, 'i32x4', 'shl shr_s shr_u add - - sub - - - mul min_s min_u max_s max_u'],
  [193, 'i64x2', 'neg - - - - - extend_low_i32x4_s - extend_low_i32x4_u'],
  [203, 'i64x2', 'shl shr_s shr_u add - - sub - - - mul eq ne lt_s gt_s le_s ge_s'],
  [220, 'i64x2', 'extmul_low_i32x4_s extmul_high_i32x4_s extmul_low_i32x4_u extmul_high_i32x4_u'],
  [224, 'f32x4', 'abs neg - sqrt add sub mul div - - pmin pmax'],
  [236, 'f64x2', 'abs neg - sqrt add sub mul div - - pmin pmax'],
  [248, 'i32x4', 'trunc_sat_f32x4_s trunc_sat_f32x4_u - - trunc_sat_f64x2_s_zero trunc_sat_f64x2_u_zero'],
  [250, 'f32x4', 'convert_i32x4_s convert_i32x4_u'],
  [254, 'f64x2', 'convert_low_i32x4_s convert_low_i32x4_u'],
];

const ATOMIC_RUNS: readonly Run[] = [
  [0x03, 'atomic', 'fence'],
  ...['add', 'sub', 'and', 'or', 'xor', 'xchg', 'cmpxchg'].flatMap((name, index): Run[] => [
    [0x1e + 7 * index, 'i32.atomic.rmw', name],
    [0x1f + 7 * index, 'i64.atomic.rmw', name],
  ]),
];

const OPCODES = new Map<string, readonly number[]>();

function define(runs: readonly Run[], encode: (code: number) => number[]): void {
  for (const [first, family, names] of runs) {
    names.split(' ').forEach((name, index) => {
      if (name !== '-') OPCODES.set(family ? `${family}.${name}` : name, encode(first + index));
    });
  }
}

define(PLAIN_RUNS, (code) => [code]);
define(SATURATING_RUNS, (code) => [SATURATING, code]);
define(SIMD_RUNS, (code) => [SIMD].concat(unsigned(code)));
define(ATOMIC_RUNS, (code) => [ATOMIC, code]);

export function hasOpcode(name: string): boolean {
  return OPCODES.has(name);
}

export function opcode(name: string): readonly number[] {
  const bytes = OPCODES.get(name);
  if (!bytes) throw new TypeError(`WebAssembly has no instruction ${name}`);
  return bytes;
}
