/**
 * A native driver defines macros of its own. The preprocessor takes them to be undefined, so a conditional that tests one
 * is a **guess**. This follows each guess to the macros that it defines, and to the code that depends on either.
 */
import type { Token } from '../lexer/token.js';
import { hintWords, kernelWords } from '../parser/keywords.js';

const VENDOR_MACRO =
  /^(?:__(?:NV|AMD|GNUC|GCN|SPIR|GPU|CPU|IMAGE_SUPPORT|OPENCL_|opencl_c|clang|llvm|x86|i386|aarch64|arm|amdgcn|gfx|APPLE|linux|has_|SSE|AVX|LP64|SIZEOF)|_WIN|POCL|FP_FAST_FMA)/;

export class Guesses {
  /** The driver's macros, wherever a condition tests one. */
  readonly names: Token[] = [];
  /** The positions in the output of the tokens that a driver may see otherwise. */
  readonly doubts = new Set<number>();
  /** The positions before which code was skipped on a guess, with the last token of that code. */
  readonly gaps = new Map<number, Token>();
  /** Whether a guess decides on a kernel that was skipped, or on `#pragma pack`. */
  affectsAll = false;
  /** The macros that a guess defines or removes. It is harmless to use one that is only ever a hint such as `restrict`. */
  readonly #macros = new Map<string, { isHint: boolean }>();

  /** A condition tests a name. Gives whether that makes it a guess. */
  noteTest(name: Token, isDefinedByProgram: boolean): boolean {
    const isDrivers = !isDefinedByProgram && VENDOR_MACRO.test(name.text);
    if (isDrivers) this.names.push(name);
    return isDrivers || this.#macros.has(name.text);
  }

  /** A directive under a guess, in whichever branch. */
  noteDirective(directive: Token, [name, ...body]: readonly Token[]): void {
    this.affectsAll ||= directive.text === 'pragma' && name?.text === 'pack';
    if (!name || (directive.text !== 'define' && directive.text !== 'undef')) return;
    const isHint = directive.text === 'define' && body.every(({ text }) => hintWords.has(text));
    this.#macros.set(name.text, { isHint: isHint && this.#macros.get(name.text)?.isHint !== false });
  }

  /** A name in the code, which is about to become the output from `position` on. */
  noteUse({ text }: Token, position: number): void {
    if (this.#macros.get(text)?.isHint === false) this.doubts.add(position);
  }

  /** A token under a guess. */
  noteCode(token: Token, position: number, isSkipped: boolean): void {
    this.affectsAll ||= isSkipped && kernelWords.has(token.text);
    if (isSkipped) this.gaps.set(position, token);
    else this.doubts.add(position);
  }
}
