/** Works out the constant and override expressions that give group sizes, array lengths and binding numbers. */

import { type TextToken, TokenReader } from '@kernelport/core/plugin';
import { bitcast, callBuiltIn } from './functions.js';
import { literalOf } from './literals.js';
import { attributeOf, type Member, type Outline } from './outline.js';
import { binary, convert, KINDS, type Scalar, scalar, unary, type Value } from './values.js';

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
const VECTOR = /^vec([234])([iufh])?$/;

/** An expression whose value cannot be worked out. The message says why. */
export class UnknownValue extends Error {
  /** Where in the text the trouble is. */
  readonly token: TextToken;

  constructor(message: string, token: TextToken) {
    super(message);
    this.token = token;
  }
}

/** The error for a use of an override that has neither a default nor a define. */
export function unsetOverride(use: TextToken): UnknownValue {
  return new UnknownValue(`'${use.text}' has no value; give it one with a define`, use);
}

/** The values of one module's expressions. */
export class Constants {
  readonly #outline: Outline;
  readonly #known = new Map<string, Value>();

  constructor(outline: Outline) {
    this.#outline = outline;
  }

  /** The values of a list of integer expressions. */
  integers(tokens: readonly TextToken[]): number[] {
    return this.#list(tokens).map((value) => (value as Scalar).value);
  }

  /** The operands of an attribute; none if the member lacks it. */
  attribute(member: Member, name: string): number[] {
    return this.integers(attributeOf(member, name)?.operands ?? []);
  }

  #list(tokens: readonly TextToken[]): Value[] {
    const reader = new TokenReader(tokens);
    const values: Value[] = [];
    while (!reader.done) {
      values.push(this.#expression(reader));
      reader.accept(',');
    }
    return values;
  }

  #expression(reader: TokenReader, level = 0): Value {
    if (level === PRECEDENCE.length) return this.#unary(reader);
    let value = this.#expression(reader, level + 1);
    for (;;) {
      const isPair = reader.peek() === '>' && ['>', '='].includes(reader.peek(1));
      const operator = reader.peek() + (isPair ? reader.peek(1) : '');
      if (!PRECEDENCE[level].includes(operator)) return value;
      reader.next();
      if (isPair) reader.next();
      value = binary(operator, value, this.#expression(reader, level + 1));
    }
  }

  #unary(reader: TokenReader): Value {
    if (['-', '!', '~'].includes(reader.peek())) return unary(reader.next().text, this.#unary(reader));
    let value = this.#primary(reader);
    while ('items' in value && ['.', '['].includes(reader.peek())) {
      const { items, names } = value;
      if (!reader.accept('.')) value = items[this.integers(reader.inside('['))[0]];
      else if (names) value = items[names.indexOf(reader.next().text)];
      else value = swizzle(items, reader.next().text);
    }
    return value;
  }

  #primary(reader: TokenReader): Value {
    if (reader.peek() === '(') return this.#list(reader.inside('('))[0];
    const token = reader.next();
    const literal = literalOf(token.text);
    if (literal) return literal;
    const keyword = this.#outline.get(token.text)?.keyword;
    if (keyword === 'const' || keyword === 'override') return this.#named(token);
    const template = reader.enclosed('<');
    return this.#call([token, ...template], this.#list(reader.inside('(')));
  }

  #named(token: TextToken): Value {
    let value = this.#known.get(token.text);
    if (value) return value;
    const { type = [], body = [] } = this.#outline.get(token.text) ?? {};
    if (body.length === 0) throw unsetOverride(token);
    value = this.#convert(this.#list(body)[0], type);
    this.#known.set(token.text, value);
    return value;
  }

  /** A constructor, a conversion or a built-in function. */
  #call(callee: readonly TextToken[], operands: readonly Value[]): Value {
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
    const result =
      name.text === 'bitcast'
        ? bitcast(operands[0], this.#convert(zero, callee.slice(2)) as Scalar)
        : callBuiltIn(name.text, operands);
    if (!result) throw new UnknownValue(`'${name.text}' cannot be used in a size or a binding's number`, name);
    return result;
  }

  /** Gives a value's scalars the type that `type` is made of, if it names one. */
  #convert(value: Value, [name, , ...rest]: readonly TextToken[]): Value {
    if (!name) return value;
    const declaration = this.#outline.get(name.text);
    if (declaration) return this.#convert(value, declaration.body);
    const kind = KINDS.get(VECTOR.exec(name.text)?.[2] ?? name.text);
    return kind ? convert(value, kind) : this.#convert(value, rest);
  }
}

function swizzle(components: readonly Value[], letters: string): Value {
  const items = [...letters].map((letter) => components['xyzwrgba'.indexOf(letter) % 4]);
  return items.length === 1 ? items[0] : { items };
}
