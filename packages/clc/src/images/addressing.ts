/**
 * From a coordinate to the indices of texels along one axis, by the formulas in "Image Addressing and Filtering" of the
 * OpenCL specification. Any `int` may come of converting a NaN, so the last step of each formula is on integers.
 */
import type { Sampler } from '@kernelport/core/plugin';

export type Address = Required<Sampler>['address'];

/** One of the texels that a read combines, along one axis. */
export interface Tap {
  /** The variable that holds its index. */
  readonly index: string;
  /** Absent where the read takes this texel alone. */
  readonly weight?: string;
}

export interface Axis {
  /** The statements that declare what the taps use. */
  readonly code: string;
  readonly taps: readonly Tap[];
}

/** Whether an index may lie outside the image, where the border is. `none` is taken as `clamp`. */
export function hasBorder(address: Address): boolean {
  return address === 'none' || address === 'clamp';
}

export function isInside(index: string, length: string): string {
  return `(uint)${index} < (uint)${length}`;
}

function toEdge(index: string, length: string): string {
  return `clamp(${index}, 0, ${length} - 1)`;
}

/** `name` is `x`, `y` or `z`. */
export function integerAxis(name: string, coordinate: string, address: Address): Axis {
  const index = hasBorder(address) ? coordinate : toEdge(coordinate, `size.${name}`);
  return { code: `int ${name} = ${index};`, taps: [{ index: name }] };
}

/** A coordinate in pixels. */
export function unnormalized(name: string, s: string, { address, normalized }: Required<Sampler>): string {
  if (!normalized) return s;
  if (address === 'repeat') return `(${s} - floor(${s})) * size.${name}`;
  if (address === 'mirrored-repeat') return `fabs(${s} - 2 * rint(0.5f * ${s})) * size.${name}`;
  return `${s} * size.${name}`;
}

export function floatAxis(name: string, coordinate: string, sampler: Required<Sampler>): Axis {
  const { address, filter } = sampler;
  const length = `size.${name}`;
  const u = `${unnormalized(name, coordinate, sampler)}${filter === 'linear' ? ' - 0.5f' : ''}`;
  // Further out, every coordinate reads the same texels, and might not fit in an `int`.
  const bounded = address.endsWith('repeat') ? u : `min(max(-2.0f, ${u}), (float)${length})`;

  function addressed(index: string, wrapped: string): string {
    if (hasBorder(address)) return index;
    return address === 'repeat' ? `${isInside(index, length)} ? ${index} : ${wrapped}` : toEdge(index, length);
  }

  const first = `${name}_floor`;
  const start = `float ${name}_exact = ${bounded};\nint ${first} = (int)floor(${name}_exact);`;
  if (filter === 'nearest')
    return { code: `${start}\nint ${name} = ${addressed(first, '0')};`, taps: [{ index: name }] };
  return {
    code: `${start}
      float ${name}_fraction = ${name}_exact - floor(${name}_exact);
      int ${name}0 = ${addressed(first, `${length} - 1`)};
      int ${name}1 = ${addressed(`(${first} + 1)`, '0')};`,
    taps: [
      { index: `${name}0`, weight: `(1 - ${name}_fraction)` },
      { index: `${name}1`, weight: `${name}_fraction` },
    ],
  };
}

/** A sampler's layer is rounded to the nearest that exists, whatever the mode. */
export function layerAxis(name: string, coordinate: string, isFloat: boolean): Axis {
  const index = isFloat ? `(int)rint(min(max(0.0f, ${coordinate}), (float)size.${name}))` : coordinate;
  return integerAxis(name, index, 'clamp-to-edge');
}
