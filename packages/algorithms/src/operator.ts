import { ArgumentError, LimitError, pack } from '@kernelport/core';
import { checkKeys, describe } from './checks.js';
import type { Element } from './elements.js';

/** An associative operation. It need not be commutative: `a` always comes before `b` in the buffer. */
export interface CustomOperator {
  /** An OpenCL C expression of `a` and `b`: `a * b`. */
  readonly expression: string;
  /** The value that leaves any other unchanged, on either side. */
  readonly identity: number | bigint;
}

/** How `reduce` and `scan` combine two elements. */
export type Operator = 'sum' | 'min' | 'max' | CustomOperator;

/** Takes bigints as well as numbers. */
type Combine = (a: number, b: number) => number;

/** An operator for one type of element. */
export interface Monoid extends CustomOperator {
  readonly element: Element;
  /** The same on the host. Only a built-in operator has it; such a one is commutative, and works on vectors too. */
  readonly onHost?: Combine;
}

// biome-ignore lint/complexity/useMathMinMax: Math.min refuses bigints
const lesser: Combine = (a, b) => (b < a ? b : a);

const MAX_LENGTH = 1000;
const MAX_NESTING = 32;
/** Anything but names, numbers, operators and parentheses; then comments, trigraphs, digraphs, and the compiler's own names. */
const FORBIDDEN = /[^\w ()+\-*/%<>=!&|^~?:,.]|\/[/*]|\?\?|<[%:]|[%:]>|%:|\b(?:_\w*|asm|combine\w*)\b/;

/** Gives the expression on one line. Inside parentheses it cannot be more than an expression. */
function checkExpression(text: unknown): string {
  if (typeof text !== 'string' || text.trim() === '') {
    throw new ArgumentError(`op.expression must be an expression of a and b, such as "a * b"; got ${describe(text)}`);
  }
  if (text.length > MAX_LENGTH) {
    throw new LimitError(`op.expression has ${text.length} characters, over the limit of ${MAX_LENGTH}`);
  }
  const expression = text.replace(/\s+/g, ' ').trim();
  const forbidden = FORBIDDEN.exec(expression);
  if (forbidden) throw new ArgumentError(`op.expression cannot contain ${describe(forbidden[0])}: ${describe(text)}`);
  let depth = 0;
  for (const character of expression) {
    if (character === '(' && ++depth > MAX_NESTING) {
      throw new LimitError(`op.expression nests parentheses deeper than the limit of ${MAX_NESTING}`);
    }
    if (character === ')' && --depth < 0) break;
  }
  if (depth !== 0) throw new ArgumentError(`op.expression has unbalanced parentheses: ${describe(text)}`);
  return expression;
}

function checkIdentity(identity: number | bigint, { name }: Element): number | bigint {
  try {
    pack(name, [identity]);
    return identity;
  } catch (cause) {
    throw new ArgumentError(`op.identity must be a value of type ${name}; got ${describe(identity)}`, { cause });
  }
}

export function monoidOf(operator: Operator, element: Element): Monoid {
  const prefix = element.kind === 'float' ? 'f' : '';
  if (operator === 'sum') return { element, expression: 'a + b', identity: 0, onHost: (a, b) => a + b };
  if (operator === 'min') {
    return { element, expression: `${prefix}min(a, b)`, identity: element.highest, onHost: lesser };
  }
  if (operator === 'max') {
    return {
      element,
      expression: `${prefix}max(a, b)`,
      identity: element.lowest,
      onHost: (a, b) => (lesser(a, b) === a ? b : a),
    };
  }
  if (typeof operator !== 'object' || operator === null) {
    throw new ArgumentError(`op must be 'sum', 'min', 'max' or { expression, identity }; got ${describe(operator)}`);
  }
  checkKeys(operator, ['expression', 'identity'], 'op');
  const expression = checkExpression(operator.expression);
  return { element, expression, identity: checkIdentity(operator.identity, element) };
}
