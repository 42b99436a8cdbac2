import type { TextToken } from './tokenize.js';

const CLOSERS = { '(': ')', '[': ']', '{': '}', '<': '>' } as const;
const END: TextToken = { text: '', start: 0, end: 0, line: 0, column: 0 };

/** Reads tokens from left to right. A bracket that is never closed runs to the end. */
export class TokenReader {
  readonly #tokens: readonly TextToken[];
  #index: number;

  constructor(tokens: readonly TextToken[], start = 0) {
    this.#tokens = tokens;
    this.#index = start;
  }

  get done(): boolean {
    return this.#index >= this.#tokens.length;
  }

  /** The text of a token still to be read; empty past the end. */
  peek(ahead = 0): string {
    return this.#tokens[this.#index + ahead]?.text ?? '';
  }

  /** Past the end, a token with no text. */
  next(): TextToken {
    return this.#tokens[this.#index++] ?? END;
  }

  /** Reads the next token if it is `text`. */
  accept(text: string): boolean {
    const found = this.peek() === text;
    if (found) this.#index++;
    return found;
  }

  /** Reads up to the first of `stops` that is outside `()`, `[]` and `{}`, and leaves it unread. */
  until(...stops: string[]): TextToken[] {
    const start = this.#index;
    while (!this.done && !stops.includes(this.peek())) {
      const text = this.peek();
      if (text === '(' || text === '[' || text === '{') this.#skipPair(text);
      else this.#index++;
    }
    return this.#tokens.slice(start, this.#index);
  }

  /** Reads a pair of brackets with all that it holds, if one opens next. */
  enclosed(opener: '(' | '[' | '{' | '<'): TextToken[] {
    const start = this.#index;
    if (this.peek() === opener) this.#skipPair(opener);
    return this.#tokens.slice(start, this.#index);
  }

  /** Like `enclosed`, without the brackets themselves. */
  inside(opener: '(' | '[' | '{' | '<'): TextToken[] {
    return this.enclosed(opener).slice(1, -1);
  }

  #skipPair(opener: keyof typeof CLOSERS): void {
    const closer = CLOSERS[opener];
    let depth = 0;
    do {
      // Within parentheses, `<` and `>` compare.
      if (opener === '<' && this.peek() === '(') {
        this.#skipPair('(');
        continue;
      }
      const { text } = this.next();
      if (text === opener) depth++;
      else if (text === closer) depth--;
    } while (depth > 0 && !this.done);
  }
}
