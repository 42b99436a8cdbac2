/** An address as a sum, kept apart until it is needed in some unit, so that `a[i]` never becomes `a[i * 4 / 4]`. */
import { binary, constant, convert } from '../../../../ir/build.js';
import { type Expression, scalars, type Variable } from '../../../../ir/index.js';
import { uint } from '../../../../transform/nodes.js';
import { gcd } from '../pointers/pointer.js';

/** `value * scale` bytes. */
interface Term {
  readonly value: Expression;
  readonly scale: number;
}

export interface Address {
  /** What the bytes count from; without one, from null. */
  readonly root: Variable | undefined;
  readonly terms: readonly Term[];
  readonly bytes: number;
}

export const nullAddress: Address = { root: undefined, terms: [], bytes: 0 };

export function firstByteOf(root: Variable): Address {
  return { root, terms: nullAddress.terms, bytes: 0 };
}

export function plusBytes(address: Address, bytes: number): Address {
  return bytes === 0 ? address : { root: address.root, terms: address.terms, bytes: address.bytes + bytes };
}

export function plus(address: Address, value: Expression, scale: number): Address {
  if (value.kind === 'constant') return plusBytes(address, (Number(value.value) | 0) * scale);
  const { root, terms, bytes } = address;
  return { root, terms: terms.length > 0 ? [...terms, { value, scale }] : [{ value, scale }], bytes };
}

export function minus(left: Address, right: Address): Address {
  const negated = right.terms.map(({ value, scale }) => ({ value, scale: -scale }));
  return { root: undefined, terms: [...left.terms, ...negated], bytes: left.bytes - right.bytes };
}

/** The largest divisor of `unit` that divides the part of the address that varies. */
export function commonStride({ terms }: Address, unit: number): number {
  return terms.reduce((divisor, { scale }) => gcd(divisor, scale), unit);
}

/** The address divided by `unit` and rounded down, as an `int` or a `uint`. */
export function inUnits(address: Address, unit: number): Expression {
  const only = address.terms.length === 1 && address.bytes === 0 && address.terms[0];
  if (only && only.scale === unit)
    return only.value.type === scalars.int ? only.value : convert(scalars.uint, only.value);
  const step = commonStride(address, unit);
  const divisor = unit / step;
  const signed = divisor === 1 && address.terms.every(({ value }) => value.type === scalars.int);
  const type = signed ? scalars.int : scalars.uint;
  let sum: Expression | undefined;
  const add = (value: Expression, negative: boolean): void => {
    sum = sum || negative ? binary(negative ? '-' : '+', sum ?? constant(type, 0), value) : value;
  };
  for (const { value, scale } of address.terms) {
    const factor = Math.abs(scale) / step;
    const term = convert(type, value);
    add(factor === 1 ? term : binary('*', term, constant(type, factor)), scale < 0);
  }
  const steps = Math.floor(address.bytes / step);
  if (steps !== 0) add(constant(type, Math.abs(steps)), steps < 0);
  if (!sum || divisor === 1) return sum ?? constant(type, 0);
  const shift = Math.log2(divisor);
  return Number.isInteger(shift) ? binary('>>', sum, uint(shift)) : binary('/', sum, uint(divisor));
}

export function inUnsignedUnits(address: Address, unit: number): Expression {
  return convert(scalars.uint, inUnits(address, unit));
}

/** How many whole `unit`s the address lies into its block of `size` bytes. It is a multiple of `align`. */
export function positionIn(address: Address, align: number, size: number, unit: number): Expression {
  if (align >= size) return uint(0);
  const known = commonStride(address, size) === size ? plusBytes(nullAddress, address.bytes) : address;
  return binary('&', inUnsignedUnits(known, unit), uint(size / unit - 1));
}
