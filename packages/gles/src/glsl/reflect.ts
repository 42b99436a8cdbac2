/** Turns a shader's declarations into a kernel's parameters, and says where each goes. */
import { type DataType, type Layout, structOf } from '@kernelport/core';
import {
  alignUp,
  type BufferParameter,
  type KernelSignature,
  type Parameter,
  type Size3,
} from '@kernelport/core/plugin';
import type { Declaration, Declarations, Variable } from './declarations.js';
import { Types, UnsupportedDeclaration } from './types.js';

const BLOCK_ALIGNMENT = 16;

/** A storage block. `parameter` is the position of the buffer that feeds it. */
export interface StorageBlock {
  readonly name: string;
  readonly binding: number;
  readonly parameter: number;
}

/** A uniform block or a plain uniform, and where its bytes lie in a launch's values. */
export interface Uniform {
  readonly name: string;
  readonly type: DataType;
  readonly offset: number;
}

export interface ShaderInterface {
  readonly signature: KernelSignature & { readonly groupSize: Size3 };
  readonly storageBlocks: readonly StorageBlock[];
  readonly uniformBlocks: readonly (Uniform & { readonly binding: number })[];
  readonly plainUniforms: readonly Uniform[];
  readonly localMemoryBytes: number;
}

/** Blocks come in the order of their binding points, and plain uniforms after them. */
export function reflect(found: Declarations, groupSize: Size3): ShaderInterface {
  const types = new Types(found, groupSize);
  const parameters: Parameter[] = [];
  const storageBlocks: StorageBlock[] = [];
  const uniformBlocks: (Uniform & { binding: number })[] = [];
  const plainUniforms: Uniform[] = [];
  let valueBytes = 0;

  function placeUniform(name: string, type: DataType): Uniform {
    const offset = alignUp(valueBytes, BLOCK_ALIGNMENT);
    valueBytes = offset + type.size;
    return { name, type, offset };
  }

  function describe({ name, members }: Declaration): { optional?: true } {
    const names = name ? [name] : (members ?? []).map((member) => member.name);
    return names.some((each) => found.usedNames.has(each)) ? {} : { optional: true };
  }

  function addStorageBlock(block: Declaration, members: readonly Variable[], binding: number): void {
    const twin = storageBlocks.find((other) => other.binding === binding);
    if (twin) throw new UnsupportedDeclaration(block.type, `needs a binding of its own: '${twin.name}' has ${binding}`);
    storageBlocks.push({ name: block.type, binding, parameter: parameters.length });
    parameters.push({
      kind: 'buffer',
      name: block.name || (members.length === 1 ? members[0].name : block.type),
      typeName: members.length === 1 ? spellType(members[0]) : block.type,
      writable: !block.qualifiers.has('readonly') && !members.every(({ qualifiers }) => qualifiers.has('readonly')),
      ...contentsOf(block, members, types),
      ...describe(block),
    });
  }

  function addUniformBlock(block: Declaration, members: readonly Variable[], wanted: number): void {
    const struct = types.ofStruct(block.type, members, rulesOf(block));
    const uniform = placeUniform(block.type, struct);
    // Blocks that name no binding point all have 0.
    let binding = wanted;
    while (uniformBlocks.some((other) => other.binding === binding)) binding++;
    uniformBlocks.push({ ...uniform, binding });
    for (const [i, { name, type, offset }] of struct.fields.entries()) {
      parameters.push({
        kind: 'value',
        name: block.name ? `${block.name}.${name}` : name,
        typeName: spellType(members[i]),
        type,
        offset: uniform.offset + offset,
        size: type.size,
        ...describe(block),
      });
    }
  }

  function addPlainUniform(variable: Declaration): void {
    const uniform = placeUniform(variable.name, types.ofVariable(variable, 'std430'));
    plainUniforms.push(uniform);
    const size = uniform.type.size;
    parameters.push({ kind: 'value', typeName: spellType(variable), size, ...uniform, ...describe(variable) });
  }

  const inputs = inputsOf(found.declarations).map((declaration) => {
    const binding = types.integer(declaration.qualifiers.get('binding') ?? ['0'], declaration.type);
    return { declaration, binding, rank: declaration.members ? binding : Number.MAX_SAFE_INTEGER };
  });
  for (const { declaration, binding } of inputs.sort((a, b) => a.rank - b.rank)) {
    const { name, members, lengths, qualifiers } = declaration;
    if (members ? lengths.length > 0 : !types.isData(declaration)) {
      parameters.push({ kind: 'unsupported', name, typeName: spellType(declaration), ...describe(declaration) });
    } else if (!members) addPlainUniform(declaration);
    else if (qualifiers.has('buffer')) addStorageBlock(declaration, members, binding);
    else addUniformBlock(declaration, members, binding);
  }
  const signature = { name: 'main', parameters, valueBytes, groupSize };
  return { signature, storageBlocks, uniformBlocks, plainUniforms, localMemoryBytes: sharedBytes(found, types) };
}

/** The blocks and uniforms, each block with the defaults that `layout(…) buffer;` or `layout(…) uniform;` set. */
function inputsOf(declarations: readonly Declaration[]): Declaration[] {
  const defaults = { buffer: new Map<string, readonly string[]>(), uniform: new Map<string, readonly string[]>() };
  return declarations.flatMap((declaration) => {
    const { type, members, qualifiers } = declaration;
    const storage = qualifiers.has('buffer') ? 'buffer' : 'uniform';
    if (!qualifiers.has(storage)) return [];
    const merged = new Map([...defaults[storage], ...qualifiers]);
    if (type) return members ? { ...declaration, qualifiers: merged } : declaration;
    defaults[storage] = merged;
    return [];
  });
}

/** The last packing that a block names is the one that counts. */
function rulesOf({ type, qualifiers }: Declaration): Layout {
  const packing = [...qualifiers.keys()].findLast((name) => /^(?:std140|std430|shared|packed)$/.test(name));
  if (qualifiers.has('row_major')) throw new UnsupportedDeclaration(type, 'must be column-major');
  if (packing === 'std140' || packing === 'std430') return packing;
  const wanted = qualifiers.has('buffer') ? 'std430' : 'std140';
  throw new UnsupportedDeclaration(type, `needs layout(${wanted}): without it each driver has a layout of its own`);
}

/** What a buffer must hold to feed a storage block. */
function contentsOf(
  block: Declaration,
  members: readonly Variable[],
  types: Types,
): Pick<BufferParameter, 'element' | 'minBytes'> {
  const rules = rulesOf(block);
  const struct = types.ofStruct(block.type, members, rules);
  const last = struct.fields[struct.fields.length - 1];
  const isRuntimeSized = members[members.length - 1].lengths[0]?.length === 0;
  const minBytes = isRuntimeSized ? last.offset : last.offset + last.type.size;
  if (members.length > 1) return isRuntimeSized ? { minBytes } : { element: struct, minBytes };
  if (last.type.kind !== 'array') return { element: last.type, minBytes };
  const { element, stride } = last.type;
  // std140 spreads small elements out, and a tightly packed buffer of them must not pass for that.
  const isSpread = stride > alignUp(element.size, element.alignment);
  return { element: isSpread ? structOf({ value: element }, rules) : element, minBytes };
}

function sharedBytes({ declarations, usedNames }: Declarations, types: Types): number {
  let bytes = 0;
  for (const variable of declarations) {
    if (!variable.qualifiers.has('shared') || !usedNames.has(variable.name) || variable.members) continue;
    try {
      bytes += types.ofVariable(variable, 'std430').size;
    } catch (error) {
      // The figure only informs: the linker has already held the shader to the limit.
      if (!(error instanceof UnsupportedDeclaration)) throw error;
    }
  }
  return bytes;
}

function spellType({ type, lengths }: Variable): string {
  return type + lengths.map((length) => `[${length.join(' ')}]`).join('');
}
