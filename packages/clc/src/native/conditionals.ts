/**
 * Only a driver knows its own macros, and so which branch of each `#if` it compiles. To ask it, build the source's
 * directives alone with an empty kernel in each branch: the kernels that come out name the branches taken.
 */

import { applyEdits, type TextEdit } from '@kernelport/core/plugin';
import { separateDirectives, spell, type Token, tokenize } from '../front/lexer/index.js';

const CONDITION = /^(?:el)?if(?:n?def)?$/;
/** The other directives that can change the outcome of a condition. */
const CONTEXT = /^(?:else|endif|define|undef)$/;

const markerOf = (index: number): string => `kp_branch_${index}`;

function questionLine(directive: readonly Token[], index: number): string {
  const keyword = directive[0].text;
  if (CONDITION.test(keyword)) return `#${spell(directive)}\n__kernel void ${markerOf(index)}(int kp_unused) {}\n`;
  return CONTEXT.test(keyword) ? `#${spell(directive)}\n` : '';
}

/** The text to build; nothing for a source without conditions. */
export function branchQuestion(text: string): string | undefined {
  const { directives } = separateDirectives(tokenize(text));
  return directives.some(([keyword]) => CONDITION.test(keyword.text))
    ? directives.map(questionLine).join('')
    : undefined;
}

/** The source with every condition replaced by 0 or 1, given the kernels of the question. */
export function takeBranches(text: string, kernels: readonly string[]): string {
  const { directives } = separateDirectives(tokenize(text));
  const taken = new Set(kernels);
  const edits = directives.flatMap((directive, index): TextEdit[] => {
    const [keyword, last] = [directive[0], directive[directive.length - 1]];
    if (!CONDITION.test(keyword.text)) return [];
    const decided = `${keyword.text.startsWith('el') ? 'elif' : 'if'} ${Number(taken.has(markerOf(index)))}`;
    return [{ start: keyword.offset, end: last.offset + last.text.length, text: decided }];
  });
  return applyEdits(text, edits).text;
}
