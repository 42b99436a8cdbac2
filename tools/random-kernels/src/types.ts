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

export function numeric(family: Numeric['family'], bits: number, lanes = 1): Numeric {
  const element = family === 'float' ? 'float' : (family === 'unsigned' ? 'u' : '') + INTEGER_NAMES[bits];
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

export function randomNumeric(random: Random, lanes = randomLanes(random)): Numeric {
  return random.chance(12) ? numeric('float', 32, lanes) : randomInteger(random, lanes);
}

export function randomArray(random: Random, lanes = random.pick([1, 1, 2, 3, 4])): ArrayType {
  return { kind: 'array', element: randomNumeric(random, lanes), length: random.between(2, 4) };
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
