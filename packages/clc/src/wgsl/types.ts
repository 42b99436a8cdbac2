/** The WGSL type that holds a value. Narrow integers are kept in 32 bits, extended by their sign. */
import { type NumericType, type ScalarType, type StructType, type Type, vectorOf } from '../ir/index.js';
import { cached } from '../passes/nodes.js';
import { isSplit, partLanes } from '../passes/split-vectors.js';
import { Names } from './names.js';

function scalarName({ family, size }: ScalarType): string {
  if (size === 8) return 'vec2u';
  return { bool: 'bool', signed: 'i32', unsigned: 'u32', float: 'f32' }[family];
}

export function numericName(type: NumericType): string {
  if (type.kind === 'scalar') return scalarName(type);
  const { element, lanes } = type;
  if (!isSplit(type)) return `vec${lanes}${scalarName(element)[0]}`;
  return `array<${numericName(vectorOf(element, partLanes(type)))}, ${lanes / partLanes(type)}>`;
}

interface Struct {
  readonly name: string;
  readonly members: readonly string[];
}

/** The structs of a module. */
export class Types {
  readonly declarations: string[] = [];
  readonly #structs = new Map<StructType, Struct>();

  constructor(private readonly names: Names) {}

  nameOf(type: Type): string {
    if (type.kind === 'array') return `array<${this.nameOf(type.element)}, ${type.length || 1}>`;
    return type.kind === 'struct' ? this.struct(type).name : numericName(type as NumericType);
  }

  struct(type: StructType): Struct {
    return cached(this.#structs, type, () => {
      const memberNames = new Names();
      const members = type.fields.map((field) => memberNames.member(field.name));
      const lines = type.fields.map((field, i) => `  ${members[i]}: ${this.nameOf(field.type)},\n`);
      const name = this.names.claim(type.name.replace(/^struct /, ''));
      this.declarations.push(`struct ${name} {\n${lines.join('') || '  empty: u32,\n'}}`);
      return { name, members };
    });
  }
}
