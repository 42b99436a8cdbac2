import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { canvasCases, pictureCases } from './picture-cases.mjs';
import { sharingCases } from './sharing-cases.mjs';
import { lend, runCases } from './support.mjs';
import { textureCases } from './texture-cases.mjs';

const GROUPS = { textures: textureCases, pictures: pictureCases, canvases: canvasCases };
const CONTEXTS = {
  own: () => new PluginRegistry([webgpu(), clc()]).createContext(),
  lent: async (gpu) => (await lend(gpu)).context,
  'built-in': () => new PluginRegistry([wasm()]).createContext(),
  'big-endian': () => new PluginRegistry([wasm({ byteOrder: 'big' })]).createContext(),
};

/** Runs a group of cases on a kind of context, and gives the failures. */
export async function runGroup(group, kind, gpu = globalThis.navigator?.gpu) {
  if (group === 'sharing') return runCases(sharingCases, gpu);
  const context = await CONTEXTS[kind](gpu);
  return runCases(GROUPS[group], context).finally(() => context.dispose());
}
