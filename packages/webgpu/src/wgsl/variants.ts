/** Rewrites a module, to launch it faster or in ways that it cannot serve as it stands. */
import { ArgumentError } from '@kernelport/core';
import { alignUp, applyEdits, spellTokens } from '@kernelport/core/plugin';
import { Constants } from './constants.js';
import { attributeOf, type Member, outlineOf } from './outline.js';
import { bySlot, type EntryPoint, slotOf } from './reflect.js';

/** A module's text, and the entry point in it to run. */
export interface Shader {
  readonly text: string;
  readonly entryPoint: EntryPoint;
}

/** A folded shader's values end with this much: the true group counts along x, y and z, and their product. */
export const GRID_BYTES = 16;

/** `line` serves one-dimensional launches that fill their rectangle exactly, at no cost to the kernel. `grid` serves all. */
export type FoldKind = 'line' | 'grid';

/** Turns a small uniform block into immediates, which cost a launch a third of what a dynamic offset does. */
export function withImmediates({ text, entryPoint }: Shader, maxBytes: number): Shader | undefined {
  const block = entryPoint.uniforms.find(({ immediateName, size }) => immediateName && size <= maxBytes);
  const variable = block?.immediateName && outlineOf(text).get(block.immediateName);
  if (!variable) return undefined;
  const edit = { start: variable.attributes[0].start, end: variable.name.start, text: 'var<immediate> ' };
  const uniforms = entryPoint.uniforms.filter((uniform) => uniform !== block);
  return { text: applyEdits(text, [edit]).text, entryPoint: { ...entryPoint, uniforms, immediates: block } };
}

/** Moves the entry point's first uniform block at `current` to another binding number in its group. */
export function rebind({ text, entryPoint }: Shader, current: number, binding: number): Shader {
  const index = entryPoint.uniforms.findIndex((uniform) => uniform.binding === current);
  const block = entryPoint.uniforms[index];
  const others = entryPoint.uniforms.toSpliced(index, 1);
  const taken = [...entryPoint.storage, ...entryPoint.handles, ...others].some(
    (slot) => slot.group === block.group && slot.binding === binding,
  );
  if (taken) {
    throw new ArgumentError(
      `Kernel '${entryPoint.signature.name}' already uses @group(${block.group}) @binding(${binding})`,
    );
  }
  const outline = outlineOf(text);
  const constants = new Constants(outline);
  const edits = [...outline.values()].flatMap((declaration) => {
    const attribute = attributeOf(declaration, 'binding');
    const slot = slotOf(declaration, constants);
    const moves = attribute && slot.group === block.group && slot.binding === block.binding;
    return moves ? { start: attribute.start, end: attribute.end, text: `@binding(${binding})` } : [];
  });
  const uniforms = [{ ...block, binding }, ...others].sort(bySlot);
  return { text: applyEdits(text, edits).text, entryPoint: { ...entryPoint, uniforms } };
}

/**
 * Lets a kernel run more groups along a dimension than WebGPU allows. The groups are dispatched as one rectangle,
 * and a new entry point works out each one's true place before it calls the old one. That keeps a launch to a single
 * dispatch: several would each wait for the one before to drain.
 */
export function fold({ text, entryPoint }: Shader, kind: FoldKind): Shader {
  const { signature, storage, uniforms, handles } = entryPoint;
  const outline = outlineOf(text);
  const kernel = outline.get(signature.name);
  if (!kernel) throw new ArgumentError(`The module has no function '${signature.name}'`);
  let _ = 'folded_';
  while (text.includes(_)) _ += 'x';

  const size = `vec3u(${signature.groupSize})`;
  const globalId = `${_}id * ${size} + ${_}local`;
  const trueValues: Readonly<Record<string, string>> = {
    local_invocation_id: `${_}local`,
    workgroup_id: `${_}id`,
    workgroup_index: `${_}index`,
    num_workgroups: `${_}grid.xyz`,
    global_invocation_id: globalId,
    global_invocation_index: `dot(${globalId}, vec3u(1, ${_}items.x, ${_}items.x * ${_}items.y))`,
  };
  const unchanged: string[] = [];

  function argumentFor(member: Member): string {
    const builtIn = attributeOf(member, 'builtin')?.operands[0].text;
    if (!builtIn) {
      let type = outline.get(member.type[0].text);
      while (type?.keyword === 'alias') type = outline.get(type.body[0].text);
      return `${spellTokens(member.type)}(${type?.members.map(argumentFor).join(', ')})`;
    }
    if (builtIn in trueValues) return trueValues[builtIn];
    unchanged.push(`@builtin(${builtIn}) ${_}${builtIn}: ${spellTokens(member.type)},`);
    return _ + builtIn;
  }

  const call = `${signature.name}(${kernel.members.map(argumentFor).join(', ')});`;
  const stageAttributes = kernel.attributes.filter(({ name }) => name !== 'diagnostic');
  const removed = [...stageAttributes, ...kernel.members.flatMap(({ attributes }) => attributes)];
  const grid = { group: 0, binding: 0, offset: alignUp(signature.valueBytes, GRID_BYTES), size: GRID_BYTES };
  while ([...storage, ...uniforms, ...handles].some((slot) => slot.group === 0 && slot.binding === grid.binding))
    grid.binding++;

  const unfold = `
  if ${_}index >= ${_}grid.w { return; }
  if ${_}index >= ${_}grid.x {
    let ${_}row = ${_}index / ${_}grid.x;
    ${_}id = vec3u(${_}index % ${_}grid.x, ${_}row % ${_}grid.y, ${_}row / ${_}grid.y);
  }`;
  const wrapper = `
@group(0) @binding(${grid.binding}) var<uniform> ${_}grid: vec4u;
${kernel.attributes.map(({ start, end }) => text.slice(start, end)).join(' ')}
fn ${_}main(
  @builtin(workgroup_id) ${_}place: vec3u,
  @builtin(num_workgroups) ${_}rectangle: vec3u,
  @builtin(local_invocation_id) ${_}local: vec3u,
  ${unchanged.join(' ')}
) {
  let ${_}index = ${_}place.y * ${_}rectangle.x + ${_}place.x;
  var ${_}id = vec3u(${_}index, 0, 0);
  ${kind === 'grid' ? unfold : ''}
  let ${_}items = ${_}grid.xyz * ${size};
  ${call}
}`;
  const blanks = removed.map(({ start, end }) => ({ start, end, text: ' ' }));
  return {
    text: applyEdits(text, blanks).text + wrapper,
    entryPoint: {
      ...entryPoint,
      signature: { ...signature, name: `${_}main`, valueBytes: grid.offset + GRID_BYTES },
      uniforms: [...uniforms, grid].sort(bySlot),
    },
  };
}
