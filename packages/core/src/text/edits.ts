/** Splices edits into source text, and keeps track of where each line came from so that diagnostics stay right. */
import type { Rewrite } from '../contract/language.js';
import { ArgumentError } from '../errors.js';

/** A change to a text: what lies from `start` up to `end` becomes `text`. Without `end`, it is an insertion. */
export interface TextEdit {
  readonly start: number;
  readonly end?: number;
  readonly text: string;
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/**
 * Applies edits, which may come in any order but must not overlap. Insertions at one place keep their order.
 *
 * No line is ever lost: an edit with fewer line breaks than it replaces is followed by the rest of them. So every line
 * keeps its number unless an edit adds lines, and only then does the result have `origins`. Lines added in front of a
 * line count as generated, and lines added inside one count as that line.
 */
export function applyEdits(text: string, edits: readonly TextEdit[]): Rewrite {
  const sorted = edits.toSorted((a, b) => a.start - b.start || (a.end ?? a.start) - (b.end ?? b.start));
  const origins: number[] = [];
  let result = '';
  let position = 0;
  /** The line of the old text that `position` is on. */
  let line = 1;
  /** The first line of the old text that is not yet in `origins`. */
  let unlisted = 1;

  for (const { start, end = start, text: replacement } of sorted) {
    if (!(position <= start && start <= end && end <= text.length)) {
      throw new ArgumentError(`The edit from ${start} to ${end} overlaps another, or lies outside the text`);
    }
    const kept = text.slice(position, start);
    const replacedBreaks = countLineBreaks(text.slice(start, end));
    const addedLines = countLineBreaks(replacement) - replacedBreaks;
    result += kept + replacement + '\n'.repeat(Math.max(-addedLines, 0));
    position = end;
    line += countLineBreaks(kept) + replacedBreaks;
    if (addedLines <= 0) continue;
    const isInFront = end === 0 || text[end - 1] === '\n';
    while (unlisted < line) origins.push(unlisted++);
    for (let i = 0; i < addedLines; i++) origins.push(isInFront ? 0 : line);
  }

  const rest = text.slice(position);
  if (origins.length === 0) return { text: result + rest };
  for (const last = line + countLineBreaks(rest); unlisted <= last; ) origins.push(unlisted++);
  return { text: result + rest, origins };
}
