import { SourceError } from '../../diagnostics.js';
import type { Token } from '../lexer/token.js';

const PRAGMA = /^pack\((?:(push|pop)(?:,|(?=\))))?(0|1|2|4|8|16)?\)$/;

function partsOf(pragma: Token): RegExpExecArray | null {
  return PRAGMA.exec(pragma.text.replaceAll(' ', ''));
}

/** Whether it is a `#pragma pack` of a form that only a native driver may know. */
export function isUnknownPacking(pragma: Token): boolean {
  return /^pack\b/.test(pragma.text) && !partsOf(pragma);
}

/** The state that `#pragma pack` lines change. */
export class Packing {
  /** The most that a member is aligned to, or 0 for no limit. */
  value = 0;
  readonly #pushed: number[] = [];

  apply(pragma: Token): void {
    const match = partsOf(pragma);
    if (!match)
      throw new SourceError(pragma, "'#pragma pack' takes (), (N), (push), (push, N) or (pop); N is 1, 2, 4, 8 or 16");
    const [, action, value] = match;
    if (action === 'push') this.#pushed.push(this.value);
    if (action === 'pop') this.value = this.#pushed.pop() ?? this.value;
    if (value || !action) this.value = Number(value ?? 0);
  }
}
