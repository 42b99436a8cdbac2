/**
 * The types of the IR, with OpenCL's exact sizes and alignments in bytes.
 *
 * Types are interned, so `===` compares them. Qualifiers and typedefs are gone, an enum is `int`, and addresses have
 * 32 bits: `size_t`, `uintptr_t` and `event_t` are `uint`, and `ptrdiff_t` and `intptr_t` are `int`.
 */
import type { ImageParameter } from '@kernelport/core/plugin';

/** Where memory can be. */
export type NamedSpace = 'private' | 'local' | 'global' | 'constant';

/** A `generic` pointer may lead into private, local or global memory. */
export type AddressSpace = NamedSpace | 'generic';

export type IntegerName = 'char' | 'uchar' | 'short' | 'ushort' | 'int' | 'uint' | 'long' | 'ulong';

/** A target that lacks `half` or `double` has them replaced by integers before the validator (`transform/floats`). */
export type ScalarName = 'bool' | IntegerName | 'half' | 'float' | 'double';

interface Layout {
  /** The type as OpenCL C spells it. For a struct, its tag or typedef name, which need not be unique. */
  readonly name: string;
  /** Also the stride in an array: a multiple of `align`. */
  readonly size: number;
  readonly align: number;
}

export interface VoidType extends Layout {
  readonly kind: 'void';
}

export interface ScalarType extends Layout {
  readonly kind: 'scalar';
  readonly name: ScalarName;
  /** In memory a `bool` is one byte, 0 or 1. */
  readonly family: 'bool' | 'signed' | 'unsigned' | 'float';
}

/** 2, 3, 4, 8 or 16 lanes, never of `bool`. Three lanes take the room of four. */
export interface VectorType extends Layout {
  readonly kind: 'vector';
  readonly element: ScalarType;
  readonly lanes: number;
}

export interface PointerType extends Layout {
  readonly kind: 'pointer';
  readonly target: Type;
  readonly space: AddressSpace;
}

export interface ArrayType extends Layout {
  readonly kind: 'array';
  readonly element: Type;
  readonly length: number;
}

export interface Field {
  readonly name: string;
  readonly type: Type;
  /** Under `packed`, this need not be a multiple of the type's alignment. */
  readonly offset: number;
}

/** A struct or a union. It may reach itself through a pointer field; one that was never defined has no fields. */
export interface StructType extends Layout {
  readonly kind: 'struct';
  readonly union: boolean;
  readonly fields: readonly Field[];
  /** Set on the types of images and samplers, which only the front end has: `images/bind.ts` replaces them. */
  readonly opaque?: Opaque;
}

/** An image or a sampler, as a kernel's signature describes it. */
export type Opaque =
  Pick<ImageParameter, 'kind' | 'dimension' | 'access'> | { readonly kind: 'sampler' | 'unsupported' };

export type NumericType = ScalarType | VectorType;
export type Type = VoidType | NumericType | PointerType | ArrayType | StructType;

/** Has size 1, so that an offset from a `void*` counts bytes. */
export const voidType: VoidType = { kind: 'void', name: 'void', size: 1, align: 1 };

function scalar(name: ScalarName, family: ScalarType['family'], size: number): ScalarType {
  return { kind: 'scalar', name, family, size, align: size };
}

export const scalars: Readonly<Record<ScalarName, ScalarType>> = {
  bool: scalar('bool', 'bool', 1),
  char: scalar('char', 'signed', 1),
  uchar: scalar('uchar', 'unsigned', 1),
  short: scalar('short', 'signed', 2),
  ushort: scalar('ushort', 'unsigned', 2),
  int: scalar('int', 'signed', 4),
  uint: scalar('uint', 'unsigned', 4),
  long: scalar('long', 'signed', 8),
  ulong: scalar('ulong', 'unsigned', 8),
  half: scalar('half', 'float', 2),
  float: scalar('float', 'float', 4),
  double: scalar('double', 'float', 8),
};

export const vectorLanes: readonly number[] = [2, 3, 4, 8, 16];

const derivedTypes = new WeakMap<Type, Map<string | number, Type>>();

function intern<T extends Type>(base: Type, key: string | number, create: () => T): T {
  let derived = derivedTypes.get(base);
  if (!derived) {
    derived = new Map();
    derivedTypes.set(base, derived);
  }
  let type = derived.get(key);
  if (!type) {
    type = create();
    derived.set(key, type);
  }
  return type as T;
}

/** The vector of `lanes` elements, or the scalar itself for one lane. */
export function vectorOf(element: ScalarType, lanes: number): NumericType {
  if (lanes === 1) return element;
  return intern<VectorType>(element, -lanes, () => {
    const size = element.size * (lanes === 3 ? 4 : lanes);
    return { kind: 'vector', name: element.name + lanes, element, lanes, size, align: size };
  });
}

export function pointerTo(target: Type, space: AddressSpace): PointerType {
  return intern<PointerType>(target, space, () => {
    const name = target.kind === 'pointer' ? `${target.name} ${space}*` : `${space} ${target.name}*`;
    return { kind: 'pointer', name, target, space, size: 4, align: 4 };
  });
}

export function arrayOf(element: Type, length: number): ArrayType {
  return intern<ArrayType>(element, length, () => {
    const name = element.name.replace(/\[|$/, `[${length}]$&`);
    return { kind: 'array', name, element, length, size: element.size * length, align: element.align };
  });
}

export function isNumeric(type: Type): type is NumericType {
  return type.kind === 'scalar' || type.kind === 'vector';
}

/** A vector's element type, or the scalar itself. */
export function elementOf(type: NumericType): ScalarType {
  return type.kind === 'vector' ? type.element : type;
}

/** Whether it is a scalar or a vector, and not of floats. */
export function isIntegral(type: Type): boolean {
  return isNumeric(type) && elementOf(type).family !== 'float';
}

/** Whether it is `long` or `ulong`. */
export function isLong(type: Type): boolean {
  return type === scalars.long || type === scalars.ulong;
}

/** A vector's lane count, or 1 for any other type. */
export function lanesOf(type: Type): number {
  return type.kind === 'vector' ? type.lanes : 1;
}

/** The integer type of `size` bytes. */
export function integerOf(size: number, family: 'signed' | 'unsigned'): ScalarType {
  const name = size === 1 ? 'char' : size === 2 ? 'short' : size === 4 ? 'int' : 'long';
  return scalars[family === 'signed' ? name : (`u${name}` as const)];
}

/** The signed integer type with the same lanes and lane width: what comparing two vectors gives. */
export function maskOf(type: NumericType): NumericType {
  return vectorOf(integerOf(elementOf(type).size, 'signed'), lanesOf(type));
}
