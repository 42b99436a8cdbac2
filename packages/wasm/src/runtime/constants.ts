import { constantBytes, type Expression, type Place, type StructType, type Variable } from '@kernelport/clc/internal';
import type { Allocation } from './heap.js';
import type { DeviceMemory } from './memory.js';

/** A program's constant variables, each put into the device's memory when a kernel first needs it. */
export class Constants {
  readonly #memory: DeviceMemory;
  readonly #littleEndian: boolean;
  readonly #allocations = new Map<Variable, Allocation>();

  constructor(memory: DeviceMemory, littleEndian: boolean) {
    this.#memory = memory;
    this.#littleEndian = littleEndian;
  }

  addressOf(variable: Variable): number {
    let allocation = this.#allocations.get(variable);
    if (!allocation) {
      const { initializer, type } = variable;
      const bytes = initializer && constantBytes(initializer, this.#littleEndian, (pointer) => this.#evaluate(pointer));
      allocation = this.#memory.allocate(type.size, bytes);
      this.#allocations.set(variable, allocation);
    }
    return allocation.address;
  }

  release(): void {
    for (const allocation of this.#allocations.values()) this.#memory.free(allocation);
    this.#allocations.clear();
  }

  /** A pointer or an index in an initializer. */
  #evaluate(node: Expression): number {
    if (node.kind === 'constant') return Number(node.value);
    if (node.kind === 'convert') return this.#evaluate(node.operand);
    if (node.kind === 'offset')
      return this.#evaluate(node.pointer) + this.#evaluate(node.index) * node.type.target.size;
    return node.kind === 'address' ? this.#locate(node.place) : 0;
  }

  #locate(place: Place): number {
    switch (place.kind) {
      case 'variable':
        return this.addressOf(place.variable);
      case 'deref':
        return this.#evaluate(place.pointer);
      case 'field':
        return this.#locate(place.base) + (place.base.type as StructType).fields[place.field].offset;
      case 'index':
        return this.#locate(place.base) + this.#evaluate(place.index) * place.type.size;
      case 'lane':
        return this.#locate(place.base) + place.lane * place.type.size;
    }
  }
}
