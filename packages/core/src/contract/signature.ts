import type { DataType } from './data-type.js';
import type { Size3 } from './device.js';
import type { ImageDimension, ImageFormat, SampleType } from './image.js';

interface Named {
  /** A member of a uniform struct is `params.a`; it also answers to `a` where that is unambiguous. */
  readonly name: string;
  /** The type as the kernel's author wrote it, for messages: `global const float*`. */
  readonly typeName: string;
  /** Whether a launch may leave it out, as it may a binding that the entry point does not use. */
  readonly optional?: boolean;
}

/** A scalar, vector or struct passed by value. */
export interface ValueParameter extends Named {
  readonly kind: 'value';
  /** Absent when only the driver knows the layout; the argument is then its raw bytes, at most `size` of them. */
  readonly type?: DataType;
  /** Its place in the launch's `values`. */
  readonly offset: number;
  readonly size: number;
}

/** A pointer to global or constant memory, or a storage binding. */
export interface BufferParameter extends Named {
  readonly kind: 'buffer';
  /** Absent when any buffer will do: `void*`, or a type that reflection could not follow. */
  readonly element?: DataType;
  readonly writable: boolean;
  /** The least that the argument must hold, where the type has a fixed part. */
  readonly minBytes?: number;
}

/** A pointer to local memory, sized at launch. */
export interface LocalParameter extends Named {
  readonly kind: 'local';
}

/** An image, a texture or a storage texture. */
export interface ImageParameter extends Named {
  readonly kind: 'image';
  readonly dimension: ImageDimension;
  readonly access: 'read' | 'write' | 'read-write';
  /** Present where the kernel takes pixels as this type alone. An image whose format gives another is refused. */
  readonly sampleType?: SampleType;
  /** Present where the source fixes the format, as a storage texture does. */
  readonly format?: ImageFormat;
}

/** A sampler. */
export interface SamplerParameter extends Named {
  readonly kind: 'sampler';
  /** Set where the language has only coordinates from 0 to 1. */
  readonly normalized?: true;
}

/** Something that no argument can stand for, such as a cube map. Launching its kernel is an error. */
export interface UnsupportedParameter extends Named {
  readonly kind: 'unsupported';
}

/** One parameter of a kernel. */
export type Parameter =
  ValueParameter | BufferParameter | LocalParameter | ImageParameter | SamplerParameter | UnsupportedParameter;

/** What a kernel takes. It is stored with binaries, so it must survive JSON. */
export interface KernelSignature {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  /** The size of a launch's `values`. */
  readonly valueBytes: number;
  /** The group size that the source fixes, if it does. */
  readonly groupSize?: Size3;
}
