/**
 * A binding says what one argument of a launch is. It is immutable and the same on every device; the memory behind it
 * is in the launch's `regions`, and by-value data in its `values`. A driver gets only the kinds that its own
 * signatures ask for, so new kinds can join without touching it.
 */
import type { ImageDescription, Sampler } from './image.js';

/** A buffer or a view. Its memory is the launch's region at the same position. */
export interface BufferBinding {
  readonly kind: 'buffer';
  readonly writable: boolean;
}

/** A scalar, vector or struct, at this place in the launch's `values`. */
export interface ValueBinding {
  readonly kind: 'value';
  readonly offset: number;
  readonly byteLength: number;
}

/** This much local memory for each work-group. */
export interface LocalBinding {
  readonly kind: 'local';
  readonly byteLength: number;
}

/** An image. The launch's region at the same position has its allocation, and the length of its pixels. */
export interface ImageBinding extends ImageDescription {
  readonly kind: 'image';
}

/** A sampler, with its defaults filled in. */
export interface SamplerBinding extends Required<Sampler> {
  readonly kind: 'sampler';
}

/** One argument of a launch. */
export type Binding = BufferBinding | ValueBinding | LocalBinding | ImageBinding | SamplerBinding;

/** A launch's bindings by the positions of their parameters. An optional parameter may have none. */
export type Bindings = readonly (Binding | undefined)[];
