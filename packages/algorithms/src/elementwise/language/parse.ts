/** Reads OpenCL C's expressions, without those that assign or use pointers. Every node keeps its place in the text. */
import { buildError, type Expression } from '../../expression.js';

export type Node = { readonly at: number; readonly text: string } & (
  | { readonly kind: 'name' | 'literal' }
  | { readonly kind: 'unary' | 'member'; readonly operand: Node }
  | { readonly kind: 'binary'; readonly left: Node; readonly right: Node }
  | { readonly kind: 'choice'; readonly condition: Node; readonly left: Node; readonly right: Node }
  | { readonly kind: 'call' | 'cast'; readonly operands: readonly Node[] }
);

interface Token {
  /** Empty at the end of the expression. */
  readonly text: string;
  readonly at: number;
}

/** As in C, a number runs on through letters and points, and is checked afterwards. */
const TOKEN = /\.?\d(?:[eEpP][+-]|[\w.])*|\w+|<<=?|>>=?|&&|\|\||\+\+|--|->|\*\*|[=!]==|[-+*/%&|^<>=!]=|\S/g;
const NAME = /^[A-Za-z]/;
const LITERAL = /^\.?\d/;
const ASSIGNMENT = /^(?:\+\+|--|(?:<<|>>|[-+*/%&|^])?=)$/;
const UNARY = ['+', '-', '!', '~'];
/** From the loosest binding to the tightest. */
const BINARY = [
  ['||'],
  ['&&'],
  ['|'],
  ['^'],
  ['&'],
  ['==', '!='],
  ['<', '>', '<=', '>='],
  ['<<', '>>'],
  ['+', '-'],
  ['*', '/', '%'],
];
const SPELLINGS: Readonly<Record<string, string>> = { '**': 'pow(x, y)', '===': '==', '!==': '!=' };

class Parser {
  readonly #tokens: Token[];
  #position = 0;

  constructor(
    private readonly expression: Expression,
    private readonly isType: (name: string) => boolean,
  ) {
    const { text } = expression;
    this.#tokens = Array.from(text.matchAll(TOKEN), (match) => ({ text: match[0], at: match.index }));
    this.#tokens.push({ text: '', at: text.trimEnd().length });
  }

  whole(): Node {
    const node = this.#choice();
    if (this.#next.text !== '') throw this.#unexpected('an operator');
    return node;
  }

  get #next(): Token {
    return this.#tokens[this.#position];
  }

  #take(): Token {
    return this.#tokens[this.#position++];
  }

  #accept(text: string): boolean {
    return this.#next.text === text && ++this.#position > 0;
  }

  #expect(text: string): void {
    if (!this.#accept(text)) throw this.#unexpected(`'${text}'`);
  }

  #unexpected(expected: string): Error {
    const { text, at } = this.#next;
    let message = `expected ${expected}${text ? `, not '${text}'` : ''}`;
    if (ASSIGNMENT.test(text)) message = `'${text}' assigns, which an expression cannot`;
    if (Object.hasOwn(SPELLINGS, text)) message = `OpenCL C has no '${text}': use ${SPELLINGS[text]}`;
    return buildError(this.expression, [{ at, message }]);
  }

  #choice(): Node {
    const condition = this.#binary(0);
    const token = this.#next;
    if (!this.#accept('?')) return condition;
    const left = this.#choice();
    this.#expect(':');
    return { kind: 'choice', ...token, condition, left, right: this.#choice() };
  }

  #binary(level: number): Node {
    if (level === BINARY.length) return this.#unary();
    let left = this.#binary(level + 1);
    for (let count = 0; BINARY[level].includes(this.#next.text); count++) {
      if (count > 0 && BINARY[level].includes('<')) {
        throw buildError(this.expression, [
          { at: this.#next.at, message: 'comparisons do not chain: use a < x && x < b' },
        ]);
      }
      left = { kind: 'binary', ...this.#take(), left, right: this.#binary(level + 1) };
    }
    return left;
  }

  #unary(): Node {
    if (UNARY.includes(this.#next.text)) return { kind: 'unary', ...this.#take(), operand: this.#unary() };
    if (this.#next.text !== '(' || !this.isType(this.#tokens[this.#position + 1].text))
      return this.#members(this.#primary());
    this.#expect('(');
    const type = this.#take();
    this.#expect(')');
    const startsCast = this.isType(this.#tokens[this.#position + 1]?.text);
    const isVectorLiteral = /\d$/.test(type.text) && !startsCast && this.#accept('(');
    if (isVectorLiteral) return this.#members({ kind: 'cast', ...type, operands: this.#list() });
    return { kind: 'cast', ...type, operands: [this.#unary()] };
  }

  #members(start: Node): Node {
    let operand = start;
    while (this.#accept('.')) {
      if (!NAME.test(this.#next.text)) throw this.#unexpected('the name of a field or a component');
      operand = { kind: 'member', ...this.#take(), operand };
    }
    return operand;
  }

  #primary(): Node {
    if (LITERAL.test(this.#next.text)) return { kind: 'literal', ...this.#take() };
    if (NAME.test(this.#next.text)) {
      const name = this.#take();
      if (name.text === 'Math' && this.#next.text === '.') {
        throw buildError(this.expression, [
          { at: name.at, message: "OpenCL C has no 'Math': use sqrt(x), M_PI and so on" },
        ]);
      }
      return this.#accept('(') ? { kind: 'call', ...name, operands: this.#list() } : { kind: 'name', ...name };
    }
    if (!this.#accept('(')) throw this.#unexpected('a value');
    const inner = this.#choice();
    this.#expect(')');
    return inner;
  }

  /** What follows an opening parenthesis, up to the closing one. */
  #list(): Node[] {
    if (this.#accept(')')) return [];
    const nodes = [this.#choice()];
    while (this.#accept(',')) nodes.push(this.#choice());
    this.#expect(')');
    return nodes;
  }
}

export function parse(expression: Expression, isType: (name: string) => boolean): Node {
  return new Parser(expression, isType).whole();
}
