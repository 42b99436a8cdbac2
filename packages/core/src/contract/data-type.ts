/** A scalar type by its OpenCL C name, which stands for every language's: WGSL's `u32` is `uint`. */
export type ScalarName =
  'char' | 'uchar' | 'short' | 'ushort' | 'int' | 'uint' | 'long' | 'ulong' | 'half' | 'float' | 'double';

/** A scalar or vector type by name: `float`, `uint4`. */
export type TypeName = ScalarName | `${ScalarName}${2 | 3 | 4 | 8 | 16}`;

/** One number. */
export interface ScalarType {
  readonly kind: 'scalar';
  readonly name: ScalarName;
  readonly size: number;
  readonly alignment: number;
}

/** A few numbers of one type, side by side. */
export interface VectorType {
  readonly kind: 'vector';
  readonly name: string;
  readonly component: ScalarName;
  readonly length: number;
  readonly size: number;
  readonly alignment: number;
}

/** A fixed-length array. A matrix is an array of its columns. `Item` tells the type checker what its elements are. */
export interface ArrayType<Item = never> {
  readonly '~item'?: Facts<{ readonly item: Item }>;
  readonly kind: 'array';
  readonly name: string;
  readonly element: DataType;
  readonly length: number;
  /** Bytes from one element to the next. */
  readonly stride: number;
  readonly size: number;
  readonly alignment: number;
}

/** A member of a struct or union. */
export interface Field {
  readonly name: string;
  readonly type: DataType;
  readonly offset: number;
}

/**
 * What only the type checker knows of an object. The second form makes objects with different facts assignable to one
 * another, while a parameter that names a fact still checks it.
 */
export type Facts<Known> = Known | object;

/**
 * A struct, or a union: a value of that gives one of its fields. `Fields` tells the type checker the type of each:
 * `{ position: 'float3'; weights: 'float'[] }`.
 */
export interface StructType<Fields = never> {
  readonly '~fields'?: Facts<{ readonly fields: Fields }>;
  readonly kind: 'struct' | 'union';
  readonly name: string;
  readonly fields: readonly Field[];
  readonly size: number;
  readonly alignment: number;
}

/** A type with its layout in bytes worked out. It is plain data that survives JSON. */
export type DataType = ScalarType | VectorType | ArrayType | StructType;

/** The room that something takes, and the number that its position must be a multiple of. */
export interface Extent {
  readonly size: number;
  readonly alignment: number;
}

/** How a language lays out data. Scalars are aligned to their size, and fields follow one another in order. */
export interface LayoutDefinition {
  /** Vectors by their length, counted in components. One that is left out has its length as size and alignment. */
  readonly vectors: { readonly [length: number]: Extent } & { readonly 3: Extent };
  /** The least alignment of an array or struct, in bytes. An array's stride is a multiple of it. */
  readonly aggregateAlignment: number;
}

/**
 * Layout rules by name. `opencl-c` pads a three-component vector to four, and the others let a scalar follow it. `wgsl`
 * is for WGSL's storage. `std140` also aligns arrays and structs to 16 bytes.
 */
export type LayoutRules = 'opencl-c' | 'wgsl' | 'std140';

/** Layout rules by name, or a plugin's own. `std430` is as `wgsl`. `wgsl-uniform` is as `std140`, but not for matrices. */
export type Layout = LayoutRules | 'std430' | 'wgsl-uniform' | LayoutDefinition;
