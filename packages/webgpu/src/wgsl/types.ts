/** WGSL's types as Kernelport's, laid out by WGSL's rules. */
import { arrayOf, type DataType, type ScalarName, type TypeName, typeOf } from '@kernelport/core';
import { layOut, type TextToken, TokenReader } from '@kernelport/core/plugin';
import { type Constants, UnknownValue } from './constants.js';
import type { Declaration, Outline } from './outline.js';

/** Only workgroup variables hold a bool, and it takes a word there. */
const SCALARS = new Map<string, ScalarName>([
  ['f32', 'float'],
  ['f16', 'half'],
  ['i32', 'int'],
  ['u32', 'uint'],
  ['bool', 'uint'],
]);
const SUFFIXES: Readonly<Record<string, ScalarName>> = { f: 'float', h: 'half', i: 'int', u: 'uint' };
const VECTOR_OR_MATRIX = /^(?:vec|mat(?<columns>[234])x)(?<rows>[234])(?<suffix>[fhiu])?$/;

/** The types of one module. */
export class Types {
  readonly #outline: Outline;
  readonly #constants: Constants;
  readonly #declared = new Map<Declaration, DataType>();

  constructor(outline: Outline, constants: Constants) {
    this.#outline = outline;
    this.#constants = constants;
  }

  /** A runtime-sized array has a length of 0, and the size of one element. */
  of(tokens: readonly TextToken[]): DataType {
    const [name] = tokens;
    const declaration = this.#outline.get(name.text);
    if (declaration) return this.#ofDeclaration(declaration);
    const scalar = SCALARS.get(name.text);
    if (scalar) return typeOf(scalar);

    const operands = new TokenReader(tokens.slice(2, -1));
    if (name.text === 'atomic') return this.of(readType(operands));
    if (name.text === 'array') {
      const element = this.of(readType(operands));
      operands.accept(',');
      const [length = 0] = this.#constants.integers(operands.until());
      return { ...arrayOf(element, length || 1, 'wgsl'), length };
    }
    const { columns, rows, suffix } = VECTOR_OR_MATRIX.exec(name.text)?.groups ?? {};
    if (!rows) throw new UnknownValue(`'${name.text}' is not a type that a buffer can hold`, name);
    const vector = typeOf(`${SUFFIXES[suffix] ?? this.of(readType(operands)).name}${rows}` as TypeName, 'wgsl');
    return columns ? arrayOf(vector, Number(columns), 'wgsl') : vector;
  }

  #ofDeclaration(declaration: Declaration): DataType {
    let type = this.#declared.get(declaration);
    type ??= declaration.keyword === 'alias' ? this.of(declaration.body) : this.#ofStruct(declaration);
    this.#declared.set(declaration, type);
    return type;
  }

  #ofStruct({ name, members }: Declaration): DataType {
    const types = members.map((member) => this.of(member.type));
    const extents = members.map((member, i) => ({
      size: this.#constants.attribute(member, 'size')[0] ?? types[i].size,
      alignment: this.#constants.attribute(member, 'align')[0] ?? types[i].alignment,
    }));
    const { offsets, size, alignment } = layOut(extents, 'wgsl');
    const fields = members.map((member, i) => ({ name: member.name.text, type: types[i], offset: offsets[i] }));
    return { kind: 'struct', name: name.text, fields, size, alignment };
  }
}

function readType(reader: TokenReader): TextToken[] {
  return [reader.next(), ...reader.enclosed('<')];
}
