/**
 * Decides a kernel's signature. Reflection knows more than the driver, since it follows typedefs and lays out structs;
 * but the driver compiled the kernel, with its own macros, so it has the last word wherever the two differ.
 */
import { typeOf } from '@kernelport/core';
import {
  alignUp,
  type DataType,
  type ImageDimension,
  type KernelSignature,
  type Parameter,
  type TypeName,
} from '@kernelport/core/plugin';
import { type KernelFacts, Kind, type ParameterFacts } from './addon.js';

const BUILT_IN_TYPE = /^(?:u?(?:char|short|int|long)|half|float|double)(?:2|3|4|8|16)?$/;
const LARGEST_ALIGNMENT = 128;

/** A name as its author wrote it. PoCL renames built-in functions by macro, and with them anything spelt the same. */
export function writtenName(name: string): string {
  return name.replace(/^_cl_/, '');
}

/** The type of a value, or of what a pointer points to, where the driver's name for it is enough to tell. */
function builtInTypeOf({ typeName }: ParameterFacts): DataType | undefined {
  const name = typeName
    .replace(/\s*\*$/, '')
    .replace(/^unsigned /, 'u')
    .replace(/ __attribute__\(\(ext_vector_type\((\d+)\)\)\)$/, '$1');
  return BUILT_IN_TYPE.test(name) ? typeOf(name as TypeName) : undefined;
}

function dimensionOf({ typeName }: ParameterFacts): ImageDimension | undefined {
  const [, flat, form] = /\bimage([123]d)(_array|_buffer)?_t$/.exec(typeName) ?? [];
  return (form === '_array' ? `${flat}-array` : flat) as ImageDimension | undefined;
}

/** An image, a sampler, or something that no argument can stand for. */
function describeOpaque(facts: ParameterFacts): Parameter {
  const named = { name: writtenName(facts.name), typeName: facts.typeName };
  const dimension = dimensionOf(facts);
  if (facts.kind === Kind.image && dimension) return { kind: 'image', ...named, dimension, access: facts.access };
  return { kind: facts.kind === Kind.sampler ? 'sampler' : 'unsupported', ...named };
}

/** The fault `opaque-typedefs`, where its remedy has not reached, as in a binary that was built elsewhere. */
function refuseTypedef(reflected: Parameter, facts: ParameterFacts | undefined): Parameter {
  const isOpaque = reflected.kind === 'image' || reflected.kind === 'sampler';
  if (!isOpaque || !facts || describeOpaque(facts).kind !== 'unsupported') return reflected;
  const typeName = `${facts.typeName}, where the driver needs the ${reflected.kind}'s own type and no typedef`;
  return { kind: 'unsupported', name: reflected.name, typeName };
}

function agree(reflected: Parameter, facts: ParameterFacts): boolean {
  // Binaries from before Kernelport had images call them and samplers unsupported.
  if (reflected.kind === 'unsupported') return describeOpaque(facts).kind === 'unsupported';
  if (Kind[reflected.kind] !== facts.kind || reflected.name !== writtenName(facts.name)) return false;
  if (reflected.kind === 'local' || reflected.kind === 'sampler') return true;
  if (reflected.kind === 'image')
    return reflected.access === facts.access && reflected.dimension === dimensionOf(facts);
  const ours = reflected.kind === 'value' ? reflected.type : reflected.element;
  const theirs = builtInTypeOf(facts);
  return !ours || !theirs || ours.name === theirs.name;
}

function describePointer(facts: ParameterFacts, name: string): Parameter {
  if (facts.kind === Kind.local) return { kind: 'local', name, typeName: `local ${facts.typeName}` };
  const qualifiers = facts.constantSpace ? 'constant' : `global${facts.readOnly ? ' const' : ''}`;
  const writable = !facts.constantSpace && !facts.readOnly;
  return { kind: 'buffer', name, typeName: `${qualifiers} ${facts.typeName}`, element: builtInTypeOf(facts), writable };
}

function signatureFromDriver(kernel: KernelFacts, maxValueBytes: number): KernelSignature {
  let valueBytes = 0;
  const parameters = Array.from({ length: kernel.parameterCount }, (_, index): Parameter => {
    const facts = kernel.parameters.at(index);
    if (!facts) return { kind: 'unsupported', name: `#${index}`, typeName: 'a type that the driver does not tell' };
    const { typeName } = facts;
    const name = writtenName(facts.name);
    if (facts.kind === Kind.buffer || facts.kind === Kind.local) return describePointer(facts, name);
    if (facts.kind !== Kind.value) return describeOpaque(facts);
    const type = builtInTypeOf(facts);
    const offset = alignUp(valueBytes, type?.alignment ?? LARGEST_ALIGNMENT);
    const size = type?.size ?? maxValueBytes;
    valueBytes = offset + size;
    return { kind: 'value', name, typeName, type, offset, size };
  });
  return { name: writtenName(kernel.name), parameters, valueBytes };
}

/** `maxValueBytes` is the room to leave for a value whose size only the driver knows. */
export function chooseSignature(
  kernel: KernelFacts,
  reflected: KernelSignature | undefined,
  maxValueBytes: number,
): KernelSignature {
  const ours = reflected && {
    ...reflected,
    parameters: reflected.parameters.map((parameter, index) => refuseTypedef(parameter, kernel.parameters.at(index))),
  };
  const confirmed =
    ours?.parameters.length === kernel.parameterCount &&
    kernel.parameters.every((facts, index) => agree(ours.parameters[index], facts));
  const { name, parameters, valueBytes } = confirmed ? ours : signatureFromDriver(kernel, maxValueBytes);
  return { name, parameters, valueBytes, ...(kernel.requiredSize[0] > 0 && { groupSize: kernel.requiredSize }) };
}
