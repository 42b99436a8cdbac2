/** The IR's types in OpenCL C. An array becomes a struct around one, since the IR assigns and passes arrays whole. */
import { alignUp } from '@kernelport/core/plugin';
import { type AddressSpace, type ArrayType, isNumeric, type StructType, type Type } from '../../ir/index.js';

export function spaceWord(space: AddressSpace): string {
  return space === 'generic' ? '' : `__${space} `;
}

/** Whether C would lay the struct out like this by itself. */
function hasNaturalLayout({ fields, union, size, align }: StructType): boolean {
  let end = 0;
  for (const { type, offset } of fields) {
    if (offset !== (union ? 0 : alignUp(end, type.align))) return false;
    end = Math.max(end, offset + type.size);
  }
  return align === Math.max(...fields.map(({ type }) => type.align)) && size === alignUp(end, align);
}

export class Types {
  readonly #names = new Map<Type, string>();
  readonly #defined = new Set<Type>();
  readonly #definitions: string[] = [];

  nameOf(type: Type): string {
    if (type.kind === 'pointer') return `${this.nameOf(type.target)} ${spaceWord(type.space)}*`;
    if (type.kind === 'void' || isNumeric(type) || (type.kind === 'struct' && type.opaque)) return type.name;
    const keyword = type.kind === 'struct' && type.union ? 'union' : 'struct';
    if (!this.#names.has(type)) this.#names.set(type, `${keyword} kp_type${this.#names.size}`);
    return this.#names.get(type) as string;
  }

  /** Of all the structs that have been named. One may point to itself, so each is declared before any is defined. */
  declarations(): string[] {
    for (const type of this.#names.keys()) this.#define(type);
    return [...[...this.#names.values()].map((name) => `${name};`), ...this.#definitions];
  }

  #define(type: Type): void {
    if (this.#defined.has(type) || (type.kind !== 'array' && (type.kind !== 'struct' || type.fields.length === 0)))
      return;
    this.#defined.add(type);
    for (const part of type.kind === 'array' ? [type.element] : type.fields.map((field) => field.type))
      this.#define(part);
    this.#definitions.push(`${this.nameOf(type)} ${type.kind === 'array' ? this.#array(type) : this.#struct(type)};`);
  }

  #array({ element, length }: ArrayType): string {
    return `{ ${this.nameOf(element)} elements[${length}]; }`;
  }

  #struct(type: StructType): string {
    const members = type.fields.map((field, index) => `${this.nameOf(field.type)} field${index};`);
    if (hasNaturalLayout(type)) return `{ ${members.join(' ')} }`;
    const padded = type.fields.map(({ offset }, index) => {
      const before = type.fields[index - 1];
      const gap = offset - (before && !type.union ? before.offset + before.type.size : 0);
      return gap > 0 ? `char gap${index}[${gap}]; ${members[index]}` : members[index];
    });
    return `{ ${padded.join(' ')} } __attribute__((packed, aligned(${type.align})))`;
  }
}
