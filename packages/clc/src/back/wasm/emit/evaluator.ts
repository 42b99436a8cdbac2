/**
 * Writes the code that computes a value: once for the whole batch where the items' values follow from the first one's,
 * and otherwise with a SIMD lane for each item.
 */
import { elementOf, lanesOf, scalars } from '../../../ir/index.js';
import { range } from '../../../transform/nodes.js';
import { bothNarrowed } from '../../../transform/optimise/strength.js';
import { immediate, type Local } from '../encoder/function.js';
import type { Computed, Register, Value } from '../flat/nodes.js';
import { onValues } from '../flat/values.js';
import { type Addresses, loadWide, splitAddress, storeWide } from './access.js';
import { binaryPacks, comparePacks, selectPacks, unaryPack } from './arithmetic.js';
import { bitcastPack, convertPack, multiplyWide, shiftBy } from './conversions.js';
import type { Emitter } from './emitter.js';
import type { Address } from './memory.js';
import { concatenate, constantPack, type Pack, pickLanes } from './packs.js';
import type { ItemValues } from './serial.js';

export class Evaluator {
  readonly #emitter: Emitter;

  constructor(emitter: Emitter) {
    this.#emitter = emitter;
  }

  /** The first item's value, which must not be one that varies. */
  single(value: Value): Pack {
    if (value.kind === 'constant') return constantPack(value.type, 1, value.value);
    if (value.kind === 'register') return this.#held(value, 1);
    if (value.kind === 'lane') return constantPack(scalars.uint, 1, 0);
    if (value.kind !== 'memory') return this.#operate(value as Computed, 1, (arg) => this.single(arg));
    return this.#emitter.memory.load(elementOf(value.type), lanesOf(value.type), this.#address(value.address));
  }

  /** Every item's value, in lanes. */
  wide(value: Value): Pack {
    const { lanes, memory, uniformity } = this.#emitter;
    const stride = uniformity.strideOf(value);
    if (stride === undefined) {
      if (value.kind === 'register') return this.#held(value, lanes.width);
      if (value.kind === 'memory') return loadWide(this.#emitter, value.type, this.#addresses(value.address));
      return this.#operate(value as Computed, lanes.width, (arg) => this.wide(arg));
    }
    if (value.kind === 'memory' && value.type.kind === 'scalar') {
      return memory.loadRepeated(value.type, lanes.width, this.#address(value.address));
    }
    return lanes.progression(this.single(value), stride);
  }

  /** Every item's value, in whichever form is the cheaper. */
  itemValues(value: Value): ItemValues {
    const stride = this.#emitter.uniformity.strideOf(value);
    return stride === undefined ? { wide: this.wide(value) } : { first: this.single(value), stride };
  }

  store(address: Value, value: Value): void {
    const { memory, uniformity } = this.#emitter;
    if (uniformity.isUniform(address) && uniformity.isUniform(value))
      memory.store(this.single(value), this.#address(address));
    else storeWide(this.#emitter, value.type, this.#addresses(address), this.wide(value));
  }

  #held(register: Register, items: number): Pack {
    const parts = this.#emitter.locals.get(register) as readonly Local[];
    return { element: elementOf(register.type), lanes: lanesOf(register.type) * items, parts };
  }

  #address(address: Value): Address {
    const [rest, offset] = splitAddress(address);
    return { base: this.single(rest).parts[0], offset };
  }

  #addresses(address: Value): Addresses {
    const [rest, offset] = splitAddress(address);
    return { bases: this.itemValues(rest), offset };
  }

  /** `evaluate` gives an argument for the same number of `items`. */
  #operate(value: Computed, items: number, evaluate: (arg: Value) => Pack): Pack {
    const { w, uniformity } = this.#emitter;
    const element = elementOf(value.type);

    function components(pack: Pack, picks: readonly number[]): Pack {
      const lanes = range(picks.length * items).map((lane) => picks[Math.floor(lane / items)] * items + (lane % items));
      return pickLanes(w, pack, lanes);
    }

    const repeated = (pack: Pack) => components(pack, Array(lanesOf(value.type)).fill(0));

    const maskOf = (condition: Value): Pack => {
      if (condition.type === scalars.bool) {
        return uniformity.isUniform(condition) ? this.single(condition) : repeated(evaluate(condition));
      }
      if (condition.kind === 'compare') return evaluate(condition);
      // A lane counts as true if it is negative. Shift counts wrap at the lane's width.
      return shiftBy(w, 'shr_s', evaluate(condition), immediate('i32', 63));
    };

    switch (value.kind) {
      case 'unary':
        return unaryPack(w, value.operator, evaluate(value.operand));
      case 'intrinsic':
        return unaryPack(w, value.name, evaluate(value.operand));
      case 'binary':
      case 'extremum': {
        const words = value.operator === '*' && items > 1 ? onValues(bothNarrowed)(value.left, value.right) : undefined;
        if (words) return multiplyWide(w, evaluate(words[0]), evaluate(words[1]), element);
        const count = value.operator === '<<' || value.operator === '>>' ? this.#sharedCount(value.right) : undefined;
        return binaryPacks(w, value.operator, evaluate(value.left), count ?? evaluate(value.right));
      }
      case 'compare':
        return comparePacks(w, value.operator, evaluate(value.left), evaluate(value.right), element);
      case 'select':
        return selectPacks(w, maskOf(value.condition), evaluate(value.whenTrue), evaluate(value.whenFalse));
      case 'convert':
        return convertPack(w, evaluate(value.operand), element);
      case 'bitcast':
        return bitcastPack(w, evaluate(value.operand), element);
      case 'splat':
        return repeated(evaluate(value.operand));
      case 'swizzle':
        return components(evaluate(value.operand), value.lanes);
      case 'construct':
        return concatenate(w, value.parts.map(evaluate));
    }
  }

  /** A shift count that all lanes have in common, for which there is a vector instruction. */
  #sharedCount(count: Value): Pack | undefined {
    const scalar = count.kind === 'splat' ? count.operand : count;
    return scalar.type.kind === 'scalar' && this.#emitter.uniformity.isUniform(scalar)
      ? this.single(scalar)
      : undefined;
  }
}
