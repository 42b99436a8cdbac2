/** Just enough of C's first translation phases to find directives: comments, strings and continued lines. */

/** A line as a preprocessor sees it, which may take several lines of the file. */
export interface LogicalLine {
  readonly text: string;
  /** The number of its first line in the file. */
  readonly line: number;
  /** Whether it holds nothing but spaces and comments. */
  readonly blank: boolean;
  /** The word after a leading `#`. */
  readonly directive?: string;
  /** What follows that word, without comments. */
  readonly operand?: string;
}

const PIECE =
  /\/\*[\s\S]*?(?:\*\/|$)|\/\/(?:\\\n|.)*|"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'|\\\n|\n|[^/"'\\\n]+|[\s\S]/g;

export function logicalLines(text: string): LogicalLine[] {
  const lines: LogicalLine[] = [];
  let [raw, code, line] = ['', '', 1];
  const endLine = (): void => {
    const [, directive, operand] = /^\s*#\s*(\w+)(.*)$/s.exec(code) ?? [];
    lines.push({ text: raw, line, blank: code.trim() === '', directive, operand: operand?.trim() });
    line += raw.split('\n').length;
    [raw, code] = ['', ''];
  };
  for (const [piece] of text.matchAll(PIECE)) {
    if (piece === '\n') {
      endLine();
      continue;
    }
    raw += piece;
    if (piece !== '\\\n') code += /^\/[/*]/.test(piece) ? ' ' : piece;
  }
  if (raw) endLine();
  return lines;
}

/** The macro of an `#ifndef` that wraps a whole file, so that including it again adds nothing. */
export function guardOf(lines: readonly LogicalLine[]): string | undefined {
  const code = lines.filter(({ blank }) => !blank);
  const [first, second] = code;
  if (first?.directive !== 'ifndef' || second?.directive !== 'define') return undefined;
  if (second.operand?.split(/\s/)[0] !== first.operand) return undefined;
  let depth = 0;
  const closing = code.find(({ directive }) => {
    if (directive?.startsWith('if')) depth++;
    return (directive === 'endif' && --depth === 0) || (depth === 1 && directive?.startsWith('el'));
  });
  return closing === code.at(-1) && closing?.directive === 'endif' ? first.operand : undefined;
}
