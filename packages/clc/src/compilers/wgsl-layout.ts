/** What a launch must give a shader, as plain data. */

import { alignUp, type Size3 } from '@kernelport/core/plugin';
import { blockBytes } from '../back/wgsl/abi.js';
import type { ArgumentSource, Shader, Storage } from '../back/wgsl/passes/shader.js';
import type { ArrayType, Variable } from '../ir/index.js';
import { groupVote } from '../transform/barriers/vote.js';
import { functionsOf, inventoryOf } from '../transform/inventory.js';

/** A storage binding. */
export interface BufferBinding {
  /** The position of the parameter whose buffer it binds. */
  readonly parameter: number;
  /** The size of its array's elements. */
  readonly cellBytes: number;
}

/** A member of the uniform block that each launch sets. */
export interface UniformField extends Pick<ArgumentSource, 'kind' | 'index'> {
  readonly unit: number;
  readonly offset: number;
}

export interface ShaderLayout extends Pick<Shader, 'firstFreeAddress' | 'resources'> {
  readonly groupSize: Size3;
  readonly bindings: readonly BufferBinding[];
  readonly fields: readonly UniformField[];
  /** The uniform block, with its constant tables filled in. */
  readonly uniforms: readonly number[];
  /** How many parameters the shader has, as WGSL's reflection counts them. */
  readonly parameterCount: number;
  readonly localMemoryBytes: number;
}

export function variablesIn({ globals }: Shader, kind: Storage['kind']): Variable[] {
  return [...globals].flatMap(([variable, storage]) => (storage.kind === kind ? variable : []));
}

/** A vote among a group's items takes a word of local memory. */
function takesVotes({ entry }: Shader): boolean {
  return functionsOf(entry).some((definition) => inventoryOf(definition).natives.has(groupVote.name));
}

export function layoutOf(shader: Shader): ShaderLayout {
  const bindings: BufferBinding[] = [];
  const fields: UniformField[] = [];
  const tables: [contents: Uint8Array, offset: number][] = [];
  let localMemoryBytes = takesVotes(shader) ? blockBytes : 0;
  let uniformBytes = 0;
  for (const [{ type }, storage] of shader.globals) {
    if (storage.kind === 'workgroup') {
      localMemoryBytes += alignUp(type.size, blockBytes);
    } else if (storage.kind === 'buffer') {
      bindings.push({ parameter: storage.parameter, cellBytes: (type as ArrayType).element.size });
    } else if (storage.kind === 'argument') {
      const { kind, index, unit = 1, contents } = storage.source;
      const offset = alignUp(uniformBytes, type.align);
      if (contents) tables.push([contents, offset]);
      else fields.push({ kind, index, unit, offset });
      uniformBytes = offset + type.size;
    }
  }
  const uniforms = new Uint8Array(alignUp(uniformBytes, blockBytes));
  for (const [contents, offset] of tables) uniforms.set(contents, offset);
  const { groupSize, firstFreeAddress, resources } = shader;
  const parameterCount = bindings.length + fields.length + tables.length + (resources?.length ?? 0);
  return {
    groupSize,
    firstFreeAddress,
    resources,
    bindings,
    fields,
    uniforms: [...uniforms],
    parameterCount,
    localMemoryBytes,
  };
}
