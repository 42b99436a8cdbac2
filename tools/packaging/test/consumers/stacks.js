import { reduce } from '@kernelport/algorithms';
import { PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';

async function stackOf(mistake) {
  try {
    return await mistake();
  } catch (error) {
    return error.stack;
  }
}

const context = await new PluginRegistry([wasm()]).createContext();
const stacks = {
  core: await stackOf(() => context.createBuffer('float', -1)),
  wasm: await stackOf(() => wasm({ threads: 0 })),
  algorithms: await stackOf(() => reduce(context.createBuffer('float', 1), { op: 7 })),
};
console.log(JSON.stringify(stacks));
