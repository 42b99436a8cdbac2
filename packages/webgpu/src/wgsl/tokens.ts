/** A word, number or operator, and where it starts in the text. */
export interface Token {
  readonly text: string;
  readonly start: number;
}

/** A change to a text: what lies from `start` to `end` becomes `text`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

const NAME = /[\p{XID_Start}_]\p{XID_Continue}*/u;
const NUMBER = /0[xX][\da-fA-F.]+(?:[pP][+-]?\d+)?[iufh]?|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?[iufh]?/;
// `>` always stands alone, since `>>` and `>=` may end a template list.
const OPERATOR = /<<|&&|\|\||->|[<=!]=|[^\s\u0085\u200e\u200f]/u;
const COMMENT = /\/\/[^\n\v\f\r\u0085\u2028\u2029]*|\/\*/;
const TOKEN = new RegExp([COMMENT, NAME, NUMBER, OPERATOR].map(({ source }) => source).join('|'), 'gu');
const COMMENT_MARK = /\/\*|\*\//g;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '{': '}', '[': ']', '<': '>' };

/** Splits WGSL into tokens, dropping comments. It takes any text: mistakes are left to the compiler. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    if (match[0] === '/*') TOKEN.lastIndex = endOfComment(text, match.index);
    else if (!match[0].startsWith('//')) tokens.push({ text: match[0], start: match.index });
  }
  return tokens;
}

function endOfComment(text: string, start: number): number {
  COMMENT_MARK.lastIndex = start;
  let depth = 0;
  do {
    const mark = COMMENT_MARK.exec(text);
    if (!mark) return text.length;
    depth += mark[0] === '/*' ? 1 : -1;
  } while (depth > 0);
  return COMMENT_MARK.lastIndex;
}

export function endOf(token: Token): number {
  return token.start + token.text.length;
}

export function spell(tokens: readonly Token[]): string {
  return tokens.map((token, i) => (i > 0 && endOf(tokens[i - 1]) < token.start ? ' ' : '') + token.text).join('');
}

/** Applies edits that do not overlap. Line breaks in what is replaced stay, so every line keeps its number. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let position = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(position, edit.start) + edit.text + text.slice(edit.start, edit.end).replace(/[^\n]/g, '');
    position = edit.end;
  }
  return result + text.slice(position);
}

/** Reads tokens from left to right. */
export class Cursor {
  #index = 0;
  readonly #tokens: readonly Token[];

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  get done(): boolean {
    return this.#index >= this.#tokens.length;
  }

  /** The text of a token still to be read; empty past the end. */
  peek(ahead = 0): string {
    return this.#tokens[this.#index + ahead]?.text ?? '';
  }

  next(): Token {
    return this.#tokens[this.#index++] ?? { text: '', start: 0 };
  }

  accept(text: string): boolean {
    const found = this.peek() === text;
    if (found) this.#index++;
    return found;
  }

  /** Reads up to the first of `stops` that is outside parentheses, and leaves it unread. */
  until(...stops: string[]): Token[] {
    const start = this.#index;
    while (!this.done && !stops.includes(this.peek())) {
      if (this.peek() === '(') this.enclosed('(');
      else this.#index++;
    }
    return this.#tokens.slice(start, this.#index);
  }

  /** Reads a pair of brackets, if one comes next, with all that it holds. */
  enclosed(opener: string): Token[] {
    const start = this.#index;
    let depth = 0;
    while (!this.done && (depth > 0 || (this.#index === start && this.peek() === opener))) {
      const { text } = this.next();
      if (text === opener) depth++;
      else if (text === CLOSERS[opener]) depth--;
    }
    return this.#tokens.slice(start, this.#index);
  }

  /** Like `enclosed`, without the brackets themselves. */
  inside(opener: string): Token[] {
    return this.enclosed(opener).slice(1, -1);
  }
}
