/**
 * The library's polynomials are derived here, when a function is first used, by Chebyshev economisation: the top term
 * of a long power series is traded for the lower terms of the Chebyshev polynomial that matches it, for as long as the
 * error stays under half an ulp. The result is close to the best polynomial of its degree, and there are no tables.
 */
import type { NumericType } from '../../../ir/index.js';
import { formatOf } from '../template.js';

const TERMS = 40;

export interface Series {
  /** The coefficient of the k-th power. */
  readonly term: (k: number) => number;
  /** Where the variable lies: well inside the radius of convergence. */
  readonly interval: readonly [number, number];
  /** The largest relative error in the function's result that an error of 1 in this polynomial can cause. */
  readonly weight: number;
}

export function factorial(n: number): number {
  return n < 2 ? 1 : n * factorial(n - 1);
}

/** The Chebyshev polynomials of an interval, scaled to a leading coefficient of 1. Lowest power first. */
function chebyshev(centre: number, radius: number): number[][] {
  const table = [[1], [-centre, 1]];
  for (let n = 2; n < TERMS; n++) {
    const [older, last] = table.slice(-2);
    const damping = (radius * radius) / (n === 2 ? 2 : 4);
    table.push([0, ...last].map((raised, k) => raised - centre * (last[k] ?? 0) - damping * (older[k] ?? 0)));
  }
  return table;
}

function economise({ term, interval: [from, to] }: Series, tolerance: number): number[] {
  const radius = (to - from) / 2;
  const table = chebyshev(from + radius, radius);
  let coefficients = Array.from({ length: TERMS }, (_, k) => term(k));
  let error = 0;
  for (let degree = TERMS - 1; degree > 0; degree--) {
    const top = coefficients[degree];
    error += 2 * Math.abs(top) * (radius / 2) ** degree;
    if (error > tolerance) break;
    coefficients = coefficients.slice(0, degree).map((value, k) => value - top * table[degree][k]);
  }
  return coefficients;
}

/** An expression for the polynomial in `variable` with these coefficients, lowest power first. */
export function horner(variable: string, coefficients: readonly number[]): string {
  return coefficients.map((value) => `(${value}`).join(` + ${variable} * `) + ')'.repeat(coefficients.length);
}

/** An expression for the sum of a series, to the precision of `type`. */
export function polynomial(type: NumericType, variable: string, series: Series): string {
  return horner(variable, economise(series, 2 ** -(formatOf(type).mantissaBits + 2) / series.weight));
}
