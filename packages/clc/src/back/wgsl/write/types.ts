/** The WGSL type that holds a value. Narrow integers are kept in 32 bits, extended by their sign. */
import { layOut } from '@kernelport/core/plugin';
import {
  elementOf,
  type NumericType,
  type ScalarType,
  type StructType,
  type Type,
  vectorOf,
} from '../../../ir/index.js';
import { cached } from '../../../transform/nodes.js';
import { isSplit, partLanes } from '../passes/long-vectors.js';
import { Names } from './names.js';

const WGSL_SCALARS = { bool: 'bool', signed: 'i32', unsigned: 'u32', float: 'f32' };

function scalarName({ family, size }: ScalarType): string {
  if (size === 8) return 'vec2u';
  return size === 2 && family === 'float' ? 'f16' : WGSL_SCALARS[family];
}

export function numericName(type: NumericType): string {
  if (type.kind === 'scalar') return scalarName(type);
  const { element, lanes } = type;
  if (!isSplit(type)) return `vec${lanes}${element.name === 'half' ? 'h' : scalarName(element)[0]}`;
  return `array<${numericName(vectorOf(element, partLanes(type)))}, ${lanes / partLanes(type)}>`;
}

/** The room that a value takes in WGSL, where narrow integers are widened and nothing is packed. */
export function wgslLayout(type: Type): { readonly size: number; readonly alignment: number } {
  if (type.kind === 'array') {
    const { size, alignment } = wgslLayout(type.element);
    return { size: size * type.length, alignment };
  }
  if (type.kind === 'struct') {
    const fields = type.fields.map((field) => wgslLayout(field.type));
    return layOut(fields, 'wgsl', { alignment: 4 });
  }
  const laneBytes = elementOf(type as NumericType).size;
  const size = (type.size / laneBytes) * Math.max(laneBytes, 4);
  return { size, alignment: Math.min(size, 16) };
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
    if (type.kind === 'array') return `array<${this.nameOf(type.element)}, ${type.length}>`;
    return type.kind === 'struct' ? this.struct(type).name : numericName(type as NumericType);
  }

  struct(type: StructType): Struct {
    return cached(this.#structs, type, () => {
      const memberNames = new Names();
      const members = type.fields.map((field) => memberNames.member(field.name));
      const lines = type.fields.map((field, i) => `  ${members[i]}: ${this.nameOf(field.type)},\n`);
      const name = this.names.claim(type.name.replace(/^struct /, ''));
      this.declarations.push(`struct ${name} {\n${lines.join('')}}`);
      return { name, members };
    });
  }
}
