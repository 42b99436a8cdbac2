import type { SourceLine } from '../contract/language.js';
import { countLineBreaks } from '../text/edits.js';

/** Lines that follow one another in one file, or were generated together. */
interface Run {
  /** The number of its first line in the joined text. */
  readonly line: number;
  readonly origin: SourceLine | undefined;
}

/** Text put together from parts of several files, which knows where each line came from. */
export class JoinedText {
  text = '';
  readonly #runs: Run[] = [];
  #nextLine = 1;

  /** Appends lines, each with its line break. Generated lines have no origin. */
  append(lines: string, origin?: SourceLine): void {
    this.#runs.push({ line: this.#nextLine, origin });
    this.#nextLine += countLineBreaks(lines);
    this.text += lines;
  }

  locate(line: number): SourceLine | undefined {
    if (!(line >= 1 && line < this.#nextLine)) return undefined;
    let [low, high] = [0, this.#runs.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#runs[middle].line <= line) low = middle;
      else high = middle - 1;
    }
    const { origin, line: first } = this.#runs[low];
    return origin && { file: origin.file, line: origin.line + line - first };
  }
}

/** The text with a last line break that no backslash cancels. */
export function withLastBreak(text: string): string {
  const ended = text === '' || text.endsWith('\n') ? text : `${text}\n`;
  return ended.endsWith('\\\n') ? `${ended}\n` : ended;
}
