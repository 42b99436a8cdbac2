/** Just enough of C's first translation phases to find directives: comments, strings and continued lines. */

/** A line as a preprocessor sees it, which may take several lines of the file; or a run of lines without a directive. */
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

/** What can start a directive, or carry a line on into the next. */
const SPECIAL = /[#\\]|\/\*|$/g;
const CODE = /^[^\S\n]*(?!\/\/)\S/m;

export function logicalLines(text: string): LogicalLine[] {
  const lines: LogicalLine[] = [];
  for (let start = 0, line = 1; start < text.length; ) {
    const next = plainLinesAt(text, start, line) ?? lineAt(text, start, line);
    lines.push(next);
    start += next.text.length + 1;
    line += next.text.split('\n').length;
  }
  return lines;
}

function plainLinesAt(source: string, start: number, line: number): LogicalLine | undefined {
  SPECIAL.lastIndex = start;
  const end = source.lastIndexOf('\n', SPECIAL.exec(source)?.index);
  if (end < start) return undefined;
  const text = source.slice(start, end);
  return { text, line, blank: !CODE.test(text) };
}

function lineAt(source: string, start: number, line: number): LogicalLine {
  let text = '';
  let code = '';
  PIECE.lastIndex = start;
  for (let piece = PIECE.exec(source)?.[0]; piece && piece !== '\n'; piece = PIECE.exec(source)?.[0]) {
    text += piece;
    if (piece !== '\\\n') code += /^\/[/*]/.test(piece) ? ' ' : piece;
  }
  const [, directive, operand] = /^\s*#\s*(\w+)(.*)$/s.exec(code) ?? [];
  return { text, line, blank: code.trim() === '', directive, operand: operand?.trim() };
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
