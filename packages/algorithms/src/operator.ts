import { ArgumentError, BuildError, pack } from '@kernelport/core';
import { checkKeys, describe } from './checks.js';
import type { Element } from './elements.js';
import { buildError, checkExpression, checkLacks, type Expression } from './expression.js';
import type { Explain } from './runtime/device-cache.js';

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
  /** For the `ProgramSpec` of each program that the expression is built into. */
  readonly explain?: Explain;
}

// biome-ignore lint/complexity/useMathMinMax: Math.min refuses bigints
const lesser: Combine = (a, b) => (b < a ? b : a);

/** The kernels' own functions, which an expression would call recursively. */
const RESERVED = /\bcombine\w*/;

/** Builds the expression by itself, on a line of its own, so that any compiler's columns are those of the caller's text. */
function explainer(expression: Expression, { name }: Element): Explain {
  return async (_error, _source, compile) => {
    const { text } = expression;
    const before = ['#ifdef cl_khr_fp64', '#pragma OPENCL EXTENSION cl_khr_fp64 : enable', '#endif'];
    before.push(`kernel void probe(global ${name} *_out, ${name} a, ${name} b) { *_out = (`);
    const error = await compile([...before, text.replace(/\s/g, ' '), '); }'].join('\n')).catch((cause) => cause);
    if (!(error instanceof BuildError)) return undefined;
    const mistakes = error.diagnostics
      .filter(({ severity }) => severity === 'error')
      .map(({ line, column, message }) => {
        const at = line === before.length + 1 ? Math.max(0, column - 1) : line > before.length ? text.length : 0;
        return { at, message };
      });
    return mistakes.length > 0 ? buildError(expression, mistakes, error) : undefined;
  };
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
  const given = checkExpression(operator.expression, 'op.expression', 'a * b');
  checkLacks(given, RESERVED);
  const expression = given.text.replace(/\s+/g, ' ').trim();
  return {
    element,
    expression,
    identity: checkIdentity(operator.identity, element),
    explain: explainer(given, element),
  };
}
