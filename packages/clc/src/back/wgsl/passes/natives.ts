/** The built-in functions that WGSL does exactly enough by itself. */
import { binary, bitcast, constant, convert, read, splat, swizzle, unary, zero } from '../../../ir/build.js';
import {
  type Call,
  type Expression,
  elementOf,
  type FunctionDefinition,
  isNumeric,
  lanesOf,
  type MathOptions,
  maskOf,
  type NumericType,
  type ScalarType,
  scalars,
  vectorOf,
} from '../../../ir/index.js';
import {
  cached,
  call,
  construct,
  declare,
  define,
  native,
  returnStatement,
  temporary,
} from '../../../transform/nodes.js';
import type { Instruction } from '../instructions.js';

/** What decides how exact a built-in must be. */
export interface Precision extends MathOptions {
  /** Whether the device's instruction may replace the exact routine. Asked only where a kernel has a use for it. */
  trusts(instruction: Instruction): boolean;
  /** Whether the device's `fma` of halves rounds once. */
  readonly fusesHalves: boolean;
}

type NativeForm = (args: readonly Expression[], type: NumericType) => Expression;

function wgsl(name: string): NativeForm {
  return (args, type) => call(native(name, type), args);
}

// WGSL's own clamp refuses constant bounds that are out of order, even in code that never runs.
const clamp: NativeForm = ([value, low, high], type) => wgsl('min')([wgsl('max')([value, low], type), high], type);

const multiplyAdd: NativeForm = ([a, b, c]) => binary('+', binary('*', a, b), c);

const EXACT = new Map<string, NativeForm>([
  ['min', wgsl('min')],
  ['max', wgsl('max')],
  ['mad', wgsl('fma')],
  ['mad24', multiplyAdd],
  ['mul24', ([a, b]) => binary('*', a, b)],
]);

/** These differ from WGSL's only for a NaN. */
const FINITE = new Map<string, NativeForm>([
  ['fmin', wgsl('min')],
  ['fmax', wgsl('max')],
  ['clamp', clamp],
]);

/** For `native_` forms, and for the plain ones under relaxed math. */
const FAST = new Map<string, NativeForm>([
  ...['sin', 'cos', 'tan', 'exp', 'exp2', 'log', 'log2', 'sqrt', 'fma'].map((name) => [name, wgsl(name)] as const),
  ['rsqrt', wgsl('inverseSqrt')],
  ['powr', wgsl('pow')],
  // The library's core of pow, pown, rootn and cbrt.
  ['__power', ([x, y, extra], type) => wgsl('pow')([wgsl('abs')([x], type), binary('+', y, extra)], type)],
  ['divide', ([a, b]) => binary('/', a, b)],
  ['recip', ([x], type) => binary('/', constant(type, 1), x)],
  ['exp10', ([x], type) => wgsl('exp2')([binary('*', x, constant(type, Math.log2(10)))], type)],
  ['log10', (args, type) => binary('*', wgsl('log2')(args, type), constant(type, Math.log10(2)))],
]);

/** WGSL bounds only the absolute error of the other `half_` functions, which is too little near their zeros. */
const NATIVE_HALF_FUNCTIONS = /^half_(exp|exp2|exp10|sqrt|rsqrt|recip|divide)$/;

/** The library's routines between a `float` and the bits of the nearest `half`. */
const HALF_CONVERSION = /^__(from_half|to_half|to_half_rte)$/;

function convertHalf(value: Expression, type: NumericType): Expression {
  const pair = vectorOf(scalars.float, 2);
  if (type === scalars.float) return swizzle(wgsl('unpack2x16float')([convert(scalars.uint, value)], pair), [0]);
  const bits = wgsl('pack2x16float')([construct(pair, [value, zero(scalars.float)])], scalars.uint);
  // This only turns one NaN into another. It is the remedy for the driver fault `dropped-half-rounding`.
  return convert(type, wgsl('min')([bits, constant(scalars.uint, 0xfffe)], scalars.uint));
}

function nativeFormOf(name: string, element: ScalarType, precision: Precision): NativeForm | undefined {
  if (element === scalars.half) return name === 'fma' && precision.fusesHalves ? wgsl(name) : EXACT.get(name);
  if (name.startsWith('native_') || NATIVE_HALF_FUNCTIONS.test(name)) return FAST.get(name.replace(/^[a-z]+_/, ''));
  if (FINITE.has(name)) {
    const exact = element.family !== 'float' || precision.finiteOnly || precision.trusts('min-max');
    return exact ? FINITE.get(name) : undefined;
  }
  if (!precision.relaxed && (name === 'exp' || name === 'exp2') && precision.trusts('exp2')) {
    if (name === 'exp2') return wgsl(name);
    if (precision.trusts('fma')) return (args, type) => call(exactExponential(type), args);
  }
  const fast = precision.relaxed || name === 'rsqrt' || (name === 'fma' && precision.trusts('fma'));
  return EXACT.get(name) ?? (fast ? FAST.get(name.replace(/^half_/, '')) : undefined);
}

/** A call of a built-in as WGSL's own operations, where they will do. */
export function nativeForm({ callee, args, type }: Call, precision: Precision): Expression | undefined {
  if (callee.role !== 'builtin' || !isNumeric(type) || elementOf(type).size > 4) return undefined;
  if (callee.name === 'dot' && args[0].type.kind === 'vector' && type === scalars.float) return wgsl('dot')(args, type);
  if (HALF_CONVERSION.test(callee.name) && [type, args[0].type].includes(scalars.float)) {
    return precision.trusts('half-conversion') ? convertHalf(args[0], type) : undefined;
  }
  if (callee.name === 'mul_hi' && type === scalars.uint && args.some(({ kind }) => kind === 'constant')) {
    // The writer has a shorter product for a constant, which it would not see inside the library's function.
    const [a, b] = args.map((arg) => convert(scalars.ulong, arg));
    return convert(type, binary('>>', binary('*', a, b), constant(scalars.ulong, 32)));
  }
  const widened = args.map((arg) => (arg.type === elementOf(type) ? splat(type, arg) : arg));
  return nativeFormOf(callee.name, elementOf(type), precision)?.(widened, type);
}

const exactConversions = new WeakMap<NumericType, FunctionDefinition>();

/** Converts `uint` lanes to `float` by halves, which are exact, so that only their sum rounds. */
export function exactConversion(type: NumericType): FunctionDefinition {
  return cached(exactConversions, type, () => {
    const words = vectorOf(scalars.uint, lanesOf(type));
    const x = temporary('x', words);
    const half = (bits: Expression) => convert(type, convert(maskOf(words), bits));
    const high = binary('*', half(binary('>>', read(x), constant(words, 16))), constant(type, 65_536));
    const low = half(binary('&', read(x), constant(words, 0xffff)));
    return define(`${words.name}_to_float`, [x], type, [returnStatement(binary('+', high, low))]);
  });
}

const exactExponentials = new WeakMap<NumericType, FunctionDefinition>();

/** Adding this to a small float rounds it to a whole number, which then stands in the low bits. */
const ROUNDER = 1.5 * 2 ** 23;

/** `exp(x)` as `exp2(x / ln(2) - k) * 2^k`, for the nearest whole `k` that a normal float has as its exponent. */
function exactExponential(type: NumericType): FunctionDefinition {
  return cached(exactExponentials, type, () => {
    const words = vectorOf(scalars.uint, lanesOf(type));
    const [x, field] = [temporary('x', type), temporary('field', words)];
    const number = (value: number) => constant(type, value);
    const fma = (a: Expression, b: number, c: Expression) => wgsl('fma')([a, number(b), c], type);
    // The 253 steps from the least exponent to the greatest are scaled to 1, since `saturate` costs nothing.
    const share = wgsl('saturate')([fma(read(x), Math.LOG2E / 253, number(126 / 253))], type);
    // As in the library's `__fence`, this keeps a driver from cancelling the rounder.
    const rounded = bitcast(type, wgsl('min')([read(field), constant(words, 0xfffffffe)], words));
    const k = binary('-', rounded, number(ROUNDER + 127));
    const rest = fma(read(x), Math.LOG2E - Math.fround(Math.LOG2E), fma(read(x), Math.LOG2E, unary('-', k)));
    const scale = bitcast(type, binary('<<', read(field), constant(words, 23)));
    return define(`exp_${type.name}`, [x], type, [
      declare(field, bitcast(words, fma(share, 253, number(ROUNDER + 1)))),
      returnStatement(binary('*', wgsl('exp2')([rest], type), scale)),
    ]);
  });
}
