import { type Diagnostics, SourceError, TolerantDiagnostics } from '../../diagnostics.js';
import { limits } from '../../limits.js';
import type { Token } from '../lexer/token.js';
import { reservedWords } from './keywords.js';

/** A cursor over tokens that end in an `end` token. */
export class TokenStream {
  /** The token that comes next. */
  token: Token;
  /** The deepest level reached in the operand being parsed. */
  private peak = 0;
  private index = 0;
  private depth = 0;

  constructor(
    readonly tokens: readonly Token[],
    readonly diagnostics: Diagnostics,
  ) {
    this.token = tokens[0];
  }

  get position(): number {
    return this.index;
  }

  set position(index: number) {
    this.index = index;
    this.token = this.tokens[index];
  }

  peek(ahead: number): Token {
    return this.tokens[this.index + ahead] ?? this.tokens[this.tokens.length - 1];
  }

  at(text: string): boolean {
    return this.token.text === text;
  }

  take(): Token {
    const { token } = this;
    if (token.kind !== 'end') this.token = this.tokens[++this.index];
    return token;
  }

  accept(text: string): Token | undefined {
    return this.token.text === text ? this.take() : undefined;
  }

  expect(text: string): Token {
    if (this.token.text === text) return this.take();
    const previous = this.tokens[this.position - 1];
    if (text === ';' && previous && previous.line < this.token.line) {
      // The mistake is at the end of the line before, not in the next statement.
      const { file, line, column, text: written } = previous.origin ?? previous;
      const missing = new SourceError({ file, line, column: column + written.length }, "expected ';'");
      // Going on as if it were there spares the next statement, and what that declares. But where errors are not
      // reported, the word may be a driver's own, and the caller must learn that the statement was not understood.
      const startsAnew = this.token.kind === 'identifier' || this.at('}');
      if (!startsAnew || this.diagnostics instanceof TolerantDiagnostics) throw missing;
      this.diagnostics.report(missing);
      return previous;
    }
    throw this.unexpected(`'${text}'`);
  }

  atName(): boolean {
    const { token } = this;
    return token.kind === 'identifier' && !reservedWords.has(token.text);
  }

  expectName(): Token {
    if (!this.atName()) throw this.unexpected('a name');
    return this.take();
  }

  unexpected(wanted: string): SourceError {
    const { token } = this;
    if (token.kind === 'other') return new SourceError(token, describeStray(token.text));
    const found = token.kind === 'end' ? 'the end of the input' : `'${token.text.slice(0, 40)}'`;
    return new SourceError(token, `expected ${wanted}, found ${found}`);
  }

  /** Items with commas between them, up to and including `close`. Braces allow a last comma. */
  list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    if (this.accept(close)) return items;
    do items.push(item());
    while (this.accept(',') && !(close === '}' && this.at(close)));
    this.expect(close);
    return items;
  }

  /** Parses one level further in. Every recursion of the grammar passes through here. */
  nested<T>(parse: (stream: this) => T): T {
    this.reach(++this.depth);
    try {
      return parse(this);
    } finally {
      this.depth--;
    }
  }

  /** Starts an operand that may get postfix operators. Gives what `endOperand` takes. */
  startOperand(): number {
    const outer = this.peak;
    this.peak = this.depth;
    return outer;
  }

  /** Counts a postfix operator, which puts all of the operand so far one level further in. */
  wrapOperand(): void {
    this.reach(this.peak + 1);
  }

  endOperand(outerPeak: number): void {
    this.reach(outerPeak);
  }

  private reach(depth: number): void {
    if (depth <= this.peak) return;
    this.peak = depth;
    if (depth > limits.nesting) {
      this.diagnostics.fatal(this.token, `the code is nested more than ${limits.nesting} levels deep`);
    }
  }

  /** Skips an opening bracket and everything up to its partner. */
  skipBrackets(open: string, close: string): void {
    this.expect(open);
    for (let depth = 1; depth > 0; this.position++) {
      if (this.token.kind === 'end') throw this.unexpected(`'${close}'`);
      if (this.at(open)) depth++;
      else if (this.at(close)) depth--;
    }
  }

  /** After an error, skips to the end of the statement or declaration that started at `start`. */
  recover(start: number): void {
    const failedAt = this.position;
    let isLoop = false;
    let braces = 0;
    let parentheses = 0;
    for (this.position = start; this.token.kind !== 'end'; ) {
      if (this.at('}') && braces === 0 && this.position > start && this.position >= failedAt) return;
      const { text } = this.take();
      if (text === '{') braces++;
      else if (text === '}') braces = Math.max(braces - 1, 0);
      else if (text === '(') parentheses++;
      else if (text === ')') parentheses--;
      else if (text === 'for') isLoop = true;
      const ends = text === '}' || (text === ';' && !(isLoop && parentheses > 0));
      const goesOn = this.at('else') || (text === '}' && (this.at(';') || /^[;,]$/.test(this.peek(1).text)));
      if (ends && braces === 0 && this.position > failedAt && !goesOn) return;
    }
  }
}

function describeStray(text: string): string {
  if (text.startsWith('/*')) return "this comment has no closing '*/'";
  if (text[0] === '"' || text[0] === "'") return `this quote has no closing ${text[0]}`;
  if (text === '@') return "'@' cannot appear in OpenCL C. If this is WGSL, give the program the language 'wgsl'";
  const code = text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return `the character '${text}' (U+${code}) cannot appear here`;
}
