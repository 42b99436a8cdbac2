/**
 * Reads the kernels of a WGSL module: what each takes, and where it is bound. wgsl_reflect would weigh more than core
 * and this package together, and refuses expressions in attributes; the tests check layouts against it instead.
 */
import type { BufferParameter, DataType, KernelSignature, Parameter, Size3 } from '@kernelport/core/plugin';
import { alignUp, spellTokens } from '@kernelport/core/plugin';
import { Constants, UnknownValue, unsetOverride } from './constants.js';
import { type HandleLayout, reflectHandle } from './handles.js';
import { attributeOf, type Declaration, type Outline, outlineOf } from './outline.js';
import { Types } from './types.js';
import { reachedFrom } from './usage.js';

/** Uniform blocks start at a multiple of this in a launch's values, and workgroup variables take a multiple of it. */
const BLOCK_ALIGNMENT = 16;

interface Slot {
  readonly group: number;
  readonly binding: number;
}

/** A storage binding, and the parameter that feeds it. */
export interface StorageBinding extends Slot {
  readonly parameter: number;
  readonly name: string;
  readonly writable: boolean;
  /** The least that WebGPU lets one bind here. */
  readonly minBytes: number;
}

/** A uniform binding, and where its bytes lie in a launch's values. */
export interface UniformBinding extends Slot {
  readonly offset: number;
  readonly size: number;
  /** The variable's name, if its type is one that an immediate may have. */
  readonly immediateName?: string;
}

/** A texture or a sampler, and the parameter that feeds it. */
export interface HandleBinding extends Slot {
  readonly parameter: number;
  readonly layout: HandleLayout;
}

/** The bindings that an entry point uses, ordered by group and binding. */
export interface Bindings {
  readonly storage: readonly StorageBinding[];
  readonly uniforms: readonly UniformBinding[];
  readonly handles?: readonly HandleBinding[];
  /** A block that `withImmediates` took out of `uniforms`. */
  readonly immediates?: UniformBinding;
}

export interface EntryPoint extends Bindings {
  readonly signature: KernelSignature & { readonly groupSize: Size3 };
  readonly handles: readonly HandleBinding[];
  readonly localMemoryBytes: number;
  /** False if it uses a depth texture, a cube map or the like, for which there are no arguments. */
  readonly launchable: boolean;
  /** Why it cannot be compiled, if it uses an override that has no value. A group size that depends on it is 1. */
  readonly unsetOverride?: UnknownValue;
}

/** A module-scope variable that the host feeds. */
interface Resource {
  readonly declaration: Declaration;
  readonly parameters: readonly Parameter[];
  readonly storage?: StorageBinding;
  readonly uniform?: UniformBinding;
  readonly handle?: HandleBinding;
}

/** A build asks twice: core for the signatures, and then the driver for the bindings. */
const reflected = new WeakMap<Outline, readonly EntryPoint[]>();

/** Throws `UnknownValue` for a size that it cannot work out, and anything at all for text that is not valid. */
export function reflectEntryPoints(text: string): readonly EntryPoint[] {
  const outline = outlineOf(text);
  const entryPoints = reflected.get(outline) ?? readEntryPoints(outline);
  reflected.set(outline, entryPoints);
  return entryPoints;
}

function readEntryPoints(outline: Outline): EntryPoint[] {
  const constants = new Constants(outline);
  const types = new Types(outline, constants);
  const { resources, valueBytes } = reflectResources(outline, constants, types);
  const entryPoints = [...outline.values()].filter((declaration) => attributeOf(declaration, 'compute'));
  return entryPoints.map((entryPoint) => {
    const reached = reachedFrom(entryPoint, outline);
    const used = resources.filter(({ declaration }) => reached.has(declaration));
    const parameters = resources.flatMap(({ declaration, parameters }) =>
      reached.has(declaration) ? parameters : parameters.map((parameter) => ({ ...parameter, optional: true })),
    );
    const [, unset] = [...reached].find(([{ keyword, body }]) => keyword === 'override' && body.length === 0) ?? [];
    const readGroupSize = (): number[] => constants.attribute(entryPoint, 'workgroup_size');
    const [x = 1, y = 1, z = 1] = unset ? (unlessUnknown(readGroupSize) ?? []) : readGroupSize();
    // The figure only informs, since WebGPU holds the pipeline to the limit.
    const localSizes = [...reached.keys()]
      .filter(({ qualifiers }) => qualifiers[0] === 'workgroup')
      .map((variable) => alignUp(unlessUnknown(() => types.of(variable.type).size) ?? 0, BLOCK_ALIGNMENT));
    return {
      signature: { name: entryPoint.name.text, parameters, valueBytes, groupSize: [x, y, z] },
      unsetOverride: unset && unsetOverride(unset),
      storage: used.flatMap(({ storage }) => storage ?? []),
      uniforms: used.flatMap(({ uniform }) => uniform ?? []),
      handles: used.flatMap(({ handle }) => handle ?? []),
      localMemoryBytes: localSizes.reduce((sum, size) => sum + size, 0),
      launchable: used.every(({ storage, uniform, handle }) => storage ?? uniform ?? handle),
    };
  });
}

function unlessUnknown<T>(workOut: () => T): T | undefined {
  try {
    return workOut();
  } catch (error) {
    if (error instanceof UnknownValue) return undefined;
    throw error;
  }
}

export function bySlot(a: Slot, b: Slot): number {
  return a.group - b.group || a.binding - b.binding;
}

export function slotOf(variable: Declaration, constants: Constants): Slot {
  const numberOf = (name: string) => constants.attribute(variable, name)[0] ?? 0;
  return { group: numberOf('group'), binding: numberOf('binding') };
}

function reflectResources(
  outline: Outline,
  constants: Constants,
  types: Types,
): { resources: Resource[]; valueBytes: number } {
  const variables = [...outline.values()]
    .filter(({ keyword, qualifiers }) => keyword === 'var' && !['private', 'workgroup'].includes(qualifiers[0]))
    .map((declaration) => ({ declaration, slot: slotOf(declaration, constants) }))
    .sort((a, b) => bySlot(a.slot, b.slot));
  let valueBytes = 0;
  let parameterCount = 0;

  function reflectResource(declaration: Declaration, slot: Slot): Resource {
    const [space, access] = declaration.qualifiers;
    const name = declaration.name.text;
    const typeName = spellTokens(declaration.type);
    if (space !== 'storage' && space !== 'uniform') {
      const found = reflectHandle(declaration.type, outline);
      if (!found) return { declaration, parameters: [{ kind: 'unsupported', name, typeName }] };
      const handle = { ...slot, parameter: parameterCount, layout: found.layout };
      return { declaration, handle, parameters: [{ ...found.parameter, name, typeName }] };
    }
    const type = types.of(declaration.type);
    if (space === 'storage') {
      const writable = access === 'read_write';
      const storage = { ...slot, parameter: parameterCount, name, writable, minBytes: type.size };
      return { declaration, storage, parameters: [{ kind: 'buffer', name, typeName, writable, ...contentsOf(type) }] };
    }
    const offset = alignUp(valueBytes, BLOCK_ALIGNMENT);
    valueBytes = offset + type.size;
    const uniform = { ...slot, offset, size: type.size, immediateName: holdsArray(type) ? undefined : name };
    if (type.kind !== 'struct') {
      return { declaration, uniform, parameters: [{ kind: 'value', name, typeName, type, offset, size: type.size }] };
    }
    const parameters = type.fields.map(
      (field, i): Parameter => ({
        kind: 'value',
        name: `${name}.${field.name}`,
        typeName: spellTokens(outline.get(type.name)?.members[i].type ?? []),
        type: field.type,
        offset: offset + field.offset,
        size: field.type.size,
      }),
    );
    return { declaration, uniform, parameters };
  }

  const resources = variables.map(({ declaration, slot }) => {
    const resource = reflectResource(declaration, slot);
    parameterCount += resource.parameters.length;
    return resource;
  });
  return { resources, valueBytes };
}

function holdsArray(type: DataType): boolean {
  return 'fields' in type ? type.fields.some((field) => holdsArray(field.type)) : type.kind === 'array';
}

function isRuntimeSized(type: DataType): boolean {
  return type.kind === 'array' && type.length === 0;
}

/** What a buffer must hold to be bound as `type`. */
function contentsOf(type: DataType): Pick<BufferParameter, 'element' | 'minBytes'> {
  if (type.kind === 'array') return { element: type.element, ...(isRuntimeSized(type) ? {} : { minBytes: type.size }) };
  if (type.kind !== 'struct' || !type.fields.some((field) => isRuntimeSized(field.type))) {
    return { element: type, minBytes: type.size };
  }
  // A header before an array has no one element type.
  return type.fields.length === 1 ? contentsOf(type.fields[0].type) : { minBytes: type.size };
}
