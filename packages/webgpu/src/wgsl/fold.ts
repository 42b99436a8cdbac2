import { ArgumentError } from '@kernelport/core';
import { alignUp, applyEdits, spellTokens } from '@kernelport/core/plugin';
import { attributeOf, type Member, outlineOf } from './outline.js';
import { bySlot } from './reflect.js';
import { type FoldKind, GRID_BYTES, type Shader } from './variants.js';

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
