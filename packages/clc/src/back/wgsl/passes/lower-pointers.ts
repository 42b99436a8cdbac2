/** The arithmetic of `lower.ts` on pointers: from expressions to addresses, and between addresses and numbers. */
import { binary, compare, constant, convert, select, zero } from '../../../ir/build.js';
import {
  type Call,
  type Compare,
  type Distance,
  type Expression,
  type Place,
  type PointerType,
  SPACE_CODES,
  scalars,
  type Variable,
} from '../../../ir/index.js';
import { uint } from '../../../transform/nodes.js';
import { stepOffset } from '../../../transform/places.js';
import type { AccessedAddress } from './memory/accessors.js';
import {
  type Address,
  commonStride,
  firstByteOf,
  inUnits,
  inUnsignedUnits,
  minus,
  nullAddress,
  plus,
  plusBytes,
} from './memory/address.js';
import type { Layout } from './memory/layout.js';
import type { Instance } from './pointers/instance.js';
import { declaredAlignment, gcd, isAbsolute, isFixed, type Pointer, spaceOfRoot } from './pointers/pointer.js';

/** A backward loop leaves a pointer before its root. Up to this many bytes before, it still compares as less. */
const UNDERRUN_BYTES = 65_536;

/** Lowers the values that addresses are made from. */
export interface ValueLowering {
  expression(node: Expression): Expression;
  load(place: Place): Expression;
  call(node: Call): Expression;
}

export class PointerLowering {
  constructor(
    private readonly layout: Layout,
    private readonly instance: Instance,
    private readonly values: ValueLowering,
  ) {}

  /** Where a load or store of the place goes. */
  accessed(place: Place): AccessedAddress {
    const pointer = this.instance.addressOf(place);
    const { roots } = pointer;
    const found = this.#addressOf(place, true);
    const address = roots.length === 1 ? this.within(roots[0], found) : this.#absolute(found);
    return { roots, address, align: this.layout.alignmentOf(place, pointer) };
  }

  #addressOf(place: Place, accessed: boolean): Address {
    if (place.kind === 'variable') return firstByteOf(place.variable);
    if (place.kind === 'deref') return this.addressIn(place.pointer, accessed);
    const start = this.#addressOf(place.base, accessed);
    const base = accessed && place.base.kind === 'deref' ? this.#inAlignedUnits(place.base, start) : start;
    if (place.kind === 'index') return plus(base, this.values.expression(place.index), place.type.size);
    return plusBytes(base, stepOffset(place));
  }

  /** A struct that is reached by counting bytes is still aligned, which fixes the cell and lane of each field. */
  #inAlignedUnits(whole: Place, address: Address): Address {
    const pointer = this.instance.addressOf(whole);
    if (pointer.roots.length !== 1) return address;
    const [root] = pointer.roots;
    const { layout } = this;
    const align = Math.min(declaredAlignment(whole), layout.alignmentOf(whole, pointer), layout.viewAlignment(root));
    const within = this.within(root, address);
    return commonStride(within, align) === align ? address : plus(firstByteOf(root), inUnits(within, align), align);
  }

  /** A pointer that is `accessed` is not null, so if it has only one other value it need not be read. */
  addressIn(node: Expression, accessed = false): Address {
    const known = accessed ? this.instance.pointer(node) : undefined;
    if (known?.roots.length === 1 && known.offset !== undefined)
      return plusBytes(firstByteOf(known.roots[0]), known.offset);
    switch (node.kind) {
      case 'address':
        return this.#addressOf(node.place, accessed);
      case 'offset':
        return plus(this.addressIn(node.pointer, accessed), this.values.expression(node.index), node.type.target.size);
      case 'convert':
        if (node.operand.type.kind === 'pointer') return this.addressIn(node.operand, accessed);
        return plus(nullAddress, this.values.expression(node.operand), 1);
      case 'load':
        return this.decode(this.instance.pointer(node), this.values.load(node.place));
      case 'call':
        return this.decode(this.instance.pointer(node), this.values.call(node));
      case 'select': {
        const pointer = this.instance.pointer(node);
        const [yes, no] = [node.whenTrue, node.whenFalse].map((arm) => this.encode(pointer, this.addressIn(arm)));
        return this.decode(pointer, select(this.values.expression(node.condition), yes, no));
      }
      default:
        return nullAddress;
    }
  }

  /** The number that stands for an address, wherever `pointer` is what is known of it. */
  encode(pointer: Pointer, address: Address): Expression {
    if (isAbsolute(pointer)) return inUnsignedUnits(this.#absolute(address), 1);
    return isFixed(pointer) ? zero(scalars.uint) : inUnsignedUnits(address, pointer.unit);
  }

  decode(pointer: Pointer, number: Expression): Address {
    if (isAbsolute(pointer)) return plus(nullAddress, number, 1);
    const start = firstByteOf(pointer.roots[0]);
    return pointer.offset === undefined ? plus(start, number, pointer.unit) : plusBytes(start, pointer.offset);
  }

  #absolute(address: Address): Address {
    const { root, terms, bytes } = address;
    return root ? plus({ root: undefined, terms, bytes }, this.layout.startOf(root), 1) : address;
  }

  /** The address as a distance from the start of `root`. */
  within(root: Variable, address: Address): Address {
    return address.root ? address : plus(address, this.layout.startOf(root), -1);
  }

  /** Two pointers counted from the same point. */
  #pair({ left, right }: Compare | Distance): Address[] {
    const pair = [this.addressIn(left), this.addressIn(right)];
    return pair[0].root === pair[1].root ? pair : pair.map((address) => this.#absolute(address));
  }

  compare(node: Compare): Expression {
    const { operator } = node;
    const other = node.left.kind === 'zero' ? node.right : node.right.kind === 'zero' ? node.left : undefined;
    if (other && !isAbsolute(this.instance.pointer(other)) && (operator === '==' || operator === '!=')) {
      return constant(scalars.bool, Number(operator === '!='));
    }
    const pair = this.#pair(node);
    const unit = pair.reduce((divisor, address) => gcd(commonStride(address, divisor), address.bytes), 0) || 1;
    const [left, right] = pair.map((address) => {
      // Counts of bytes may need all 32 bits; counts of anything larger leave room for a sign.
      if (unit > 1) return convert(scalars.int, inUnits(address, unit));
      return inUnsignedUnits(plusBytes(address, address.root ? UNDERRUN_BYTES : 0), 1);
    });
    return compare(operator, left, right);
  }

  /** The code of the space that a generic pointer leads into. Most can lead into only one. */
  spaceOf(node: Expression): Expression {
    const { roots } = this.instance.pointer(node);
    const codeOf = (root: Variable) => uint(SPACE_CODES[spaceOfRoot(root)]);
    if (roots.length === 0) return uint(SPACE_CODES.private);
    const others = roots.filter((root) => spaceOfRoot(root) !== spaceOfRoot(roots[0]));
    return others.reduce((otherwise, root) => {
      const distance = inUnsignedUnits(this.within(root, this.#absolute(this.addressIn(node))), 1);
      return select(compare('<=', distance, this.layout.sizeOf(root)), codeOf(root), otherwise);
    }, codeOf(roots[0]));
  }

  distance(node: Distance): Expression {
    const [left, right] = this.#pair(node);
    const difference = minus(left, right);
    const size = (node.left.type as PointerType).target.size;
    const unit = gcd(commonStride(difference, size), difference.bytes);
    const count = convert(scalars.int, inUnits(difference, unit));
    return unit === size ? count : binary('/', count, constant(scalars.int, size / unit));
  }
}
