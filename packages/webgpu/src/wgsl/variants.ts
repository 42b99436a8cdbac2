/** Rewrites a module, to launch it faster or in ways that it cannot serve as it stands. */
import { ArgumentError } from '@kernelport/core';
import { applyEdits } from '@kernelport/core/plugin';
import { Constants } from './constants.js';
import { attributeOf, outlineOf } from './outline.js';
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
