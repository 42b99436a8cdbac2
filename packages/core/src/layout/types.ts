import type {
  ArrayType,
  DataType,
  Layout,
  LayoutDefinition,
  ScalarName,
  ScalarType,
  StructType,
  TypeName,
  VectorType,
} from '../contract/data-type.js';
import { describe, listOf } from '../describe.js';
import { ArgumentError } from '../errors.js';
import { alignUp, definitionOf, layOut } from './rules.js';
import type { ElementOf, FieldsOf } from './typing.js';

/** A type by name, or one from `structOf`, `arrayOf` or a kernel's parameters. */
export type TypeLike = TypeName | DataType;

export const SCALAR_BYTES: Readonly<Record<ScalarName, number>> = {
  char: 1,
  uchar: 1,
  short: 2,
  ushort: 2,
  int: 4,
  uint: 4,
  long: 8,
  ulong: 8,
  half: 2,
  float: 4,
  double: 8,
};

const KINDS: readonly unknown[] = ['scalar', 'vector', 'array', 'struct', 'union'];
const namedTypes = new WeakMap<LayoutDefinition, Map<string, ScalarType | VectorType>>();

/** Works out the layout of a named type. A type that is already laid out comes back as it is. */
export function typeOf(type: TypeLike, rules: Layout = 'opencl-c'): DataType {
  const definition = definitionOf(rules);
  if (typeof type !== 'string') {
    if (KINDS.includes(type?.kind) && type.size > 0) return type;
    throw new ArgumentError(`Expected a type such as 'float' or 'uint4'; got ${describe(type)}`);
  }
  let known = namedTypes.get(definition);
  if (!known) {
    known = new Map();
    namedTypes.set(definition, known);
  }
  const laidOut = known.get(type) ?? parseTypeName(type, definition);
  known.set(type, laidOut);
  return laidOut;
}

function parseTypeName(name: string, { vectors }: LayoutDefinition): ScalarType | VectorType {
  const [, scalar = '', digits] = /^([a-z]+)(2|3|4|8|16)?$/.exec(name) ?? [];
  if (!Object.hasOwn(SCALAR_BYTES, scalar)) {
    throw new ArgumentError(
      `Unknown type ${describe(name)}. Types are ${listOf(Object.keys(SCALAR_BYTES))}, and vectors of them such as float4`,
    );
  }
  const component = scalar as ScalarName;
  const bytes = SCALAR_BYTES[component];
  if (!digits) return Object.freeze({ kind: 'scalar', name: component, size: bytes, alignment: bytes });
  const length = Number(digits);
  const { size, alignment } = vectors[length] ?? { size: length, alignment: length };
  return Object.freeze({ kind: 'vector', name, component, length, size: size * bytes, alignment: alignment * bytes });
}

/** Lays out a fixed-length array. A matrix is an array of its columns: `arrayOf('float4', 4)`. */
export function arrayOf<Type extends TypeLike>(
  element: Type,
  length: number,
  rules: Layout = 'opencl-c',
): ArrayType<ElementOf<Type>> {
  const type = typeOf(element, rules);
  if (!Number.isSafeInteger(length) || length < 1) {
    throw new ArgumentError(`An array's length must be a whole number from 1; got ${describe(length)}`);
  }
  const { size: stride, alignment } = layOut([type], rules);
  return {
    kind: 'array',
    name: `${type.name}[${length}]`,
    element: type,
    length,
    stride,
    size: stride * length,
    alignment,
  };
}

/** Lays out a struct from its fields, in their order: `structOf({ position: 'float3', id: 'ulong' })`. */
export function structOf<Members extends Readonly<Record<string, TypeLike>>>(
  members: Members,
  rules: Layout = 'opencl-c',
): StructType<FieldsOf<Members>> {
  if (typeof members !== 'object' || members === null || Object.keys(members).length === 0) {
    throw new ArgumentError(`A struct needs an object with a type for each field; got ${describe(members)}`);
  }
  const types = Object.values(members).map((member) => typeOf(member, rules));
  const { offsets, size, alignment } = layOut(types, rules);
  const fields = Object.keys(members).map((name, i) => ({ name, type: types[i], offset: offsets[i] }));
  const name = `struct { ${fields.map((field) => `${field.type.name} ${field.name};`).join(' ')} }`;
  return { kind: 'struct', name, fields, size, alignment };
}

/** Bytes from one element of a buffer to the next. */
export function strideOf(type: DataType): number {
  return alignUp(type.size, type.alignment);
}

/** The scalar that a type is made of, unless it is or holds a struct. */
export function componentOf(type: DataType): ScalarName | undefined {
  if (type.kind === 'scalar') return type.name;
  if (type.kind === 'vector') return type.component;
  return type.kind === 'array' ? componentOf(type.element) : undefined;
}
