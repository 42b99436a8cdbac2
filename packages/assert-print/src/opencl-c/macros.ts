/** The calls as macros, which either vanish or leave a mark for the instrumenter. */
import { separateDirectives, tokenize } from '@kernelport/clc/internal/tokens';
import type { Rewrite } from '@kernelport/core/plugin';
import { callNames } from '../names.js';
import { NDEBUG_LINES, withPrologue } from './prologue.js';

/** `assert(x)` becomes `kernelport_call_assert("x", x)`, which keeps the text from before its macros are expanded. */
export const MARK = 'kernelport_call_';

const CALL_NAME = String.raw`\b(?:${callNames.join('|')})\b`;
const GAP = String.raw`(?:[ \t]|\\\n)*`;

/** One of the names after `define`, or like a function after a word or a comment. Text without one needs no tokens. */
const MAY_DECLARE = new RegExp(
  String.raw`${CALL_NAME}(?:(?<=(?:define|\*/)${GAP}\w+)|(?=\s*[(/\\])(?<=\w(?<!\belse|\bdo)${GAP}\b\w+))`,
);

/** The names that the program leaves to us. A macro under `#ifndef` of its own name is only a fallback. */
function freeNames(text: string): readonly string[] {
  if (!MAY_DECLARE.test(text)) return callNames;
  const { code, directives } = separateDirectives(tokenize(text));
  const taken = new Set<string>();
  const tested = new Set<string>();
  for (const [keyword, ...words] of directives) {
    if (keyword.text.startsWith('if')) for (const word of words) tested.add(word.text);
    else if (keyword.text === 'define' && !tested.has(words[0]?.text)) taken.add(words[0]?.text);
  }
  let depth = 0;
  code.forEach((token, index) => {
    if (token.text === '{') depth++;
    else if (token.text === '}') depth--;
    else if (depth === 0 && code[index - 1]?.kind === 'identifier' && !token.startsLine) taken.add(token.text);
  });
  return callNames.filter((name) => !taken.has(name));
}

function emptyMacros(names: readonly string[]): string[] {
  return names.map((name) => `#define ${name}(...) ((void)0)`);
}

/** The program's text is otherwise untouched, so the driver's own preprocessor decides everything. */
export function removeCalls(text: string, definesNdebug: boolean): Rewrite {
  return withPrologue(text, [...(definesNdebug ? NDEBUG_LINES : []), ...emptyMacros(freeNames(text))]);
}

/** As in C, a build that defines `NDEBUG` has no calls. */
export function markCalls(text: string): string {
  const names = freeNames(text);
  const marks = names.map((name) => `#define ${name}(...) ${MARK}${name}(#__VA_ARGS__, __VA_ARGS__)`);
  return withPrologue(text, ['#ifdef NDEBUG', ...emptyMacros(names), '#else', ...marks, '#endif']).text;
}
