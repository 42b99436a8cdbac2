/** The types that generated kernels use. */
import type { Random } from './random.js';

export interface Numeric {
  readonly kind: 'numeric';
  readonly name: string;
  readonly family: 'signed' | 'unsigned' | 'float';
  readonly bits: number;
  readonly lanes: number;
}

export interface ArrayType {
  readonly kind: 'array';
  readonly element: Numeric | Struct;
  readonly length: number;
}

/** Its fields are named `f0`, `f1`… A union's are integers that fill it, so any can be read after any other. */
export interface Struct {
  readonly kind: 'struct' | 'union';
  readonly name: string;
  readonly fields: readonly Type[];
}

export type Type = Numeric | ArrayType | Struct;

const INTEGER_NAMES: Readonly<Record<number, string>> = { 8: 'char', 16: 'short', 32: 'int', 64: 'long' };

export const FLOAT_BITS = { half: 16, float: 32, double: 64 } as const;

export type FloatName = keyof typeof FLOAT_BITS;

const FLOAT_NAMES: Readonly<Record<number, FloatName>> = { 16: 'half', 32: 'float', 64: 'double' };

/** What random types are drawn with, and from. */
export interface TypeSource {
  readonly random: Random;
  readonly floats: readonly FloatName[];
}

export function numeric(family: Numeric['family'], bits: number, lanes = 1): Numeric {
  const element = family === 'float' ? FLOAT_NAMES[bits] : (family === 'unsigned' ? 'u' : '') + INTEGER_NAMES[bits];
  return { kind: 'numeric', name: element + (lanes > 1 ? lanes : ''), family, bits, lanes };
}

export const int = numeric('signed', 32);
export const uint = numeric('unsigned', 32);

export const withLanes = ({ family, bits }: Numeric, lanes: number): Numeric => numeric(family, bits, lanes);
export const withFamily = ({ bits, lanes }: Numeric, family: Numeric['family']): Numeric =>
  numeric(family, bits, lanes);

function randomLanes(random: Random): number {
  return random.chance(65) ? 1 : random.pick([2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 8, 16]);
}

export function randomInteger(random: Random, lanes = 1): Numeric {
  return numeric(random.pick(['signed', 'unsigned']), random.pick([8, 16, 32, 32, 64]), lanes);
}

/** With one floating type nothing is drawn to choose it, so a seed of `float` alone keeps its program. */
export function randomNumeric({ random, floats }: TypeSource, lanes = randomLanes(random)): Numeric {
  if (!random.chance(12 * floats.length)) return randomInteger(random, lanes);
  return numeric('float', FLOAT_BITS[floats.length > 1 ? random.pick(floats) : floats[0]], lanes);
}

export function randomArray(source: TypeSource, lanes = source.random.pick([1, 1, 2, 3, 4])): ArrayType {
  return { kind: 'array', element: randomNumeric(source, lanes), length: source.random.between(2, 4) };
}

/** A view of `bits` bits as integers. */
export function randomView(random: Random, bits: number): Type {
  const element = randomInteger(random);
  const count = bits / element.bits;
  return count > 1 && random.chance(50) ? { kind: 'array', element, length: count } : withLanes(element, count);
}

export function declarator(type: Type, name: string): string {
  return type.kind === 'array' ? `${type.element.name} ${name}[${type.length}]` : `${type.name} ${name}`;
}

/** `value` converted lane by lane. */
export function convert(type: Numeric, value: string): string {
  return type.lanes > 1 ? `convert_${type.name}(${value})` : `(${type.name})(${value})`;
}
