/** Finds the calls in WGSL, and removes them for a release build. */
import { applyEdits, type Rewrite, type TextToken, TokenReader, tokenize } from '@kernelport/core/plugin';
import { callNames } from '../names.js';
import { declaredBy, splitList } from './syntax.js';

export interface Call {
  readonly name: TextToken;
  readonly args: readonly TextToken[][];
  readonly close: TextToken;
}

export interface Scan {
  readonly tokens: readonly TextToken[];
  readonly calls: readonly Call[];
  /** The declaration of `NDEBUG`, if the program needs one. */
  readonly ndebug: string;
}

/** A name that the program declares is its own. */
export function scan(text: string, debug: boolean): Scan {
  const tokens = tokenize(text, { nestedComments: true });
  const declared = declaredBy(tokens, 'fn', 'struct', 'alias', 'const', 'override');
  const calls: Call[] = [];
  for (const reader = new TokenReader(tokens); !reader.done; ) {
    const name = reader.next();
    if (!callNames.includes(name.text) || declared.has(name.text)) continue;
    const list = reader.enclosed('(');
    const close = list.at(-1);
    // A call that lacks its closing parenthesis is left for the compiler to report.
    if (close?.text !== ')' || list.some((token) => token.text === ';')) continue;
    calls.push({ name, args: splitList(list.slice(1, -1)), close });
  }
  const needsNdebug = !declared.has('NDEBUG') && tokens.some((token) => token.text === 'NDEBUG');
  return { tokens, calls, ndebug: needsNdebug ? `\nconst NDEBUG = ${!debug};` : '' };
}

/** Blanks keep the lines and columns of what follows. */
export function removeCalls(text: string, { calls, ndebug }: Scan): Rewrite {
  const blanks = calls.map(({ name: { start }, close: { end } }) => ({
    start,
    end,
    text: text.slice(start, end).replace(/[^\n]/g, ' '),
  }));
  return { text: applyEdits(text, blanks).text + ndebug };
}
