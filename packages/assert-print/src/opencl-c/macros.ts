/** The calls as macros, which either vanish or leave a mark for the instrumenter. */
import { tokenize } from '@kernelport/clc/internal/tokens';
import type { Rewrite } from '@kernelport/core/plugin';
import { callNames } from '../names.js';
import { NDEBUG_LINES, withPrologue } from './prologue.js';

/** `assert(x)` becomes `kernelport_call_assert("x", x)`, which keeps the text from before its macros are expanded. */
export const MARK = 'kernelport_call_';

/** The names that the program does not use for functions of its own. */
function freeNames(text: string): string[] {
  const free = new Set(callNames);
  let inDirective = false;
  let depth = 0;
  tokenize(text).forEach((token, index, tokens) => {
    if (token.startsLine) inDirective = token.text === '#';
    if (inDirective) return;
    if (token.text === '{') depth++;
    else if (token.text === '}') depth--;
    else if (depth === 0 && tokens[index - 1]?.kind === 'identifier' && !token.startsLine) free.delete(token.text);
  });
  return [...free];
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
