/** For a back end that, unlike WGSL's, does not itself bring a whole group to each barrier. */
import type { FunctionDefinition } from '../ir/index.js';
import { convergeAtBarriers } from '../transform/barriers/converge.js';
import { globalsOf } from '../transform/globals.js';
import { functionsOf, inventoryOf } from '../transform/inventory.js';
import { UnreachableRemover } from '../transform/unreachable.js';

/** Local memory may differ between items, and so may whatever a pointer can change. */
export function convergeKernel(kernel: FunctionDefinition): FunctionDefinition {
  const entry = new UnreachableRemover().definition(kernel);
  const local = globalsOf([entry]).filter(({ space }) => space === 'local');
  const exposed = functionsOf(entry).flatMap((definition) => [...inventoryOf(definition).addressed]);
  return convergeAtBarriers(entry, { variables: new Set([...local, ...exposed]), isNative: () => false });
}
