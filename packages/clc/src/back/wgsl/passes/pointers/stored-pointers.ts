import type { AddressSpace, Field } from '../../../../ir/index.js';
import { join, moveByUnknown, nullPointer, type Pointer, spaceOfRoot } from './pointer.js';

/**
 * The pointers that a kernel puts in memory or turns into integers. Those in a struct's field are kept apart by field,
 * so that a struct of buffers costs no choice at run time, unless the kernel reinterprets memory that holds pointers.
 */
export class StoredPointers {
  /** Set whenever something new is learned. */
  changed = false;
  /** By field, or by address space for those stored anywhere else. */
  readonly #slots = new Map<Field | AddressSpace, Pointer>();
  readonly #all = new Map<Field | AddressSpace, Pointer>();
  #reinterpreted = false;

  store(pointer: Pointer, space: AddressSpace, field?: Field): void {
    this.#add(this.#slots, field ?? space, pointer);
    this.expose(pointer, space);
  }

  load(space: AddressSpace, field?: Field): Pointer {
    if (this.#reinterpreted) return this.fromInteger(space);
    if (!field) return this.#all.get(space) ?? nullPointer;
    return join(this.#slots.get(field) ?? nullPointer, this.#slots.get(space) ?? nullPointer);
  }

  /** Notes a pointer that an integer may be made from. */
  expose(pointer: Pointer, space: AddressSpace): void {
    this.#add(this.#all, space, pointer);
    // An integer may also come back as a generic pointer, or have been made from one.
    if (space !== 'generic') {
      if (space !== 'constant') this.#add(this.#all, 'generic', pointer);
      return;
    }
    for (const root of pointer.roots) this.#add(this.#all, spaceOfRoot(root), { ...pointer, roots: [root] });
  }

  fromInteger(space: AddressSpace): Pointer {
    return moveByUnknown(this.#all.get(space) ?? nullPointer, 1);
  }

  noteReinterpretation(): void {
    this.changed ||= !this.#reinterpreted;
    this.#reinterpreted = true;
  }

  #add(slots: Map<Field | AddressSpace, Pointer>, key: Field | AddressSpace, pointer: Pointer): void {
    const known = slots.get(key) ?? nullPointer;
    const joined = join(known, pointer);
    this.changed ||= joined !== known;
    slots.set(key, joined);
  }
}
