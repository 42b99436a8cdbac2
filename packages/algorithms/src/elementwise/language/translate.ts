/** Turns an expression into statements. None of the caller's names reaches them, so none can clash with OpenCL C's. */
import type { DataType, ScalarType, VectorType } from '@kernelport/core';
import type { Expression } from '../../expression.js';
import { constant, literal } from './constants.js';
import { call } from './functions.js';
import { binary, choose, truthOf, unary } from './operators.js';
import { type Node, parse } from './parse.js';
import { Code, isReal, nameOf, parseType, type Scalar, type Type, type Value, wider } from './values.js';

/** All that the code may depend on of a number: the first integer type that holds it, unless it is `real`. */
export type NumberKind = 'int' | 'negative' | 'uint' | 'long' | 'real' | 'bigint' | 'unsigned bigint';

/** What is read of a buffer: its element, or a field of that. The statements call it `e` and its index. */
export interface Load {
  readonly input: number;
  readonly type: ScalarType | VectorType;
  readonly offset: number;
}

/** A number, in one of the types in which it is used. The statements call it `n` and its index. */
export interface NumberArgument {
  readonly input: number;
  readonly scalar: Scalar;
}

/** A buffer's element, or a field of it, that has not been read yet. */
interface Place {
  readonly input: number;
  readonly type: DataType;
  readonly offset: number;
}

const WHOLE_NUMBERS: Readonly<Record<Exclude<NumberKind, 'real'>, Pick<Value, 'scalar' | 'loose' | 'besideUint'>>> = {
  int: { scalar: 'int', loose: true },
  negative: { scalar: 'int', loose: true, besideUint: 'long' },
  uint: { scalar: 'long', loose: true, besideUint: 'uint' },
  long: { scalar: 'long', loose: true },
  bigint: { scalar: 'long' },
  'unsigned bigint': { scalar: 'ulong' },
};

const WIDTHS = [1, 2, 3, 4, 8, 16];

/** The type in which elements are computed with. */
export const computedAs = ({ name }: ScalarType | VectorType): Type => parseType(name.replace('half', 'float')) as Type;

function componentsOf(text: string, width: number): number[] {
  const halves = ['lo', 'hi', 'even', 'odd'].indexOf(text);
  const half = Math.ceil(width / 2);
  if (halves >= 0) return Array.from({ length: half }, (_, i) => [i, half + i, 2 * i, 2 * i + 1][halves]);
  if (/^s./i.test(text)) return Array.from(text.slice(1), (digit) => Number.parseInt(digit, 16));
  return Array.from(text, (letter) => (/^[rgba]+$/.test(text) ? 'rgba' : 'xyzw').indexOf(letter));
}

function indexIn<T>(list: T[], item: T, isSame: (other: T) => boolean): number {
  const index = list.findIndex(isSame);
  return index >= 0 ? index : list.push(item) - 1;
}

export class Translation {
  readonly loads: Load[] = [];
  readonly numbers: NumberArgument[] = [];
  readonly code: Code;

  constructor(
    private readonly expression: Expression,
    private readonly names: readonly string[],
    readonly inputs: readonly (DataType | NumberKind)[],
    readonly index: Scalar,
    real: Scalar,
  ) {
    this.code = new Code(expression, real);
  }

  whole(): Value {
    const isType = (name: string): boolean =>
      !this.names.includes(name) && (parseType(name) !== undefined || /^(?:half\d*|bool|unsigned|size_t)$/.test(name));
    return this.#value(parse(this.expression, isType));
  }

  #value(node: Node): Value {
    const { code } = this;
    const { at, text } = node;
    const place = this.#place(node);
    if (place) return this.#load(node, place);
    switch (node.kind) {
      case 'name':
        return this.#name(node);
      case 'literal':
        return literal(code, at, text);
      case 'member':
        return this.#components(node, this.#value(node.operand));
      case 'unary':
        return unary(code, at, text, this.#value(node.operand));
      case 'binary':
        return binary(code, at, text, this.#value(node.left), this.#value(node.right));
      case 'choice':
        return choose(code, at, this.#value(node.condition), this.#value(node.left), this.#value(node.right));
      default: {
        const values = node.operands.map((operand) => this.#value(operand));
        return node.kind === 'call' ? call(code, at, text, values) : this.#cast(node, values);
      }
    }
  }

  #place(node: Node): Place | undefined {
    if (node.kind === 'name') {
      const input = this.names.indexOf(node.text);
      const type = this.inputs[input];
      return typeof type === 'object' ? { input, type, offset: 0 } : undefined;
    }
    const outer = node.kind === 'member' && this.#place(node.operand);
    if (!outer || !('fields' in outer.type)) return undefined;
    const { fields } = outer.type;
    const field = fields.find(({ name }) => name === node.text);
    if (field) return { input: outer.input, type: field.type, offset: outer.offset + field.offset };
    throw this.code.mistake(node.at, `no field '${node.text}': there are ${fields.map(({ name }) => name).join(', ')}`);
  }

  #load({ at, text }: Node, { input, type, offset }: Place): Value {
    if (type.kind === 'array') throw this.code.mistake(at, `'${text}' is an array, which an expression cannot read`);
    if (type.kind !== 'scalar' && type.kind !== 'vector') {
      throw this.code.mistake(at, `'${text}' is a ${type.kind}: name a field, as in ${text}.${type.fields[0].name}`);
    }
    const isSame = (load: Load): boolean =>
      load.input === input && load.offset === offset && load.type.name === type.name;
    return this.code.fixed(at, computedAs(type), () => `e${indexIn(this.loads, { input, type, offset }, isSame)}`);
  }

  #name({ at, text }: Node): Value {
    const input = this.names.indexOf(text);
    if (input >= 0) return this.#number(at, input);
    if (text === 'i') return { ...this.code.fixed(at, { scalar: this.index, width: 1 }, () => 'i'), ofIndex: true };
    const value = constant(this.code, at, text);
    if (value) return value;
    const meant = [text.toUpperCase(), `M_${text}`].find((name) => text.length > 1 && constant(this.code, at, name));
    const advice = meant ? `the constant is ${meant}` : `there are ${[...this.names, 'i'].join(', ')}`;
    throw this.code.mistake(at, `unknown name '${text}': ${advice}`);
  }

  #number(at: number, input: number): Value {
    const kind = this.inputs[input] as NumberKind;
    const traits = kind === 'real' ? { scalar: this.code.real } : WHOLE_NUMBERS[kind];
    // Where `i % width` shows that a number is an integer, `i / width` is a division of integers.
    const isModulus = new RegExp(`%\\s*${this.names[input]}\\b`).test(this.expression.text);
    const as = (wanted: Scalar): string => {
      const scalar = kind === 'real' && !isReal(wanted) ? traits.scalar : wider(wanted, 'int');
      const index = indexIn(
        this.numbers,
        { input, scalar },
        (other) => other.input === input && other.scalar === scalar,
      );
      return this.code.convert(at, `n${index}`, { scalar, width: 1 }, wanted);
    };
    return { ...traits, ...(isModulus && { loose: false }), width: 1, weak: true, as };
  }

  #components({ at, text }: Node, vector: Value): Value {
    const { scalar, width } = vector;
    const components = componentsOf(text, width);
    if (
      width === 1 ||
      !WIDTHS.includes(components.length) ||
      !components.every((index) => index >= 0 && index < width)
    ) {
      throw this.code.mistake(at, `${nameOf(scalar, width)} has no component '${text}'`);
    }
    const digits = components.map((index) => index.toString(16)).join('');
    return this.code.fixed(at, { scalar, width: components.length }, () => `${vector.as(scalar)}.s${digits}`);
  }

  /** A cast, or a vector made of parts. */
  #cast({ at, text }: Node, parts: readonly Value[]): Value {
    if (text === 'bool') return truthOf(this.code, at, parts[0]);
    const type = parseType(text);
    if (!type)
      throw this.code.mistake(at, `a cast cannot give '${text}': use ${text.startsWith('half') ? 'float' : 'uint'}`);
    const width = parts.reduce((sum, part) => sum + part.width, 0);
    if (width !== type.width && width !== 1)
      throw this.code.mistake(at, `${text} cannot be made of ${width} components`);
    return this.code.fixed(at, type, () => `(${text})(${parts.map((part) => part.as(type.scalar)).join(', ')})`);
  }
}
