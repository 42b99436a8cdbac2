/** What is common to all of callers' expressions: their limits and refusals, and errors that point into their text. */
import { ArgumentError, BuildError, type Diagnostic, LimitError } from '@kernelport/core';
import { describe } from './checks.js';

/** An expression, with the name that messages give it. */
export interface Expression {
  readonly text: string;
  readonly subject: string;
}

/** Something wrong at a character of an expression. */
export interface Mistake {
  readonly at: number;
  readonly message: string;
}

const MAX_LENGTH = 1000;
const MAX_NESTING = 32;
/** Anything but names, numbers, operators and parentheses; then comments, trigraphs, digraphs, and the compiler's own names. */
const FORBIDDEN = /[^\w\s()+\-*/%<>=!&|^~?:,.]|\/[/*]|\?\?|<[%:]|[%:]>|%:|\b(?:_\w*|asm)\b/u;

function placeOf(text: string, at: number): { line: number; column: number } {
  const lines = text.slice(0, at).split('\n');
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

/** The line that holds a character, over a caret, as core shows a compiler's messages. */
function excerpt(text: string, at: number): string {
  const { line, column } = placeOf(text, at);
  const shown = text.split('\n')[line - 1].replace(/\s/g, ' ').trimEnd();
  return `${`${line}`.padStart(5)} | ${shown}\n      | ${' '.repeat(column - 1)}^`;
}

export function refusal({ text, subject }: Expression, { at, message }: Mistake): ArgumentError {
  return new ArgumentError(`${subject} ${message}\n${excerpt(text, at)}`);
}

export function buildError({ text, subject }: Expression, mistakes: readonly Mistake[], cause?: Error): BuildError {
  const diagnostics = mistakes.map(
    ({ at, message }): Diagnostic => ({ severity: 'error', file: 'expression', ...placeOf(text, at), message }),
  );
  const log = diagnostics.map(
    ({ file, line, column, message }, i) =>
      `${file}:${line}:${column}: error: ${message}\n${excerpt(text, mistakes[i].at)}`,
  );
  return new BuildError(`${subject} does not compile`, log.join('\n'), diagnostics, cause && { cause });
}

function checkParentheses(expression: Expression): void {
  const open: number[] = [];
  const unbalanced = (at: number): Error => refusal(expression, { at, message: 'has unbalanced parentheses' });
  for (const { 0: parenthesis, index } of expression.text.matchAll(/[()]/g)) {
    if (parenthesis === ')') {
      if (open.pop() === undefined) throw unbalanced(index);
    } else if (open.push(index) > MAX_NESTING) {
      throw new LimitError(`${expression.subject} nests parentheses deeper than the limit of ${MAX_NESTING}`);
    }
  }
  if (open.length > 0) throw unbalanced(open[0]);
}

/** What passes cannot be more than an expression, once it is on one line and inside parentheses. */
export function checkExpression(text: unknown, subject: string, example: string): Expression {
  if (typeof text === 'string' && text.length > MAX_LENGTH) {
    throw new LimitError(`${subject} has ${text.length} characters, over the limit of ${MAX_LENGTH}`);
  }
  if (typeof text !== 'string' || text.trim() === '') {
    throw new ArgumentError(`${subject} must be text such as "${example}"; got ${describe(text)}`);
  }
  const expression = { text, subject };
  checkLacks(expression, /\[/, '. A name stands for one element, and no other can be read');
  checkLacks(expression, FORBIDDEN);
  checkParentheses(expression);
  return expression;
}

export function checkLacks(expression: Expression, pattern: RegExp, advice = ''): void {
  const found = pattern.exec(expression.text);
  if (found) throw refusal(expression, { at: found.index, message: `cannot contain ${describe(found[0])}${advice}` });
}
