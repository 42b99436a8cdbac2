/**
 * Finds the directives of a file in a language with C's comments and strings. It makes no tokens, because
 * it runs on the calling thread for every build.
 */

/** A line that starts with `#`, with any lines that a backslash or a comment joins to it. */
export interface Directive {
  /** The word after the `#`. */
  readonly name: string;
  /** What follows that word, without comments. */
  readonly operand: string;
  /** Where its first line starts, and where its last ends, after the line break. */
  readonly start: number;
  readonly end: number;
}

const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|\/\/[^\n]*(?:(?<=\\)\n[^\n]*)*/;
const QUOTED = /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?|'(?:\\.|[^'\\\n])'/;
/** A backslash that joins two lines. Compilers forgive spaces after it, which editors leave behind unseen. */
const SPLICE = /\\[ \t]*\n/;
/** Pieces in which a `#` starts no directive, and a line break ends none. */
const OPAQUE = [COMMENT, QUOTED, SPLICE].map(({ source }) => source).join('|');

const ANY_OPAQUE = new RegExp(OPAQUE, 'g');
const OPAQUE_OR_HASH = new RegExp(`${OPAQUE}|#`, 'g');
const OPAQUE_OR_BREAK = new RegExp(`${OPAQUE}|\n`, 'g');
const NAME_AND_OPERAND = /^\s*(\w+)(.*)$/s;

/** The text without its comments, and with its spliced lines joined. */
export function codeOf(text: string): string {
  return text.replace(ANY_OPAQUE, (piece) => (piece[0] === '/' ? ' ' : piece[0] === '\\' ? '' : piece));
}

function endOfLine(text: string, from: number): number {
  OPAQUE_OR_BREAK.lastIndex = from;
  for (let match = OPAQUE_OR_BREAK.exec(text); match; match = OPAQUE_OR_BREAK.exec(text)) {
    if (match[0] === '\n') return match.index + 1;
  }
  return text.length;
}

export function findDirectives(text: string): Directive[] {
  const directives: Directive[] = [];
  let position = 0;
  /** Where the current line starts, as long as it has held nothing but spaces and comments. */
  let start: number | undefined = 0;
  for (;;) {
    OPAQUE_OR_HASH.lastIndex = position;
    const match = OPAQUE_OR_HASH.exec(text);
    if (!match) return directives;
    const [piece] = match;
    const passed = text.slice(position, match.index);
    const lastLine = passed.lastIndexOf('\n') + 1;
    if (lastLine > 0) start = position + lastLine;
    if (passed.slice(lastLine).trim() !== '' || piece[0] === '"' || piece[0] === "'") start = undefined;
    position = match.index + piece.length;
    if (piece !== '#' || start === undefined) continue;

    const end = endOfLine(text, position);
    const parts = NAME_AND_OPERAND.exec(codeOf(text.slice(position, end)));
    if (parts) directives.push({ name: parts[1], operand: parts[2].trim(), start, end });
    position = end;
    start = end;
  }
}

/** The macro of an `#ifndef` that wraps a whole file, so that including it again adds nothing. */
export function guardOf(text: string, directives: readonly Directive[]): string | undefined {
  const [first, second] = directives;
  if (first?.name !== 'ifndef' || second?.name !== 'define') return undefined;
  if (second.operand.split(/\s/)[0] !== first.operand) return undefined;
  let depth = 0;
  const closing = directives.find(({ name }) => {
    if (name.startsWith('if')) depth++;
    return (name === 'endif' && --depth === 0) || (depth === 1 && name.startsWith('el'));
  });
  if (closing?.name !== 'endif') return undefined;
  const outside = text.slice(0, first.start) + text.slice(closing.end);
  return codeOf(outside).trim() === '' ? first.operand : undefined;
}
