/** Values as they are typed on a command line: JSON, with bare field names, exact 64-bit integers, nan and inf. */
import { ArgumentError, type DataType, type ScalarName } from '@kernelport/core';
import { flatten, isFloat, product } from './scalars.js';

const MAX_NESTING = 32;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const INTEGER = /^([+-]?)(\d+|0x[\da-f]+)$/i;

/** Numbers stay text until their type is known. */
type Literal = string | Literal[] | { [field: string]: Literal };

function parseLiterals(text: string): Literal[] {
  let depth = 0;
  const json = text.replace(/"[^"]*"|[^\s,:[\]{}"]+|[[\]{}]/g, (token) => {
    if ('[{'.includes(token) && ++depth > MAX_NESTING) throw new ArgumentError(`it nests deeper than ${MAX_NESTING}`);
    if (']}'.includes(token)) depth--;
    return /^["[\]{}]/.test(token) ? token : JSON.stringify(token);
  });
  try {
    return JSON.parse(`[${json}]`);
  } catch {
    throw new ArgumentError('expected a number, a list such as 1,2,3, a struct such as {a:1}, zeros:N or @file.npy');
  }
}

function toNumber(text: string, scalar: ScalarName): number | bigint {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits && /long/.test(scalar)) return sign === '-' ? -BigInt(digits) : BigInt(digits);
  if (digits) return sign === '-' ? -Number(digits) : Number(digits);
  if (DECIMAL.test(text)) return Number(text);
  if (isFloat(scalar) && /^[+-]?(inf|infinity|nan)$/i.test(text)) return Number(text.replace(/inf.*/i, 'Infinity'));
  throw new ArgumentError(`"${text}" is not a value of type ${scalar}`);
}

/** Core checks the result's shape and range. This only turns text into numbers, wherever the type has one. */
function toValue(literal: Literal, type: DataType): unknown {
  if (typeof literal === 'string') return type.kind === 'scalar' ? toNumber(literal, type.name) : literal;
  if (Array.isArray(literal)) {
    return literal.map((part) => toValue(part, type.kind === 'array' ? type.element : flatten(type).item));
  }
  const fields = 'fields' in type ? type.fields : [];
  return Object.fromEntries(
    Object.entries(literal).map(([name, part]) => {
      const field = fields.find((candidate) => candidate.name === name);
      return [name, field ? toValue(part, field.type) : part];
    }),
  );
}

function regroup(items: Literal[], shape: readonly number[]): Literal[] {
  return shape.reduceRight(
    (list, size) => Array.from({ length: list.length / size }, (_, i) => list.slice(i * size, (i + 1) * size)),
    items,
  );
}

/** Elements of a buffer. Brackets are optional, and may group the numbers in any way: `1,2,3,4` is two `float2`s. */
export function parseElements(text: string, element: DataType): unknown[] {
  const { shape } = flatten(element);
  const items = (parseLiterals(text) as unknown[]).flat(MAX_NESTING) as Literal[];
  if (items.length % product(shape) !== 0) {
    throw new ArgumentError(`each ${element.name} takes ${product(shape)} values; got ${items.length} in all`);
  }
  return regroup(items, shape).map((literal) => toValue(literal, element));
}
