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

/** Compilers forgive spaces after the backslash, which editors leave behind unseen. */
const SPLICE = String.raw`\\[ \t]*\n`;
const BLOCK_COMMENT = String.raw`/\*[^*]*(?:\*(?!/)[^*]*)*(?:\*/|$)`;
const LINE_COMMENT = String.raw`//[^\n]*(?:(?<=\\)\n[^\n]*)*`;
const QUOTED = String.raw`"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'(?:\\.|[^'\\\n])'`;
/** Where a `#` means nothing. */
const OPAQUE = `${BLOCK_COMMENT}|${LINE_COMMENT}|${QUOTED}`;
const LEADING_HASH = String.raw`(?<![^\n]|${SPLICE})(?:[^\S\n]|${SPLICE}|${BLOCK_COMMENT})*#`;
const REST_OF_LINE = String.raw`(?:[^\n/"'\\]+|${OPAQUE}|${SPLICE}|[^\n])*`;

const DIRECTIVE_OR_OPAQUE = new RegExp(String.raw`${LEADING_HASH}(${REST_OF_LINE})\n?|${OPAQUE}`, 'g');
const OPAQUE_OR_SPLICE = new RegExp(`${OPAQUE}|${SPLICE}`, 'g');
const NAME_AND_OPERAND = /^\s*(\w+)(.*)$/s;

/** The text without its comments and its backslash-newline pairs. */
export function codeOf(text: string): string {
  return text.replace(OPAQUE_OR_SPLICE, (piece) => (piece[0] === '/' ? ' ' : piece[0] === '\\' ? '' : piece));
}

export function findDirectives(text: string): Directive[] {
  const directives: Directive[] = [];
  DIRECTIVE_OR_OPAQUE.lastIndex = 0;
  for (let match = DIRECTIVE_OR_OPAQUE.exec(text); match; match = DIRECTIVE_OR_OPAQUE.exec(text)) {
    const parts = match[1] && NAME_AND_OPERAND.exec(codeOf(match[1]));
    if (!parts) continue;
    directives.push({
      name: parts[1],
      operand: parts[2].trim(),
      start: match.index,
      end: match.index + match[0].length,
    });
  }
  return directives;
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
