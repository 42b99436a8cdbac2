import { type Token, tokenAt } from '@kernelport/clc/internal';

const OPENERS = new Set(['(', '[', '{']);
const CLOSERS = new Set([')', ']', '}']);

/** For each opening bracket that is closed, the index of its partner. */
export function matchBrackets(tokens: readonly Token[]): Map<number, number> {
  const partners = new Map<number, number>();
  const open: number[] = [];
  tokens.forEach(({ text }, index) => {
    if (OPENERS.has(text)) open.push(index);
    else if (CLOSERS.has(text)) partners.set(open.pop() ?? -1, index);
  });
  return partners;
}

/** Cuts at the commas outside brackets. */
export function splitArguments(tokens: readonly Token[]): Token[][] {
  const args: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (OPENERS.has(token.text)) depth++;
    if (CLOSERS.has(token.text)) depth--;
    if (token.text === ',' && depth === 0) args.push([]);
    else args[args.length - 1].push(token);
  }
  return args;
}

/** Any text, to be printed at the position of a token. */
export function generated(position: Token, text: string): Token {
  return tokenAt(position, 'other', text, true, position);
}
