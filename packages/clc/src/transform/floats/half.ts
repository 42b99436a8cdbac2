/**
 * `half` arithmetic. An operation is done in `float` and its result rounded to `half`. That is the correctly rounded
 * result, since a float has more than twice the digits of a half. A device that has the type keeps `+`, `-` and `*`.
 */
import { binary, compare, convert } from '../../ir/build.js';
import { type Expression, type Module, scalars } from '../../ir/index.js';
import { FloatEmulator, flipSign, isOf, type RoutineFinder, shapedLike } from './emulator.js';
import { FloatRetyper } from './retype.js';

const { double, float, half } = scalars;

/** What a device does itself, exactly as OpenCL asks. */
export interface NativeHalves {
  /** It has the type, with `+`, `-`, `*` and the conversion to `float`. */
  readonly arithmetic: boolean;
  /** Its `fma` rounds once. */
  readonly fma: boolean;
  /** Its memory can have elements of the type, which keep any 16 bits. */
  readonly storage?: boolean;
}

class HalfEmulator extends FloatEmulator {
  constructor(
    findRoutine: RoutineFinder,
    private readonly isNative: boolean,
  ) {
    super(findRoutine);
  }

  protected emulate(node: Expression): Expression {
    if (node.kind === 'compare' && isOf(node.left, half)) {
      return convert(node.type, compare(node.operator, this.#widen(node.left), this.#widen(node.right)));
    }
    if (node.kind === 'convert' && isOf(node.operand, half)) return convert(node.type, this.#widen(node.operand));
    if (!isOf(node, half)) return node;
    if (node.kind === 'convert') return this.#round(node.operand);
    if (node.kind === 'binary' && node.operator === '/') return this.call('__f16_divide', node.left, node.right);
    if (this.isNative) return node;
    if (node.kind === 'unary') return flipSign(node.operand);
    if (node.kind !== 'binary') return node;
    return this.#round(binary(node.operator, this.#widen(node.left), this.#widen(node.right)));
  }

  #widen(value: Expression): Expression {
    const wide = convert(shapedLike(value, float), value);
    if (wide.kind !== 'convert' || this.isNative) return wide;
    // A result that goes straight into the next operation need not be packed into 16 bits.
    const unrounded =
      value.kind === 'call' && value.callee.role === 'builtin' && value.callee.name === '__f16_round'
        ? value.args[0]
        : value;
    return isOf(unrounded, float) ? this.call('__f16_nearest', unrounded) : this.call('__f16_widen', value);
  }

  /**
   * Never the device's own conversion, which drivers drop where the half is widened again. An integer that a float
   * cannot hold is too large for a half anyway, whereas a double must be rounded only once.
   */
  #round(value: Expression): Expression {
    return this.call('__f16_round', isOf(value, double) ? value : convert(shapedLike(value, float), value));
  }
}

/** Leaves of `half` only what the device does itself. */
export function emulateHalves(module: Module, findRoutine: RoutineFinder, isNative: boolean): Module {
  const [emulator, retyper] = [new HalfEmulator(findRoutine, isNative), new FloatRetyper(half)];
  const kernels = module.kernels.map((kernel) => emulator.definition(kernel));
  return { ...module, kernels: isNative ? kernels : kernels.map((kernel) => retyper.definition(kernel)) };
}
