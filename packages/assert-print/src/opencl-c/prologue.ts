import type { Rewrite } from '@kernelport/core/plugin';

export const NDEBUG_LINES: readonly string[] = ['#ifndef NDEBUG', '#define NDEBUG 1', '#endif'];

/** Adds lines after the build's own defines, and before the marker that numbers the user's first line. */
export function withPrologue(text: string, prologue: readonly string[]): Rewrite {
  const lines = text.split('\n');
  const at = Math.max(
    lines.findIndex((line) => line.startsWith('#line ')),
    0,
  );
  return {
    text: lines.toSpliced(at, 0, ...prologue).join('\n'),
    origins: lines.map((_, index) => index + 1).toSpliced(at, 0, ...prologue.map(() => 0)),
  };
}

export function defineNdebug(text: string): Rewrite {
  return withPrologue(text, NDEBUG_LINES);
}
