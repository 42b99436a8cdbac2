export type Vector = readonly [x: number, y: number, z: number];

export const ZERO: Vector = [0, 0, 0];

export function combine(a: Vector, b: Vector, operation: (a: number, b: number) => number): Vector {
  return [operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2])];
}

export const add = (a: Vector, b: Vector): Vector => combine(a, b, (p, q) => p + q);
export const subtract = (a: Vector, b: Vector): Vector => combine(a, b, (p, q) => p - q);
export const scale = ([x, y, z]: Vector, factor: number): Vector => [x * factor, y * factor, z * factor];
export const length = (v: Vector): number => Math.hypot(...v);
export const normalise = (v: Vector): Vector => scale(v, 1 / (length(v) || 1));

export function cross(a: Vector, b: Vector): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Turns a vector about the x, y and z axes, in that order. */
export function rotate(vector: Vector, degrees: Vector): Vector {
  const turned: [number, number, number] = [...vector];
  for (const [axis, angle] of degrees.entries()) {
    const [i, j] = [(axis + 1) % 3, (axis + 2) % 3];
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    [turned[i], turned[j]] = [cos * turned[i] - sin * turned[j], sin * turned[i] + cos * turned[j]];
  }
  return turned;
}
