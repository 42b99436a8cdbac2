/** What a tool can tell of a list of tokens without parsing it, and so whatever extensions of C it uses. */
import type { Token } from './token.js';

const OPENERS = new Set(['(', '[', '{']);
const CLOSERS = new Set([')', ']', '}']);

/** Parts the tokens of a text as written. Each directive is the tokens of its line that follow the `#`. */
export function separateDirectives(tokens: readonly Token[]): { code: Token[]; directives: Token[][] } {
  const code: Token[] = [];
  const directives: Token[][] = [];
  let current = code;
  for (const token of tokens) {
    if (token.startsLine && token.text === '#') {
      current = [];
      directives.push(current);
      continue;
    }
    if (token.startsLine) current = code;
    current.push(token);
  }
  return { code, directives: directives.filter((directive) => directive.length > 0) };
}

/** For each opening bracket that is closed, the index of its partner. */
export function matchBrackets(tokens: readonly Token[]): Map<number, number> {
  const partners = new Map<number, number>();
  const open: number[] = [];
  tokens.forEach(({ text }, index) => {
    if (OPENERS.has(text)) open.push(index);
    else if (CLOSERS.has(text) && open.length > 0) partners.set(open.pop() as number, index);
  });
  return partners;
}

/** Cuts at the commas outside brackets. */
export function splitAtCommas(tokens: readonly Token[]): Token[][] {
  const items: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (OPENERS.has(token.text)) depth++;
    if (CLOSERS.has(token.text)) depth--;
    if (token.text === ',' && depth === 0) items.push([]);
    else items[items.length - 1].push(token);
  }
  return items;
}
