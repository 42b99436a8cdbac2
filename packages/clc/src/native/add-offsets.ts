/**
 * Gives one kernel of a program a byte offset for each buffer. `kernel void k(global int* p) {` becomes
 *
 *     kernel void k(global int* kp_base_0, ulong kp_offset_0) {
 *       __typeof__(kp_base_0) p = (__typeof__(kp_base_0))((__global const char*)kp_base_0 + kp_offset_0);
 *
 * It works on tokens, so the rest of the source may hold anything that the driver accepts. A wrapper kernel would be
 * simpler, but drivers mishandle the local variables of a kernel that is called.
 */

import { applyEdits, type TextEdit } from '@kernelport/core/plugin';
import { matchBrackets, separateDirectives, type Token, tokenize } from '../front/lexer/index.js';

/** A parameter that is to get an offset. */
export interface Pointer {
  readonly name: string;
  readonly space: '__global' | '__constant';
}

const baseName = (index: number): string => `kp_base_${index}`;
const offsetName = (index: number): string => `kp_offset_${index}`;

/** A text as tokens, ready to be rewritten for any of its kernels. */
export class OffsetRewriter {
  /** The tokens outside directives. */
  private readonly code: readonly Token[];
  private readonly closers: ReadonlyMap<number, number>;
  /** For each identifier in `code`, its positions. */
  private readonly uses = new Map<string, number[]>();
  /** The keywords of those other than `#line`, which changes no code. */
  private readonly directives: readonly Token[];
  private readonly macroWords: ReadonlySet<string>;
  private readonly topLevel = new Set<number>();

  constructor(private readonly text: string) {
    const { code, directives } = separateDirectives(tokenize(text));
    this.code = code;
    this.closers = matchBrackets(code);
    this.directives = directives.map(([keyword]) => keyword).filter((keyword) => keyword.text !== 'line');
    const definitions = directives.filter(([keyword]) => keyword.text === 'define');
    this.macroWords = new Set(definitions.flat().map((token) => token.text));
    let depth = 0;
    for (const [index, token] of code.entries()) {
      if (token.text === '{') depth++;
      if (token.text === '}') depth--;
      if (token.kind !== 'identifier') continue;
      if (depth === 0) this.topLevel.add(index);
      const positions = this.uses.get(token.text);
      if (positions) positions.push(index);
      else this.uses.set(token.text, [index]);
    }
  }

  canRewrite(kernel: string, pointers: readonly Pointer[]): boolean {
    return this.plan(kernel, pointers) !== undefined;
  }

  /** Gives nothing where macros or conditionals hide the kernel's parameters. Lines keep their numbers. */
  rewrite(kernel: string, pointers: readonly Pointer[]): string | undefined {
    const edits = this.plan(kernel, pointers);
    return edits && applyEdits(this.text, edits).text;
  }

  private plan(kernel: string, pointers: readonly Pointer[]): TextEdit[] | undefined {
    if (this.macroWords.has(kernel)) return undefined;
    const edits: TextEdit[] = [];
    let defined = false;
    for (const name of this.uses.get(kernel) ?? []) {
      const close = this.code[name + 1]?.text === '(' ? this.closers.get(name + 1) : undefined;
      if (close === undefined) continue;
      const isCall = !this.topLevel.has(name);
      const added = pointers.map((_, index) => (isCall ? ', 0' : `, ulong ${offsetName(index)}`));
      edits.push({ start: this.code[close].offset, text: added.join('') });
      const body = isCall ? undefined : this.bodyAfter(close);
      if (body === undefined) continue;
      const rebased = this.rebase(name, close, body, pointers);
      if (!rebased) return undefined;
      edits.push(...rebased);
      defined = true;
    }
    return defined ? edits : undefined;
  }

  /** Renames the pointers in a definition's parameter list, and declares their old names at the start of its body. */
  private rebase(name: number, close: number, body: number, pointers: readonly Pointer[]): TextEdit[] | undefined {
    const [first, brace] = [this.code[name], this.code[body]];
    if (this.directives.some(({ offset }) => offset > first.offset && offset < brace.offset)) return undefined;
    const list = this.code.slice(name + 2, close + 1);
    const edits: TextEdit[] = [];
    let prologue = '';
    for (const [index, pointer] of pointers.entries()) {
      // A struct's tag may be spelt the same, but only the parameter's name is followed by one of these.
      const token = list.find(({ text }, at) => text === pointer.name && /^[,)[]|^__attr/.test(list[at + 1].text));
      if (!token || !this.text.startsWith(pointer.name, token.offset)) return undefined;
      edits.push({ start: token.offset, end: token.offset + pointer.name.length, text: baseName(index) });
      const type = `__typeof__(${baseName(index)})`;
      const address = `(${pointer.space} const char*)${baseName(index)} + ${offsetName(index)}`;
      prologue += ` ${type} ${pointer.name} = (${type})(${address});`;
    }
    if (this.text[brace.offset] !== '{') return undefined;
    return [...edits, { start: brace.offset + 1, text: prologue }];
  }

  /** The opening brace of the definition whose parameter list ends here; nothing for a prototype. */
  private bodyAfter(close: number): number | undefined {
    for (let index = close + 1; index < this.code.length; index++) {
      if (this.code[index].text === '{') return index;
      if (this.code[index].text === ';') break;
    }
    return undefined;
  }
}
