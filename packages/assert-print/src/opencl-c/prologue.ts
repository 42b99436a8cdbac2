import { applyEdits, type Rewrite } from '@kernelport/core/plugin';

export const NDEBUG_LINES: readonly string[] = ['#ifndef NDEBUG', '#define NDEBUG 1', '#endif'];

/** Adds lines after the build's own defines, and before the marker that numbers the user's first line. */
export function withPrologue(text: string, prologue: readonly string[]): Rewrite {
  const start = Math.max(text.search(/^#line /m), 0);
  return applyEdits(text, [{ start, text: prologue.map((line) => `${line}\n`).join('') }]);
}

export function defineNdebug(text: string): Rewrite {
  return withPrologue(text, NDEBUG_LINES);
}
