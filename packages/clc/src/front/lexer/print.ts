import { quote, type Token } from './token.js';

const LONGEST_GAP = 8;

/**
 * Preprocessed tokens as source text in which each is on its own file and line, so that a driver's messages point into
 * the user's files. A token that the user wrote keeps its column too.
 */
export function printTokens(tokens: readonly Token[]): string {
  const lines: string[] = [];
  let text = '';
  let previous: Token | undefined;

  for (const token of tokens) {
    if (token.kind === 'end') continue;
    // The name may be one of the driver's macros, which a directive in front of its parenthesis would leave unexpanded.
    if (token.text === '(' && /[\w$]$/.test(text) && previous?.kind !== 'pragma') {
      const isOnItsLine: boolean = previous?.line === token.line && previous.file === token.file;
      text = (isOnItsLine ? text.padEnd(token.column - 1) : text) + token.text;
      if (isOnItsLine) previous = token;
      continue;
    }
    const gap = previous?.file === token.file ? token.line - previous.line : -1;
    if (gap === 0 && previous && !touches(previous, token)) text += ' ';
    const isPragma = token.kind === 'pragma';
    const isPushedAside = text.length >= token.column && token.offset !== previous?.offset && !isFromBody(token);
    if (gap < 0 || gap > LONGEST_GAP || (gap === 0 && (isPragma || previous?.kind === 'pragma' || isPushedAside))) {
      if (previous) lines.push(text);
      lines.push(`#line ${token.line} ${quote(token.file)}`);
      text = '';
    } else if (gap > 0) {
      lines.push(text + '\n'.repeat(gap - 1));
      text = '';
    }
    text = isPragma ? `#pragma ${token.text}` : text.padEnd(token.column - 1) + token.text;
    previous = token;
  }
  return `${[...lines, text].join('\n')}\n`;
}

function isFromBody(token: Token): boolean {
  return token.offset === token.origin?.offset;
}

/** Tokens that touched in the source can touch again; any others might merge into one. */
function touches(left: Token, right: Token): boolean {
  return !left.origin && !right.origin && left.offset + left.text.length === right.offset;
}
