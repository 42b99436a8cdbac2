/** WGSL expressions as text, with brackets only where its grammar needs them. */
import type { Constant } from '../../../ir/index.js';

export interface Code {
  readonly text: string;
  /** Its outermost operator: `unary`, a binary one, or nothing for a name, a literal or a call. */
  readonly operator: string | undefined;
  /** Whether WGSL evaluates it while compiling, when an overflow or a NaN is an error. */
  readonly constant: boolean;
  /**
   * Set on a run-time value in which naga still sees constants: a `let` of one, or a vector with one among its parts.
   * It lists the lanes, if all are known.
   */
  readonly holds?: { readonly lanes?: readonly Constant[] };
}

const PRODUCTS = ['*', '/', '%'];
const SUMS = ['+', '-'];
const ARITHMETIC = [...PRODUCTS, ...SUMS];
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];

/** The operators that may stand without brackets on each side of some others. */
function binding(operators: readonly string[], left: readonly string[], right: readonly string[]) {
  const sides = { left: new Set(['unary', ...left]), right: new Set(['unary', ...right]) };
  return operators.map((operator) => [operator, sides] as const);
}

const BARE_OPERANDS = new Map([
  ...binding(PRODUCTS, PRODUCTS, []),
  ...binding(SUMS, ARITHMETIC, PRODUCTS),
  ...binding(COMPARISONS, ARITHMETIC, ARITHMETIC),
  ...binding(['<<', '>>'], [], []),
  ...['&&', '||'].flatMap((operator) => binding([operator], [...COMPARISONS, operator], COMPARISONS)),
  ...['&', '|', '^'].flatMap((operator) => binding([operator], [operator], [])),
]);

function operand({ text, operator }: Code, bare?: ReadonlySet<string>): string {
  return !operator || bare?.has(operator) ? text : `(${text})`;
}

export function name(text: string): Code {
  return { text, operator: undefined, constant: false };
}

function holding(text: string, lanes?: readonly Constant[]): Code {
  return { text, operator: undefined, constant: false, holds: { lanes } };
}

export function showsConstant({ constant, holds }: Code): boolean {
  return constant || holds !== undefined;
}

/** The name that a `let` gives to a value. */
export function alias(text: string, value: Code, lanes: readonly Constant[] | undefined): Code {
  return showsConstant(value) ? holding(text, lanes ?? value.holds?.lanes) : name(text);
}

export function literal(text: string): Code {
  return { text, operator: text[0] === '-' ? 'unary' : undefined, constant: true };
}

export function prefix(operator: string, value: Code): Code {
  return { text: operator + operand(value), operator: 'unary', constant: value.constant };
}

export function infix(left: Code, operator: string, right: Code): Code {
  const bare = BARE_OPERANDS.get(operator);
  const text = `${operand(left, bare?.left)} ${operator} ${operand(right, bare?.right)}`;
  return { text, operator, constant: left.constant && right.constant };
}

export function member(base: Code, field: string): Code {
  return { text: `${operand(base)}.${field}`, operator: undefined, constant: base.constant };
}

export function element(base: Code, index: Code): Code {
  return { text: `${operand(base)}[${index.text}]`, operator: undefined, constant: base.constant && index.constant };
}

/** A call of one of WGSL's own functions, or a conversion. */
export function builtin(callee: string, ...args: readonly Code[]): Code {
  return builtinOver(callee, args);
}

/** A vector, array or struct made of parts. They come as a list, since there may be more than JavaScript can spread. */
export function composite(type: string, parts: readonly Code[]): Code {
  const whole = builtinOver(type, parts);
  return !whole.constant && parts.some(showsConstant) ? holding(whole.text) : whole;
}

function builtinOver(callee: string, args: readonly Code[]): Code {
  // WGSL reads `f(a < b, c > d)` as a template.
  const texts = args.map(({ text, operator }, i) =>
    operator && i < args.length - 1 && text.includes(' < ') ? `(${text})` : text,
  );
  return { text: `${callee}(${texts.join(', ')})`, operator: undefined, constant: args.every((arg) => arg.constant) };
}

/** A call of a function that the module defines. */
export function call(callee: string, ...args: readonly Code[]): Code {
  return name(builtinOver(callee, args).text);
}
