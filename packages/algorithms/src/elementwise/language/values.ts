/**
 * The types of an expression's parts, and the statements that compute them. Each operation becomes one statement whose
 * operands have been converted to its own type, so no result depends on a driver's literals or choice among overloads.
 */
import { buildError, type Expression } from '../../expression.js';

/** In C's order of rank: an operation takes the later of its operands' types. A `half` is read as a `float`. */
const SCALARS = ['char', 'uchar', 'short', 'ushort', 'int', 'uint', 'long', 'ulong', 'float', 'double'] as const;

export type Scalar = (typeof SCALARS)[number];

export interface Type {
  readonly scalar: Scalar;
  /** 1 for a scalar. */
  readonly width: number;
}

export interface Value extends Type {
  /** It is made of numbers and plain literals alone, and so takes the type of what it meets. */
  readonly weak?: boolean;
  /** It is an integer only because a number is whole in this call. */
  readonly loose?: boolean;
  /** It is loose and has a product, which could overflow, so it is computed as a real number if that is wanted. */
  readonly hasProduct?: boolean;
  /** It is `i`, or a real quotient of `i`. */
  readonly ofIndex?: boolean;
  /** For a whole number: the type that holds both it and any `uint`. */
  readonly besideUint?: Scalar;
  /** For a quotient of integers: the same rounded toward zero, and rounded down, which are exact. */
  readonly truncated?: Value;
  readonly floored?: Value;
  /** Writes the statements that give it in components of this type, and gives the name of the result. */
  as(scalar: Scalar): string;
}

export const isReal = (scalar: string): boolean => scalar === 'float' || scalar === 'double';
export const isSigned = (scalar: Scalar): boolean => !scalar.startsWith('u');
export const wider = (a: Scalar, b: Scalar): Scalar => (SCALARS.indexOf(a) > SCALARS.indexOf(b) ? a : b);
export const nameOf = (scalar: string, width: number): string => (width > 1 ? `${scalar}${width}` : scalar);

/** The components of a comparison of vectors. */
export function maskOf(scalar: Scalar): Scalar {
  return scalar === 'float' ? 'int' : scalar === 'double' ? 'long' : (scalar.replace('u', '') as Scalar);
}

export function parseType(name: string): Type | undefined {
  const [, scalar, width = 1] = /^(u?(?:char|short|int|long)|float|double)(2|3|4|8|16)?$/.exec(name) ?? [];
  return scalar ? { scalar: scalar as Scalar, width: Number(width) } : undefined;
}

/** Each statement ends in the place of the caller's text that it came from. */
export const PLACE = /\/\* at (\d+) \*\/$/;

export class Code {
  readonly statements: string[] = [];

  constructor(
    private readonly expression: Expression,
    /** The type of real numbers that meet no other. */
    readonly real: Scalar,
  ) {}

  mistake(at: number, message: string): Error {
    return buildError(this.expression, [{ at, message }]);
  }

  define(at: number, { scalar, width }: Type, text: string): string {
    const name = `t${this.statements.length}`;
    this.statements.push(`${nameOf(scalar, width)} ${name} = ${text}; /* at ${at} */`);
    return name;
  }

  /** C leaves a real number that is out of an integer's range undefined, and drivers differ over NaN even with `_sat`. */
  convert(at: number, name: string, from: Type, scalar: Scalar, rounding = ''): string {
    if (from.scalar === scalar) return name;
    const { width } = from;
    const convert = `convert_${nameOf(scalar, width)}`;
    if (!isReal(from.scalar) || isReal(scalar))
      return this.define(at, { scalar, width }, `${convert}${rounding}(${name})`);
    const number = `isnan(${name}) ? (${nameOf(from.scalar, width)})(0) : ${name}`;
    return this.define(at, { scalar, width }, `${convert}_sat${rounding}(${number})`);
  }

  /** A value that is computed in its own type, whatever is wanted of it. */
  fixed(at: number, { scalar, width }: Type, text: () => string): Value {
    const type = { scalar, width };
    return { ...type, as: (wanted) => this.convert(at, this.define(at, type, text()), type, wanted) };
  }

  /** A value that is computed in the type that is wanted of it, if it is weak and that is real or wider. */
  flexible(at: number, traits: Omit<Value, 'as'>, text: (type: Type) => string): Value {
    const as = (wanted: Scalar): string => {
      const type = { scalar: traits.scalar, width: traits.width };
      if (traits.weak && isReal(wanted)) type.scalar = wanted;
      else if (traits.weak && wanted.endsWith('long')) type.scalar = wider(type.scalar, 'long');
      return this.convert(at, this.define(at, type, text(type)), type, wanted);
    };
    return { ...traits, as };
  }

  /** The value in a type that has its width, or is a vector where the value is a scalar. */
  operand(value: Value, { scalar, width }: Type): string {
    const name = value.as(scalar);
    return value.width === width ? name : `(${nameOf(scalar, width)})(${name})`;
  }

  /** The type in which values meet. Unless it is to stay `narrow`, a scalar is promoted to `int`, as in C. */
  join(at: number, values: readonly Value[], narrow = false): Type {
    const widths = [...new Set(values.map(({ width }) => width).filter((width) => width > 1))];
    if (widths.length > 1) throw this.mistake(at, `vectors of ${widths.join(' and ')} components cannot be combined`);
    const [width = 1] = widths;
    const strong = values.filter(({ weak }) => !weak).map(({ scalar }) => scalar);
    let scalar = strong.reduce(wider, 'char');
    const keepsType = strong.length > 0 && (narrow || width > 1);
    if (!keepsType) scalar = wider(scalar, 'int');
    for (const value of values) {
      if (!value.weak || (keepsType && (isReal(scalar) || !isReal(value.scalar)))) continue;
      scalar = wider(scalar, (scalar === 'uint' && value.besideUint) || value.scalar);
    }
    return { scalar, width };
  }
}
