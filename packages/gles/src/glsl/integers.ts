/** Works out the integer expressions that give array lengths and binding points. */

type Operation = (a: number, b: number) => number;

/** Binary operators, from the loosest to the tightest. */
const OPERATORS: readonly ReadonlyMap<string, Operation>[] = [
  new Map([['|', (a, b) => a | b]]),
  new Map([['^', (a, b) => a ^ b]]),
  new Map([['&', (a, b) => a & b]]),
  new Map<string, Operation>([
    ['<<', (a, b) => a << b],
    ['>>', (a, b) => a >> b],
  ]),
  new Map<string, Operation>([
    ['+', (a, b) => a + b],
    ['-', (a, b) => a - b],
  ]),
  new Map<string, Operation>([
    ['*', (a, b) => a * b],
    ['/', (a, b) => Math.trunc(a / b)],
    ['%', (a, b) => a % b],
  ]),
];
const FUNCTIONS = new Map<string, (...operands: number[]) => number>([
  ['int', Math.trunc],
  ['uint', Math.trunc],
  ['abs', Math.abs],
  ['min', Math.min],
  ['max', Math.max],
]);

/** Gives NaN for an expression that uses anything else than these, whole numbers and `constants`. */
export function evaluate(words: readonly string[], constants: ReadonlyMap<string, number>): number {
  // The tokenizer leaves `>>` in two parts, and `gl_WorkGroupSize.x` in three.
  const tokens = words.join(' ').replaceAll('> >', '>>').replaceAll(' . ', '.').split(' ');
  let index = 0;
  let known = true;

  function expression(level = 0): number {
    if (level === OPERATORS.length) return operand();
    let value = expression(level + 1);
    for (let apply = OPERATORS[level].get(tokens[index]); apply; apply = OPERATORS[level].get(tokens[index])) {
      index++;
      value = apply(value, expression(level + 1));
    }
    return value;
  }

  /** Reads what follows an opening parenthesis, through the closing one. */
  function operands(): number[] {
    const values = [expression()];
    while (tokens[index] === ',') {
      index++;
      values.push(expression());
    }
    known &&= tokens[index++] === ')';
    return values;
  }

  function operand(): number {
    const token = tokens[index++] ?? '';
    if (token === '(') return operands()[0];
    if (token === '+') return operand();
    if (token === '-') return -operand();
    if (token === '~') return ~operand();
    const apply = FUNCTIONS.get(token);
    if (apply && tokens[index++] === '(') return apply(...operands());
    const value = constants.get(token) ?? literalOf(token);
    known &&= !Number.isNaN(value);
    return value;
  }

  const value = expression();
  return known && index === tokens.length ? value : Number.NaN;
}

function literalOf(token: string): number {
  const [, digits] = /^(0x[\da-f]+|\d+)u?$/i.exec(token) ?? [];
  return /^0\d/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
}
