/** As much of WGSL's syntax as it takes to find calls and entry points, with string literals added for formats. */

export interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly column: number;
}

/** Replaces what lies from `start` to `end`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

const PIECE = /\/\/.*|\/\*|\*\/|"(?:\\.|[^"\\\n])*"|\p{XID_Continue}+|\n|\S/gu;
/** Inside a block comment, neither quotes nor `//` mean anything. */
const COMMENT_PIECE = /\/\*|\*\/|\n/g;

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let commentDepth = 0;
  let line = 1;
  let lineStart = 0;
  for (let end = 0; ; ) {
    const pattern = commentDepth > 0 ? COMMENT_PIECE : PIECE;
    pattern.lastIndex = end;
    const match = pattern.exec(text);
    if (!match) return tokens;
    const { 0: piece, index: start } = match;
    end = pattern.lastIndex;
    if (piece === '\n') {
      line++;
      lineStart = end;
    } else if (piece === '/*' || commentDepth > 0) {
      commentDepth += piece === '/*' ? 1 : -1;
    } else if (!piece.startsWith('//')) {
      tokens.push({ text: piece, start, end, line, column: start - lineStart + 1 });
    }
  }
}

/** A list in brackets, cut at its commas. */
export interface List {
  readonly items: readonly Token[][];
  /** The index of the closing bracket. */
  readonly close: number;
}

/** Reads the list that opens at `open`; nothing if it is never closed. A last comma adds no item. */
export function readList(tokens: readonly Token[], open: number): List | undefined {
  const items: Token[][] = [[]];
  const brackets: string[] = [];
  for (let index = open + 1; index < tokens.length; index++) {
    const { text } = tokens[index];
    const closes = ')]}'.includes(text);
    if (text === ';') break;
    if (closes && brackets.length === 0)
      return { items: items.at(-1)?.length ? items : items.slice(0, -1), close: index };
    // Of the types that an expression can name, only `array<T, N>` holds a comma.
    const opensTemplate = text === '<' && (tokens[index - 1].text === 'array' || brackets.at(-1) === '<');
    if ('([{'.includes(text) || opensTemplate) brackets.push(text);
    else if (closes || (text === '>' && brackets.at(-1) === '<')) brackets.pop();
    if (text === ',' && brackets.length === 0) items.push([]);
    else items[items.length - 1].push(tokens[index]);
  }
  return undefined;
}

/** The edits must not overlap. */
export function edit(text: string, edits: readonly Edit[]): string {
  const sorted = edits.toSorted((a, b) => a.start - b.start);
  const pieces = sorted.map((each, index) => text.slice(sorted[index - 1]?.end ?? 0, each.start) + each.text);
  return pieces.join('') + text.slice(sorted.at(-1)?.end ?? 0);
}

/** For each name declared by one of the keywords, the index of that name. */
export function declaredBy(tokens: readonly Token[], ...keywords: string[]): Map<string, number> {
  return new Map(
    tokens.flatMap(({ text }, index) => (keywords.includes(tokens[index - 1]?.text) ? [[text, index]] : [])),
  );
}
