/** Bringing a whole group to each barrier. */
import type { FunctionDefinition } from '../ir/index.js';
import { convergeAtBarriers } from '../transform/barriers/converge.js';
import { globalsOf } from '../transform/globals.js';
import { functionsOf, inventoryOf } from '../transform/inventory.js';
import { UnreachableRemover } from '../transform/unreachable.js';

export { convergeAtBarriers };

/** For a back end with no analysis of its own. Local memory may differ between items, as may what a pointer can change. */
export function convergeKernel(kernel: FunctionDefinition): FunctionDefinition {
  const entry = new UnreachableRemover().definition(kernel);
  const local = globalsOf([entry]).filter(({ space }) => space === 'local');
  const exposed = functionsOf(entry).flatMap((definition) => [...inventoryOf(definition).addressed]);
  return convergeAtBarriers(entry, { variables: new Set([...local, ...exposed]), isNative: () => false });
}
