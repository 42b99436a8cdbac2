import { quote, type Token } from './token.js';

const LONGEST_GAP = 8;

/**
 * Preprocessed tokens as source text in which each token is on its own file and line, so that a driver's messages point
 * into the user's files. Columns are kept as far as the tokens before leave room.
 */
export function printTokens(tokens: readonly Token[]): string {
  const lines: string[] = [];
  let text = '';
  let file: string | undefined;
  let line = 0;
  let previous: Token | undefined;

  for (const token of tokens) {
    if (token.kind === 'end') continue;
    // What a macro gives stays on one line, however its arguments were laid out.
    const position = token.origin ?? token;
    const gap = position.line - line;
    const isPragma = token.kind === 'pragma';
    if (
      position.file !== file ||
      gap < 0 ||
      gap > LONGEST_GAP ||
      (gap === 0 && (isPragma || previous?.kind === 'pragma'))
    ) {
      if (previous) lines.push(text);
      lines.push(`#line ${position.line} ${quote(position.file)}`);
      text = '';
    } else if (gap > 0) {
      lines.push(text + '\n'.repeat(gap - 1));
      text = '';
    }
    ({ file, line } = position);
    if (text && previous && !touches(previous, token)) text += ' ';
    text = isPragma ? `#pragma ${token.text}` : text.padEnd(position.column - 1) + token.text;
    previous = token;
  }
  return `${[...lines, text].join('\n')}\n`;
}

/** Tokens that touched in the source can touch again; any others might merge into one. */
function touches(left: Token, right: Token): boolean {
  return !left.origin && !right.origin && left.offset + left.text.length === right.offset;
}
