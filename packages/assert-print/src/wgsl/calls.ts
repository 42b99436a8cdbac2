/** Finds the calls in WGSL, and removes them for a release build. */
import type { Rewrite } from '@kernelport/core/plugin';
import { callNames } from '../names.js';
import { declaredBy, edit, readList, type Token, tokenize } from './tokens.js';

export interface Call {
  readonly name: Token;
  readonly args: readonly Token[][];
  readonly close: Token;
}

export interface Scan {
  readonly tokens: readonly Token[];
  readonly calls: readonly Call[];
  /** The declaration of `NDEBUG`, if the program needs one. */
  readonly ndebug: string;
}

/** A name that the program declares is its own. */
export function scan(text: string, debug: boolean): Scan {
  const tokens = tokenize(text);
  const declared = declaredBy(tokens, 'fn', 'struct', 'alias', 'const', 'override');
  const calls: Call[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const name = tokens[index];
    const isCall = callNames.includes(name.text) && !declared.has(name.text) && tokens[index + 1]?.text === '(';
    const list = isCall ? readList(tokens, index + 1) : undefined;
    if (!list) continue;
    calls.push({ name, args: list.items, close: tokens[list.close] });
    index = list.close;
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
  return { text: edit(text, blanks) + ndebug };
}
