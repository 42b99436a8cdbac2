/** WGSL expressions as text, with brackets only where its grammar needs them. */

export interface Code {
  readonly text: string;
  /** Its outermost operator: `unary`, a binary one, or nothing for a name, a literal or a call. */
  readonly operator?: string;
  /** Whether WGSL evaluates it while compiling, when an overflow or a NaN is an error. */
  readonly constant: boolean;
}

const PRODUCTS = ['*', '/', '%'];
const ARITHMETIC = [...PRODUCTS, '+', '-'];
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];

function operand({ text, operator }: Code, bare: readonly string[]): string {
  return !operator || bare.includes(operator) ? text : `(${text})`;
}

/** The operators that may stand without brackets to the left and right of this one. */
function bareOperands(operator: string): readonly [string[], string[]] {
  if (PRODUCTS.includes(operator)) return [PRODUCTS, []];
  if (ARITHMETIC.includes(operator)) return [ARITHMETIC, PRODUCTS];
  if (COMPARISONS.includes(operator)) return [ARITHMETIC, ARITHMETIC];
  if (operator === '&&' || operator === '||') return [[...COMPARISONS, operator], COMPARISONS];
  return [operator === '<<' || operator === '>>' ? [] : [operator], []];
}

export function name(text: string): Code {
  return { text, constant: false };
}

export function literal(text: string): Code {
  return { text, constant: true, operator: text.startsWith('-') ? 'unary' : undefined };
}

export function prefix(operator: string, value: Code): Code {
  return { text: operator + operand(value, []), operator: 'unary', constant: value.constant };
}

export function infix(left: Code, operator: string, right: Code): Code {
  const [before, after] = bareOperands(operator);
  const text = `${operand(left, ['unary', ...before])} ${operator} ${operand(right, ['unary', ...after])}`;
  return { text, operator, constant: left.constant && right.constant };
}

export function member(base: Code, field: string): Code {
  return { text: `${operand(base, [])}.${field}`, constant: base.constant };
}

export function element(base: Code, index: Code): Code {
  return { text: `${operand(base, [])}[${index.text}]`, constant: base.constant && index.constant };
}

/** A call of one of WGSL's own functions or constructors. */
export function builtin(callee: string, ...args: readonly Code[]): Code {
  return builtinOver(callee, args);
}

/** The same, for more arguments than JavaScript can spread. */
export function builtinOver(callee: string, args: readonly Code[]): Code {
  // WGSL reads `f(a < b, c > d)` as a template.
  const texts = args.map(({ text, operator }, i) =>
    operator && i < args.length - 1 && text.includes(' < ') ? `(${text})` : text,
  );
  return { text: `${callee}(${texts.join(', ')})`, constant: args.every((arg) => arg.constant) };
}

/** A call of a function that the module defines. */
export function call(callee: string, ...args: readonly Code[]): Code {
  return name(builtinOver(callee, args).text);
}
