import { elementOf, lanesOf, type NumericType, scalars } from '@kernelport/clc/internal';
import { GUARD_BYTES } from '../abi.js';
import { type FunctionWriter, immediate, type Local, type Operand } from '../encoder/function.js';
import type { Operation, Register, Value } from '../flat/nodes.js';
import { splitConstant } from '../flat/values.js';
import type { Uniformity } from '../passes/uniformity.js';
import { binaryPacks, comparePacks, selectPacks, unaryPack } from './arithmetic.js';
import { bitcastPack, convertPack, shiftBy } from './conversions.js';
import type { Lanes } from './lanes.js';
import type { Address, Memory } from './memory.js';
import { apply, concatenate, constantPack, type Pack, partTypes, pickLanes, range } from './packs.js';

/** What the code of one function is written with. */
export interface Emitter {
  readonly w: FunctionWriter;
  readonly lanes: Lanes;
  readonly memory: Memory;
  readonly uniformity: Uniformity;
  readonly locals: ReadonlyMap<Register, readonly Local[]>;
}

/** The largest constant that is split off an address, leaving room for the offsets of a batch's parts. */
const MAX_OFFSET = GUARD_BYTES / 2;

function splitAddress(address: Value): [rest: Value, offset: number] {
  const [rest, offset] = splitConstant(address);
  return rest && offset >= 0 && offset <= MAX_OFFSET ? [rest, offset] : [address, 0];
}

/** Computes values, and loads and stores them. */
export class Evaluator {
  readonly #w: FunctionWriter;
  readonly #lanes: Lanes;
  readonly #memory: Memory;
  readonly #uniformity: Uniformity;
  readonly #locals: Emitter['locals'];

  constructor({ w, lanes, memory, uniformity, locals }: Emitter) {
    this.#w = w;
    this.#lanes = lanes;
    this.#memory = memory;
    this.#uniformity = uniformity;
    this.#locals = locals;
  }

  /** The first item's value, which must not be one that varies. */
  single(value: Value): Pack {
    if (value.kind === 'constant') return constantPack(value.type, 1, value.value);
    if (value.kind === 'register') return this.#held(value, 1);
    if (value.kind === 'lane') return constantPack(scalars.uint, 1, 0);
    if (value.kind === 'load')
      return this.#memory.load(elementOf(value.type), lanesOf(value.type), this.#address(value.args[0]));
    return this.#operate(value, 1, (arg) => this.single(arg));
  }

  /** Every item's value. */
  wide(value: Value): Pack {
    const { width } = this.#lanes;
    const stride = this.#uniformity.strideOf(value);
    if (stride === undefined) {
      if (value.kind === 'register') return this.#held(value, width);
      if (value.kind === 'load') return this.#loadWide(value.type, value.args[0]);
      return this.#operate(value as Operation, width, (arg) => this.wide(arg));
    }
    if (value.kind === 'load' && value.type.kind === 'scalar') {
      return this.#memory.loadRepeated(value.type, width, this.#address(value.args[0]));
    }
    return this.#progression(this.single(value), stride);
  }

  /** Evaluates a value, and gives a way to take one item's share of it. */
  perItem(value: Value): (item: number) => Pack {
    const stride = this.#uniformity.strideOf(value);
    if (stride === undefined) {
      const wide = this.wide(value);
      return (item) => this.#lanes.item(wide, item);
    }
    const first = this.single(value);
    return (item) =>
      stride * item === 0
        ? first
        : apply(this.#w, 'add', first, constantPack(first.element, 1, Math.imul(stride, item)));
  }

  store(address: Value, value: Value): void {
    const [w, lanes, memory] = [this.#w, this.#lanes, this.#memory];
    const stride = this.#uniformity.strideOf(address);
    if (stride === 0 && this.#uniformity.strideOf(value) === 0) {
      memory.store(this.single(value), this.#address(address));
      return;
    }
    const wide = this.wide(value);
    const spread = this.#spread(address, value.type);
    const scatter = () => {
      const singles = value.type.kind === 'vector' ? lanes.split(wide) : undefined;
      lanes.forEach((item) => memory.store(singles?.[item] ?? lanes.item(wide, item), spread.addressOf(item)));
    };
    const conditions = [spread.consecutive, lanes.full || !spread.consecutive ? true : lanes.all(lanes.mask)];
    const tests = conditions.filter((condition) => typeof condition !== 'boolean');
    if (spread.consecutive === false) scatter();
    else if (tests.length === 0) memory.store(wide, spread.addressOf(0));
    else
      w.if(
        tests.reduce((a, b) => w.compute('i32', 'i32.and', [a, b])),
        () => memory.store(wide, spread.addressOf(0)),
        scatter,
      );
  }

  #held(register: Register, items: number): Pack {
    const parts = this.#locals.get(register) as readonly Local[];
    return { element: elementOf(register.type), lanes: lanesOf(register.type) * items, parts };
  }

  #address(address: Value): Address {
    const [rest, offset] = splitAddress(address);
    return { base: this.single(rest).parts[0], offset };
  }

  #progression(first: Pack, stride: number): Pack {
    const repeated = this.#lanes.broadcast(first);
    if (stride === 0) return repeated;
    const steps = range(this.#lanes.width).map((item) => constantPack(first.element, 1, Math.imul(stride, item)));
    return apply(this.#w, 'add', repeated, concatenate(this.#w, steps));
  }

  /** Where the items' values of a type lie. Whether they follow one another is known now, or else tested. */
  #spread(address: Value, type: NumericType): Spread {
    const w = this.#w;
    const [rest, offset] = splitAddress(address);
    const stride = this.#uniformity.strideOf(rest);
    const isScalar = type.kind === 'scalar';
    if (stride !== undefined) {
      const first = this.single(rest);
      const isNear = stride >= 0 && stride * this.#lanes.width <= MAX_OFFSET;
      const addressOf = (item: number): Address =>
        isNear
          ? { base: first.parts[0], offset: offset + item * stride }
          : { base: w.compute('i32', 'i32.add', [first.parts[0], immediate('i32', Math.imul(item, stride))]), offset };
      const all = isNear ? undefined : () => this.#progression(first, stride);
      return { consecutive: isScalar && stride === type.size, addressOf, all, offset };
    }
    // An index that is clamped, or divided and put together again, is still consecutive for most batches.
    const bases = this.wide(rest);
    const expected = () => this.#progression(pickLanes(w, bases, [0]), type.size);
    return {
      consecutive: isScalar && this.#lanes.all(comparePacks(w, '==', bases, expected())),
      addressOf: (item) => ({ base: pickLanes(w, bases, [item]).parts[0], offset }),
      all: () => bases,
      offset,
    };
  }

  /** Near a running item's address any memory can be read. Idle items whose addresses may be far off read address 0. */
  #loadWide(type: NumericType, address: Value): Pack {
    const [w, lanes, memory] = [this.#w, this.#lanes, this.#memory];
    const element = elementOf(type);
    const { consecutive, addressOf, all, offset } = this.#spread(address, type);
    const together = () => memory.load(element, lanes.width, addressOf(0));

    function gather(): Pack {
      const masked = all && !lanes.full ? apply(w, 'and', all(), lanes.mask) : undefined;
      const addresses = range(lanes.width).map((item) =>
        masked ? { base: pickLanes(w, masked, [item]).parts[0], offset } : addressOf(item),
      );
      if (type.kind === 'scalar') return memory.gather(element, addresses);
      return lanes.join(addresses.map((own) => memory.load(element, type.lanes, own)));
    }

    if (typeof consecutive === 'boolean') return consecutive ? together() : gather();
    const parts = partTypes(element, lanes.width).map((partType) => w.temporary(partType));
    const into = (load: () => Pack) => () => w.scope(() => w.assign(parts, load().parts));
    w.if(consecutive, into(together), into(gather));
    return { element, lanes: lanes.width, parts };
  }

  /** `evaluate` gives an argument for the same `items`. */
  #operate(value: Operation, items: number, evaluate: (arg: Value) => Pack): Pack {
    const w = this.#w;
    const [first, second, third] = value.args;
    const element = elementOf(value.type);
    const components = (pack: Pack, picks: readonly number[]) =>
      pickLanes(
        w,
        pack,
        picks.flatMap((pick) => range(items).map((item) => pick * items + item)),
      );
    const repeated = (pack: Pack) => components(pack, Array(lanesOf(value.type)).fill(0));
    switch (value.kind) {
      case 'unary':
        return unaryPack(w, value.operator, evaluate(first));
      case 'binary': {
        const count = value.operator === '<<' || value.operator === '>>' ? this.#sharedCount(second) : undefined;
        return binaryPacks(w, value.operator, evaluate(first), count ?? evaluate(second));
      }
      case 'compare':
        return comparePacks(w, value.operator, evaluate(first), evaluate(second), element);
      case 'select': {
        const isBool = first.type === scalars.bool;
        const condition =
          isBool && !this.#uniformity.varies(first)
            ? this.single(first)
            : isBool
              ? repeated(evaluate(first))
              : this.#signs(first, evaluate(first));
        return selectPacks(w, condition, evaluate(second), evaluate(third));
      }
      case 'convert':
        return convertPack(w, evaluate(first), element);
      case 'bitcast':
        return bitcastPack(w, evaluate(first), element);
      case 'splat':
        return repeated(evaluate(first));
      case 'swizzle':
        return components(evaluate(first), value.lanes);
      default:
        return concatenate(w, value.args.map(evaluate));
    }
  }

  /** A shift count that all lanes have in common, for which there is a vector instruction. */
  #sharedCount(count: Value): Pack | undefined {
    const scalar = count.kind === 'splat' ? count.args[0] : count;
    return scalar.type.kind === 'scalar' && this.#uniformity.strideOf(scalar) === 0 ? this.single(scalar) : undefined;
  }

  /** A mask of the negative lanes. */
  #signs(value: Value, pack: Pack): Pack {
    return value.kind === 'compare' ? pack : shiftBy(this.#w, 'shr_s', pack, immediate('i32', 63));
  }
}

interface Spread {
  readonly consecutive: boolean | Operand;
  addressOf(item: number): Address;
  /** Every item's address without `offset`, unless they are known to be near one another. */
  readonly all: (() => Pack) | undefined;
  readonly offset: number;
}
