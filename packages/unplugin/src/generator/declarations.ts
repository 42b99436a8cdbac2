/** Writes the types of a kernel's arguments and of its structs as TypeScript. Core is imported as `kernelport`. */
import type { DataType, ScalarName, StructType, VectorType } from '@kernelport/core';
import { comment, property } from './names.js';
import type { DeclaredKernel, DeclaredParameter } from './reader.js';

/** A longer array is typed as a list of any length. */
const MAX_TUPLE = 16;

const isWide = (scalar: ScalarName): boolean => scalar === 'long' || scalar === 'ulong';
const tuple = (item: string, length: number): string => `[${Array(length).fill(item).join(', ')}]`;
const vectorName = ({ component, length }: VectorType): string => `'${component}${length}'`;

function members({ fields }: StructType, typeOf: (type: DataType) => string, separator = ':'): string[] {
  return fields.map(({ name, type }) => `${property(name)}${separator} ${typeOf(type)}`);
}

/** What core's types know of an element. */
export function elementType(type: DataType): string {
  if (type.kind === 'scalar') return `'${type.name}'`;
  if (type.kind === 'vector') return vectorName(type);
  if (type.kind === 'array') return `${elementType(type.element)}[]`;
  return `{ ${members(type, elementType, type.kind === 'union' ? '?:' : ':').join('; ')} }`;
}

/** What `unpack` gives. */
export function unpackedType(type: DataType): string {
  if (type.kind === 'scalar') return isWide(type.name) ? 'bigint' : 'number';
  if (type.kind === 'vector') return tuple(isWide(type.component) ? 'bigint' : 'number', type.length);
  if (type.kind === 'array') return `${unpackedType(type.element)}[]`;
  return `{ ${members(type, unpackedType).join('; ')} }`;
}

/** A list that is written out has a property `0`, and so must have the right length. Any other list passes. */
function list(item: string, length: number): string {
  const anyLength = `readonly (${item})[]`;
  return length > MAX_TUPLE ? anyLength : `readonly ${tuple(item, length)} | (${anyLength} & { 0?: never })`;
}

/** What can be passed by value. */
function valueType(type: DataType): string {
  const number = (scalar: ScalarName): string => (isWide(scalar) ? 'bigint | number' : 'number');
  if (type.kind === 'scalar') return number(type.name);
  if (type.kind === 'vector') return `${list(number(type.component), type.length)} | kernelport.TypedArray`;
  if (type.kind === 'array') {
    const { element, length } = type;
    // A matrix may be one flat list.
    const flat = element.kind === 'vector' ? ` | ${list(number(element.component), length * element.length)}` : '';
    return `${list(valueType(element), length)}${flat}${'fields' in element ? '' : ' | kernelport.TypedArray'}`;
  }
  const fields = members(type, valueType);
  return type.kind === 'struct' ? `{ ${fields.join('; ')} }` : fields.map((field) => `{ ${field} }`).join(' | ');
}

function bufferType(element: DataType | undefined): string {
  if (!element) return 'kernelport.ComputeBuffer';
  // A buffer of the scalars, or of the structs, that arrays are made of can stand for one of those arrays.
  let item: DataType = element;
  while (item.kind === 'array') item = item.element;
  const inner = item.kind === 'vector' ? `'${item.component}'` : elementType(item);
  return `kernelport.BufferOf<${elementType(element)}${item === element ? '' : ` | ${inner}`}>`;
}

function parameterType(parameter: DeclaredParameter, hasNull: boolean): string {
  switch (parameter.kind) {
    case 'value':
      return parameter.type && !parameter.varies ? valueType(parameter.type) : 'kernelport.Value';
    case 'buffer':
      return bufferType(parameter.varies ? undefined : parameter.element) + (hasNull ? ' | null' : '');
    case 'local':
      return 'kernelport.LocalMemory';
    case 'image':
      return 'kernelport.ComputeImage';
    case 'sampler':
      return 'kernelport.Sampler';
    case 'unsupported':
      return 'never';
  }
}

/** A uniform's member goes by its own name, unless another parameter answers to that too. */
function shortName({ name }: DeclaredParameter, all: readonly DeclaredParameter[]): string {
  const lastPart = (text: string) => text.slice(text.lastIndexOf('.') + 1);
  return all.filter((other) => lastPart(other.name) === lastPart(name)).length === 1 ? lastPart(name) : name;
}

/** The type of a kernel's arguments: by name, by name with each uniform struct as one object, or in order. */
export function argumentsType({ parameters }: DeclaredKernel, language: string): string {
  const typeOf = (parameter: DeclaredParameter): string => parameterType(parameter, language === 'opencl-c');
  const member = (key: string, { optional }: DeclaredParameter, type: string): string =>
    `${property(key)}${optional ? '?' : ''}: ${type}`;

  const documented = parameters.map(
    (parameter) =>
      `      /** \`${comment(parameter.typeName)}\` */\n      ${member(shortName(parameter, parameters), parameter, typeOf(parameter))};\n`,
  );
  const forms = [documented.length > 0 ? `{\n${documented.join('')}    }` : '{ [name: string]: never }'];

  if (parameters.some(({ name }) => name.includes('.'))) {
    const groupOf = ({ name }: DeclaredParameter): string => name.split('.')[0];
    const grouped = [...new Set(parameters.map(groupOf))].map((group) => {
      const own = parameters.filter((parameter) => groupOf(parameter) === group);
      const fields = own.map((parameter) => member(parameter.name.split('.')[1] ?? '', parameter, typeOf(parameter)));
      return member(group, own[0], own[0].name === group ? typeOf(own[0]) : `{ ${fields.join('; ')} }`);
    });
    forms.push(`{ ${grouped.join('; ')} }`);
  }

  const inOrder = parameters.map((parameter) => typeOf(parameter) + (parameter.optional ? ' | undefined' : ''));
  forms.push(`readonly [${inOrder.join(', ')}]`);
  return forms.map((form) => `\n  | ${form}`).join('');
}
