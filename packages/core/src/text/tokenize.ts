/**
 * A tokenizer for shading languages such as WGSL and GLSL, for plugins that read declarations or rewrite calls. It takes
 * any text and never throws: finding mistakes is left to the language's compiler.
 */

/** A name, number, string or operator, and where it lies in the text. Lines and columns count from 1. */
export interface TextToken {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly column: number;
}

/** Options of `tokenize`. */
export interface TokenizeOptions {
  /** Whether a block comment may hold another, as in WGSL. */
  readonly nestedComments?: boolean;
}

const SPACE = /[\s\x85\u200e\u200f]*/y;
const LINE_COMMENT = /\/\/[^\n\v\f\r\x85\u2028\u2029]*/y;
const COMMENT_MARK = /\/\*|\*\//g;
const NUMBER = /(?:0[xX][\da-fA-F.]+(?:[pP][+-]?\d+)?|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)\w*/;
// Any character outside ASCII that is not a space counts as a letter.
const NAME = /[^\0-/:-@[-^`{-\x7f\s\x85\u200e\u200f]+/;
const STRING = /"(?:\\.|[^"\\\n])*"?/;
const OPERATOR = /<<|&&|\|\||->|[<=!]=|./;
const TOKEN = new RegExp([NUMBER, NAME, STRING, OPERATOR].map(({ source }) => source).join('|'), 'y');

/** The position after what a sticky pattern matches at `start`. */
function skip(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : text.length;
}

function skipBlockComment(text: string, start: number, nested: boolean): number {
  if (!nested) {
    const close = text.indexOf('*/', start + 2);
    return close < 0 ? text.length : close + 2;
  }
  COMMENT_MARK.lastIndex = start;
  let depth = 0;
  do {
    const mark = COMMENT_MARK.exec(text);
    if (!mark) return text.length;
    depth += mark[0] === '/*' ? 1 : -1;
  } while (depth > 0);
  return COMMENT_MARK.lastIndex;
}

/** Splits text into tokens, and drops its comments. `>` always stands alone, since `>>` may close two template lists. */
export function tokenize(text: string, { nestedComments = false }: TokenizeOptions = {}): TextToken[] {
  const tokens: TextToken[] = [];
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf('\n');
  let end = 0;
  for (let start = skip(SPACE, text, 0); start < text.length; start = skip(SPACE, text, end)) {
    const afterSlash = text[start] === '/' ? text[start + 1] : '';
    if (afterSlash === '/') {
      end = skip(LINE_COMMENT, text, start);
    } else if (afterSlash === '*') {
      end = skipBlockComment(text, start, nestedComments);
    } else {
      while (lineEnd >= 0 && lineEnd < start) {
        line++;
        lineStart = lineEnd + 1;
        lineEnd = text.indexOf('\n', lineStart);
      }
      end = skip(TOKEN, text, start);
      tokens.push({ text: text.slice(start, end), start, end, line, column: start - lineStart + 1 });
    }
  }
  return tokens;
}

/** The tokens on one line, with a space wherever the text had anything between them. */
export function spellTokens(tokens: readonly TextToken[]): string {
  return tokens.map(({ text, start }, i) => (i > 0 && tokens[i - 1].end < start ? ` ${text}` : text)).join('');
}
