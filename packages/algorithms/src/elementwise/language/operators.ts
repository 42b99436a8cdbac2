/** C's operators, with one result on every device where C leaves it undefined. */
import { type Code, isReal, isSigned, maskOf, nameOf, type Type, type Value } from './values.js';

const COMPARISONS = ['==', '!=', '<', '>', '<=', '>=', '&&', '||'];

/** What a sum or a choice inherits from its operands. */
export function traitsOf(type: Type, values: readonly Value[]): Omit<Value, 'as'> {
  const loose = !isReal(type.scalar) && values.some((value) => value.loose);
  return { ...type, weak: values.every(({ weak }) => weak), loose };
}

/** The value as an operand of something that takes only integers. */
export function integer(code: Code, at: number, user: string, value: Value): Value {
  const whole = value.truncated ?? value;
  if (!isReal(whole.scalar)) return whole;
  const given = whole.weak ? 'a number that is not whole' : nameOf(whole.scalar, whole.width);
  throw code.mistake(at, `'${user}' takes integers, not ${given}${user === '%' ? ': fmod(x, y) takes any' : ''}`);
}

/** Signed integers are computed as unsigned ones, whose overflow is defined. */
function wrapping({ scalar, width }: Type, a: string, operator: string, b: string): string {
  if (isReal(scalar) || !isSigned(scalar)) return `${a} ${operator} ${b}`;
  const signed = nameOf(scalar, width);
  return `as_${signed}(as_u${signed}(${a}) ${operator} as_u${signed}(${b}))`;
}

/** Where a whole number would make it wrap around and a fraction would not, it is computed so that neither does. */
function arithmetic(code: Code, at: number, operator: string, left: Value, right: Value): Value {
  const traits = traitsOf(code.join(at, [left, right]), [left, right]);
  const text = (type: Type): string => wrapping(type, code.operand(left, type), operator, code.operand(right, type));
  const mayBeNegative = traits.loose && operator === '-' && traits.scalar === 'uint';
  const value = code.flexible(at, mayBeNegative ? { ...traits, scalar: 'long' } : traits, text);
  if (!traits.loose || !(operator === '*' || left.hasProduct || right.hasProduct)) return value;
  const real = code.flexible(at, { ...traits, weak: true }, text);
  return { ...value, hasProduct: true, as: (wanted) => (isReal(wanted) ? real : value).as(wanted) };
}

/** A divisor of 0 gives 0. That, and the lowest integer over -1, would stop a CPU. */
function divideIntegers(
  code: Code,
  at: number,
  wanted: 'remainder' | 'truncated' | 'floored',
  left: Value,
  right: Value,
): Value {
  const type = code.join(at, [left, right]);
  return code.fixed(at, type, () => {
    const [a, b] = [code.operand(left, type), code.operand(right, type)];
    const [zero, one, minusOne] = [0, 1, -1].map((number) => `(${nameOf(type.scalar, type.width)})(${number})`);
    const signed = isSigned(type.scalar);
    const divisor = code.define(at, type, `${b} == ${zero}${signed ? ` || ${b} == ${minusOne}` : ''} ? ${one} : ${b}`);
    if (wanted === 'remainder') return `${a} % ${divisor}`;
    const quotient = code.define(at, type, `${a} / ${divisor}`);
    if (!signed) return `${b} == ${zero} ? ${zero} : ${quotient}`;
    const roundedUp = `(${a} ^ ${b}) < ${zero} && ${quotient} * ${divisor} != ${a}`;
    const result = wanted === 'floored' ? `${roundedUp} ? ${quotient} - ${one} : ${quotient}` : quotient;
    return `${b} == ${zero} ? ${zero} : ${b} == ${minusOne} ? ${wrapping(type, zero, '-', a)} : ${result}`;
  });
}

/** A real value that is converted to an integer by way of `truncated`. */
export function truncating(real: Value, truncated: Value): Value {
  return { ...real, truncated, as: (wanted) => (isReal(wanted) ? real : truncated).as(wanted) };
}

/** A quotient of integers is real if a number has a part in it, since that may not be whole in the next call. */
function divide(code: Code, at: number, left: Value, right: Value): Value {
  const traits = traitsOf(code.join(at, [left, right]), [left, right]);
  const text = (type: Type): string => `${code.operand(left, type)} / ${code.operand(right, type)}`;
  if (isReal(traits.scalar)) {
    const real = code.flexible(at, traits, text);
    if (!left.truncated || isReal(right.scalar)) return real;
    return truncating(real, divideIntegers(code, at, 'truncated', left.truncated, right));
  }
  const truncated = divideIntegers(code, at, 'truncated', left, right);
  if (!traits.loose) return truncated;
  const real = code.flexible(at, { scalar: code.real, width: traits.width, weak: true }, text);
  return {
    ...truncating(real, truncated),
    weak: traits.weak,
    ofIndex: left.ofIndex,
    floored: divideIntegers(code, at, 'floored', left, right),
  };
}

function compare(code: Code, at: number, operator: string, left: Value, right: Value): Value {
  const joined = code.join(at, [left, right]);
  // C would turn a negative integer into a large `uint`.
  const mixesSigns = joined.scalar === 'uint' && [left, right].some(({ scalar, weak }) => !weak && isSigned(scalar));
  const type: Type = mixesSigns && joined.width === 1 ? { scalar: 'long', width: 1 } : joined;
  const result: Type = { scalar: type.width > 1 ? maskOf(type.scalar) : 'int', width: type.width };
  return code.fixed(at, result, () => {
    const truth = operator === '&&' || operator === '||' ? ` != (${nameOf(type.scalar, type.width)})(0)` : '';
    return `${code.operand(left, type)}${truth} ${operator} ${code.operand(right, type)}${truth}`;
  });
}

/** `i / width == 3` is far more often meant of a row than of a fraction, and would be silently wrong. */
function isRowTest(operator: string, quotient: Value, other: Value): boolean {
  const isInteger = !isReal(other.scalar) && (!other.loose || operator === '==' || operator === '!=');
  return quotient.ofIndex === true && quotient.truncated !== undefined && isInteger;
}

export function binary(code: Code, at: number, operator: string, left: Value, right: Value): Value {
  if (/^[<>]$|=/.test(operator) && (isRowTest(operator, left, right) || isRowTest(operator, right, left))) {
    throw code.mistake(
      at,
      'i divided by a number is real: write (int)(i / n) for a row, or (float)i / n for a fraction',
    );
  }
  if (COMPARISONS.includes(operator)) return compare(code, at, operator, left, right);
  if (operator === '/') return divide(code, at, left, right);
  if ('+-*'.includes(operator)) return arithmetic(code, at, operator, left, right);
  const [a, b] = [integer(code, at, operator, left), integer(code, at, operator, right)];
  if (operator === '%') return divideIntegers(code, at, 'remainder', a, b);
  const { scalar, width } = code.join(at, [a, b]);
  const isShift = operator === '<<' || operator === '>>';
  const type = { scalar: isShift && a.width === width ? code.join(at, [a]).scalar : scalar, width };
  return code.fixed(at, type, () => `${code.operand(a, type)} ${operator} ${code.operand(b, type)}`);
}

const zero = (): Value => ({ scalar: 'int', width: 1, weak: true, as: (scalar) => `(${scalar})0` });

export const truthOf = (code: Code, at: number, value: Value): Value => compare(code, at, '!=', value, zero());

export function unary(code: Code, at: number, operator: string, operand: Value): Value {
  if (operator === '!') return compare(code, at, '==', operand, zero());
  const value = operator === '~' ? integer(code, at, operator, operand) : operand;
  const own = code.join(at, [value]);
  if (operator === '~') return code.fixed(at, own, () => `~${value.as(own.scalar)}`);
  if (operator === '+') return value;
  const traits = {
    ...traitsOf(own, [value]),
    besideUint: value.weak && !isReal(value.scalar) ? ('long' as const) : undefined,
  };
  return code.flexible(at, traits, (type) => {
    const name = value.as(type.scalar);
    return isReal(type.scalar) ? `-${name}` : wrapping(type, code.operand(zero(), type), '-', name);
  });
}

/** Both sides are computed, which is harmless, since no operation can fail. */
export function choose(code: Code, at: number, condition: Value, left: Value, right: Value): Value {
  const { width } = code.join(at, [condition, left, right]);
  const traits = traitsOf({ scalar: code.join(at, [left, right]).scalar, width }, [left, right]);
  const test = truthOf(code, at, condition);
  return code.flexible(at, { ...traits, weak: traits.weak && width === 1 }, (type) => {
    const mask = test.as(test.width > 1 ? maskOf(type.scalar) : 'int');
    return `${mask} ? ${code.operand(left, type)} : ${code.operand(right, type)}`;
  });
}
