/** Works out the constant and override expressions that give group sizes, array lengths and binding numbers. */
import type { Outline } from './outline.js';
import { Cursor, type Token } from './tokens.js';
import { binary, callBuiltIn, convert, type Scalar, type ScalarKind, scalar, unary, type Value } from './values.js';

/** Binary operators, from the loosest to the tightest. */
const PRECEDENCE: readonly (readonly string[])[] = [
  ['||'],
  ['&&'],
  ['|', '^', '&'],
  ['==', '!=', '<', '<=', '>', '>='],
  ['<<', '>>'],
  ['+', '-'],
  ['*', '/', '%'],
];
const KINDS = new Map<string, ScalarKind>([
  ['bool', 'bool'],
  ['i32', 'i32'],
  ['u32', 'u32'],
  ['f32', 'f32'],
  ['f16', 'f32'],
  ['i', 'i32'],
  ['u', 'u32'],
  ['f', 'f32'],
  ['h', 'f32'],
]);
const VECTOR = /^vec([234])([iufh])?$/;
const LITERAL = /^(?:(0[xX][\da-fA-F]+)([iu]?)|([\d.]+(?:[eE][+-]?\d+)?)([iufh]?))$/;

/** An expression whose value cannot be worked out. The message says why. */
export class UnknownValue extends Error {
  /** Where in the text the trouble is. */
  readonly position: number;

  constructor(message: string, token: Token) {
    super(message);
    this.position = token.start;
  }
}

/** The values of one module's expressions. */
export class Constants {
  readonly #outline: Outline;
  readonly #known = new Map<string, Value>();

  constructor(outline: Outline) {
    this.#outline = outline;
  }

  /** The values of a list of integer expressions. */
  integers(tokens: readonly Token[]): number[] {
    return this.#list(tokens).map((value) => (value as Scalar).value);
  }

  #list(tokens: readonly Token[]): Value[] {
    const cursor = new Cursor(tokens);
    const values: Value[] = [];
    while (!cursor.done) {
      values.push(this.#expression(cursor));
      cursor.accept(',');
    }
    return values;
  }

  #expression(cursor: Cursor, level = 0): Value {
    if (level === PRECEDENCE.length) return this.#unary(cursor);
    let value = this.#expression(cursor, level + 1);
    for (;;) {
      const isPair = cursor.peek() === '>' && ['>', '='].includes(cursor.peek(1));
      const operator = cursor.peek() + (isPair ? cursor.peek(1) : '');
      if (!PRECEDENCE[level].includes(operator)) return value;
      cursor.next();
      if (isPair) cursor.next();
      value = binary(operator, value, this.#expression(cursor, level + 1));
    }
  }

  #unary(cursor: Cursor): Value {
    if (['-', '!', '~'].includes(cursor.peek())) return unary(cursor.next().text, this.#unary(cursor));
    let value = this.#primary(cursor);
    while ('items' in value && ['.', '['].includes(cursor.peek())) {
      const { items, names } = value;
      if (!cursor.accept('.')) value = items[this.integers(cursor.inside('['))[0]];
      else if (names) value = items[names.indexOf(cursor.next().text)];
      else value = swizzle(items, cursor.next().text);
    }
    return value;
  }

  #primary(cursor: Cursor): Value {
    if (cursor.peek() === '(') return this.#list(cursor.inside('('))[0];
    const token = cursor.next();
    const literal = literalOf(token.text);
    if (literal) return literal;
    const keyword = this.#outline.get(token.text)?.keyword;
    if (keyword === 'const' || keyword === 'override') return this.#named(token);
    const template = cursor.enclosed('<');
    return this.#call([token, ...template], this.#list(cursor.inside('(')));
  }

  #named(token: Token): Value {
    let value = this.#known.get(token.text);
    if (value) return value;
    const { type = [], body = [] } = this.#outline.get(token.text) ?? {};
    if (body.length === 0) throw new UnknownValue(`'${token.text}' has no value; give it one with a define`, token);
    value = this.#convert(this.#list(body)[0], type);
    this.#known.set(token.text, value);
    return value;
  }

  /** A constructor, a conversion or a built-in function. */
  #call(callee: readonly Token[], operands: readonly Value[]): Value {
    const [name] = callee;
    const declaration = this.#outline.get(name.text);
    if (declaration?.keyword === 'alias') return this.#call(declaration.body, operands);
    if (declaration?.keyword === 'struct' && operands.length > 0) {
      const { members } = declaration;
      const items = operands.map((operand, i) => this.#convert(operand, members[i].type));
      return { items, names: members.map((member) => member.name.text) };
    }
    const [, length] = VECTOR.exec(name.text) ?? [];
    const zero = scalar('abstract-int', 0);
    if (length) {
      const given = operands.flatMap((operand) => ('items' in operand ? operand.items : operand));
      const items = Array.from({ length: Number(length) }, (_, i) => given[i] ?? given[0] ?? zero);
      return this.#convert({ items }, callee);
    }
    if (name.text === 'array' && operands.length > 0) return this.#convert({ items: operands }, callee);
    if (KINDS.has(name.text)) return this.#convert(operands[0] ?? zero, callee);
    const result = callBuiltIn(name.text, operands);
    if (!result) throw new UnknownValue(`'${name.text}' cannot be used in a size or a binding's number`, name);
    return result;
  }

  /** Gives a value's scalars the type that `type` is made of, if it names one. */
  #convert(value: Value, [name, , ...rest]: readonly Token[]): Value {
    if (!name) return value;
    const declaration = this.#outline.get(name.text);
    if (declaration) return this.#convert(value, declaration.body);
    const kind = KINDS.get(VECTOR.exec(name.text)?.[2] ?? name.text);
    return kind ? convert(value, kind) : this.#convert(value, rest);
  }
}

function literalOf(text: string): Scalar | undefined {
  if (text === 'true' || text === 'false') return scalar('bool', Number(text === 'true'));
  const [, hexadecimal, hexadecimalSuffix, decimal, decimalSuffix] = LITERAL.exec(text) ?? [];
  if (!hexadecimal && !decimal) return undefined;
  const abstract = /[.eE]/.test(decimal ?? '') ? 'abstract-float' : 'abstract-int';
  return scalar(KINDS.get(hexadecimalSuffix ?? decimalSuffix) ?? abstract, Number(hexadecimal ?? decimal));
}

function swizzle(components: readonly Value[], letters: string): Value {
  const items = [...letters].map((letter) => components['xyzwrgba'.indexOf(letter) % 4]);
  return items.length === 1 ? items[0] : { items };
}
