import { alignUp } from '@kernelport/core/plugin';
import { ALIGNMENT } from '../back/wasm/abi.js';
import { constantBytes, type Expression, type Place, type Variable } from '../ir/index.js';
import { stepOffset } from '../transform/places.js';

/** A program's constant variables, laid out in one block of the device's memory. `base` is that block's address. */
export class ConstantBlock {
  readonly byteLength: number = 0;
  readonly #offsets = new Map<Variable, number>();

  constructor(variables: readonly Variable[]) {
    for (const variable of variables) {
      this.#offsets.set(variable, this.byteLength);
      // The extra byte keeps the address at the end of one variable out of the next.
      this.byteLength += alignUp(variable.type.size + 1, ALIGNMENT);
    }
  }

  addressOf(variable: Variable, base: number): number {
    const offset = this.#offsets.get(variable);
    if (offset === undefined) throw new TypeError(`no kernel reaches the constant '${variable.name}'`);
    return base + offset;
  }

  contents(base: number, littleEndian: boolean): Uint8Array {
    const bytes = new Uint8Array(this.byteLength);
    const evaluate = (pointer: Expression) => this.#evaluate(pointer, base);
    for (const [{ initializer }, offset] of this.#offsets) {
      if (initializer) bytes.set(constantBytes(initializer, littleEndian, evaluate), offset);
    }
    return bytes;
  }

  /** A pointer or an index in an initializer. */
  #evaluate(node: Expression, base: number): number {
    switch (node.kind) {
      case 'constant':
        return Number(node.value);
      case 'convert':
        return this.#evaluate(node.operand, base);
      case 'offset':
        return this.#evaluate(node.pointer, base) + this.#evaluate(node.index, base) * node.type.target.size;
      case 'address':
        return this.#locate(node.place, base);
      default:
        return 0;
    }
  }

  #locate(place: Place, base: number): number {
    switch (place.kind) {
      case 'variable':
        return this.addressOf(place.variable, base);
      case 'deref':
        return this.#evaluate(place.pointer, base);
      case 'index':
        return this.#locate(place.base, base) + this.#evaluate(place.index, base) * place.type.size;
      default:
        return this.#locate(place.base, base) + stepOffset(place);
    }
  }
}
