import { arrayOf, type DataType, type Layout, structOf, type TypeName, typeOf } from '@kernelport/core';
import type { Declarations, Variable } from './declarations.js';
import { evaluate } from './integers.js';

/** A bool takes a whole word in memory. */
const SCALARS: Readonly<Record<string, string>> = { f: 'float', v: 'float', i: 'int', u: 'uint', b: 'uint' };
const SCALAR_OR_VECTOR = /^(?:float|int|uint|bool|[iub]?vec(?<length>[234]))$/;
const MATRIX = /^mat(?<columns>[234])(?:x(?<rows>[234]))?$/;

/** A valid declaration that this backend cannot feed. */
export class UnsupportedDeclaration extends Error {
  /** The name that it declares. */
  readonly subject: string;

  constructor(subject: string, problem: string) {
    super(`'${subject}' ${problem}`);
    this.subject = subject;
  }
}

export function isMatrix(type: DataType): boolean {
  return MATRIX.test(type.name);
}

/** Lays out the types of one shader. */
export class Types {
  readonly #structs: Declarations['structs'];
  readonly #constants = new Map<string, number>();

  constructor({ declarations, structs }: Declarations, groupSize: readonly number[]) {
    this.#structs = structs;
    for (const [i, size] of groupSize.entries()) this.#constants.set(`gl_WorkGroupSize.${'xyz'[i]}`, size);
    for (const { name, type, qualifiers, initializer } of declarations) {
      if (qualifiers.has('const') && (type === 'int' || type === 'uint')) {
        this.#constants.set(name, evaluate(initializer, this.#constants));
      }
    }
  }

  integer(expression: readonly string[], subject: string): number {
    const value = evaluate(expression, this.#constants);
    if (Number.isSafeInteger(value)) return value;
    throw new UnsupportedDeclaration(subject, `uses '${expression.join(' ')}', which is more than integer arithmetic`);
  }

  /** False for an image, a sampler or an atomic counter. */
  isData({ type }: Variable): boolean {
    const members = this.#structs.get(type);
    return members ? members.every((member) => this.isData(member)) : SCALAR_OR_VECTOR.test(type) || MATRIX.test(type);
  }

  /** A runtime-sized array counts as one element. */
  ofVariable(variable: Variable, rules: Layout): DataType {
    if (!this.isData(variable) || variable.qualifiers.has('offset') || variable.qualifiers.has('row_major')) {
      throw new UnsupportedDeclaration(variable.name, 'must be of a standard type, column-major and without an offset');
    }
    const lengths = variable.lengths.map((length) => (length.length > 0 ? this.integer(length, variable.name) : 1));
    return lengths.reduceRight((element, length) => arrayOf(element, length, rules), this.#named(variable.type, rules));
  }

  ofStruct(name: string, members: readonly Variable[], rules: Layout): DataType & { kind: 'struct' | 'union' } {
    const fields = members.map((member) => [member.name, this.ofVariable(member, rules)]);
    return { ...structOf(Object.fromEntries(fields), rules), name };
  }

  #named(name: string, rules: Layout): DataType {
    const members = this.#structs.get(name);
    if (members) return this.ofStruct(name, members, rules);
    const { columns, rows = columns } = MATRIX.exec(name)?.groups ?? {};
    if (columns) return { ...arrayOf(`float${rows}` as TypeName, Number(columns), rules), name };
    const { length = '' } = SCALAR_OR_VECTOR.exec(name)?.groups ?? {};
    return typeOf(`${SCALARS[name[0]]}${length}` as TypeName, rules);
  }
}
