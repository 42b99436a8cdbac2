import type { Token, TokenKind } from './token.js';

const SPLICE = /\\[ \t]*(?:\r\n?|\n)/g;
const PLAIN_IDENTIFIER = /[\w$]+/y;
const SPACES = /[ \t\f\v\xa0]+/y;
const WIDE_IDENTIFIER = /[\p{ID_Start}_$][\p{ID_Continue}$]*/uy;
const NUMBER = /\.?\d(?:[eEpP][+-]|[\w.])*/y;
const PUNCTUATOR = /\.\.\.|<<=?|>>=?|->|\+\+|--|&&|\|\||##|%:(?:%:)?|<[:%]|[:%]>|[-+*/%&|^<>=!]=?|[.~?:#]/y;
const LINE_END = /[\r\n]/g;
const DIGRAPHS = new Map(Object.entries({ '<:': '[', ':>': ']', '<%': '{', '%>': '}', '%:': '#', '%:%:': '##' }));

/** As a character it would double the size in memory of the file that this code is bundled into. */
const BYTE_ORDER_MARK = 0xfeff;

/** No token takes this in. A read past the end of a string would make V8 discard the lexer's optimised code. */
const END_MARK = '\0';

/** What an ASCII character may start. A `gap` is white space or, for a slash, perhaps a comment. */
const STARTS = Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z_$]/i.test(character)) return 'word';
  if (/[()[\]{},;]/.test(character)) return 'bracket';
  return /[\s/]/.test(character) ? 'gap' : 'other';
});

/** Splits text into preprocessing tokens, one at a time, so that `#line` can renumber what follows. It never throws. */
export class Lexer {
  /** The source without its backslash-newline pairs, and with the end mark. */
  private readonly text: string;
  private readonly end: number;
  /** Where each pair was taken out of `text`. */
  private readonly splices: { index: number; length: number }[] = [];
  private splicesPassed = 0;
  private charactersRemoved = 0;
  private index = 0;
  private line = 1;
  private lineStart = 0;
  private startsLine = true;
  private spaced = false;

  constructor(
    source: string,
    private file: string,
  ) {
    let removed = 0;
    const text = source.replace(SPLICE, (splice: string, offset: number) => {
      this.splices.push({ index: offset - removed, length: splice.length });
      removed += splice.length;
      return '';
    });
    this.end = text.length;
    this.text = `${text}${END_MARK}`;
  }

  /** The next token; at the end, an `end` token each time. */
  next(): Token {
    if (this.text[this.index] === ' ') {
      this.index++;
      this.spaced = true;
    }
    if ((STARTS[this.text.charCodeAt(this.index)] ?? 'gap') === 'gap') {
      for (this.skipBlanks(); this.skipNewline(); this.skipBlanks()) {
        this.startsLine = true;
        this.spaced = true;
      }
    }
    return this.scan();
  }

  /** The tokens up to the end of the line. */
  restOfLine(): Token[] {
    const tokens: Token[] = [];
    for (this.skipBlanks(); !this.atLineEnd(); this.skipBlanks()) tokens.push(this.scan());
    return tokens;
  }

  /** Gives the next line this number and file. Call it at the end of a line. */
  renumber(line: number, file = this.file): void {
    this.passSplices();
    this.line = line - 1;
    this.file = file;
  }

  private atLineEnd(): boolean {
    const character = this.text[this.index];
    return this.index >= this.end || character === '\n' || character === '\r';
  }

  private skipNewline(): boolean {
    const character = this.text[this.index];
    if (character !== '\n' && character !== '\r') return false;
    this.index += character === '\r' && this.text[this.index + 1] === '\n' ? 2 : 1;
    this.line++;
    this.lineStart = this.index;
    return true;
  }

  private skipBlanks(): void {
    const { text } = this;
    for (; ; this.spaced = true) {
      if (text.charCodeAt(this.index) === BYTE_ORDER_MARK) {
        // A byte-order mark takes no column.
        this.index++;
        this.lineStart++;
      } else if (!(text[this.index] === '/' ? this.skipComment() : this.match(SPACES))) {
        return;
      }
    }
  }

  private skipComment(): boolean {
    const second = this.text[this.index + 1];
    if (second === '/') {
      LINE_END.lastIndex = this.index;
      this.index = LINE_END.test(this.text) ? LINE_END.lastIndex - 1 : this.end;
      return true;
    }
    const close = second === '*' ? this.text.indexOf('*/', this.index + 2) : -1;
    if (close < 0) return false;
    while (this.index < close + 2) {
      if (!this.skipNewline()) this.index++;
    }
    return true;
  }

  private passSplices(): void {
    while (this.splicesPassed < this.splices.length && this.splices[this.splicesPassed].index <= this.index) {
      const splice = this.splices[this.splicesPassed++];
      this.line++;
      this.lineStart = Math.max(this.lineStart, splice.index);
      this.charactersRemoved += splice.length;
    }
  }

  private scan(): Token {
    if (this.splicesPassed < this.splices.length) this.passSplices();
    const start = this.index;
    const kind = this.advance();
    let text = this.text.slice(start, this.index);
    if (kind === 'punctuator' && text.length > 1) text = DIGRAPHS.get(text) ?? text;
    const { file, line, spaced, startsLine } = this;
    const column = start - this.lineStart + 1;
    const offset = start + this.charactersRemoved;
    this.spaced = false;
    this.startsLine = false;
    return { kind, text, file, line, column, offset, spaced, startsLine, origin: undefined };
  }

  /** Moves past one token. */
  private advance(): TokenKind {
    const { text } = this;
    if (this.index >= this.end) return 'end';
    const start = STARTS[text.charCodeAt(this.index)];
    if (start === 'bracket') {
      this.index++;
      return 'punctuator';
    }
    if ((start === 'word' || start === undefined) && this.advanceIdentifier()) return 'identifier';
    const character = text[this.index];
    if (character === '"' || character === "'") return this.advanceQuoted(character);
    if (character >= '.' && character <= '9' && this.match(NUMBER)) return 'number';
    if (character === '/' && text[this.index + 1] === '*') {
      // A comment that closes has been skipped already.
      this.index = this.end;
      return 'other';
    }
    if (this.match(PUNCTUATOR)) return 'punctuator';
    this.index += (text.codePointAt(this.index) ?? 0) > 0xffff ? 2 : 1;
    return 'other';
  }

  private advanceIdentifier(): boolean {
    const start = this.index;
    if (this.match(PLAIN_IDENTIFIER) && !(this.text.charCodeAt(this.index) > 127)) return true;
    this.index = start;
    return this.match(WIDE_IDENTIFIER);
  }

  private advanceQuoted(mark: string): TokenKind {
    let escaped = false;
    for (this.index++; !this.atLineEnd(); ) {
      const character = this.text[this.index++];
      if (character === mark && !escaped) return mark === '"' ? 'string' : 'character';
      escaped = character === '\\' && !escaped;
    }
    return 'other';
  }

  private match(pattern: RegExp): boolean {
    pattern.lastIndex = this.index;
    if (!pattern.test(this.text)) return false;
    this.index = pattern.lastIndex;
    return true;
  }
}

/** The tokens of a text as written, directives included, without a final `end`. */
export function tokenize(text: string, file = ''): Token[] {
  const lexer = new Lexer(text, file);
  const tokens: Token[] = [];
  for (let token = lexer.next(); token.kind !== 'end'; token = lexer.next()) tokens.push(token);
  return tokens;
}
