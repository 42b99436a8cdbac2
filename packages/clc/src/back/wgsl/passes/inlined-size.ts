/**
 * Drivers copy a function's body into each call of it, so helpers that call one another twice double the code at each
 * level. A driver cannot be stopped once it compiles such a kernel, so its size is worked out beforehand.
 */
import { SourceError } from '../../../diagnostics.js';
import { type FunctionDefinition, libraryFile } from '../../../ir/index.js';
import { functionsOf, inventoryOf } from '../../../transform/inventory.js';
import type { AdapterKind, Warning } from './shader.js';

/**
 * How many statements and expressions the copies may add to a kernel: without a warning, and at all. The time that a
 * software adapter takes grows with the square of the size.
 */
const GROWTH_LIMITS = {
  gpu: { quiet: 250_000, most: 2_000_000 },
  software: { quiet: 40_000, most: 150_000 },
  unknown: { quiet: 250_000, most: Number.POSITIVE_INFINITY },
};

/** How often each function's body stands in the kernel once every call is inlined. */
function countCopies(entry: FunctionDefinition): Map<FunctionDefinition, number> {
  const copies = new Map([[entry, 1]]);
  for (const caller of functionsOf(entry).reverse()) {
    for (const callee of inventoryOf(caller).calls) {
      copies.set(callee, (copies.get(callee) ?? 0) + (copies.get(caller) as number));
    }
  }
  return copies;
}

/** Refuses a kernel that inlining makes too large, and warns of one that it makes slow to compile. */
export function checkInlinedSize(entry: FunctionDefinition, adapter: AdapterKind): Warning[] {
  let growth = 0;
  let worst = { helper: entry, count: 0, added: 0 };
  for (const [helper, count] of countCopies(entry)) {
    const { statementCount, expressionCount } = inventoryOf(helper);
    const added = (count - 1) * (statementCount + expressionCount);
    growth += added;
    if (added > worst.added) worst = { helper, count, added };
  }
  const { quiet, most } = GROWTH_LIMITS[adapter];
  if (growth <= quiet) return [];
  const isBuiltIn = worst.helper.location.file === libraryFile;
  const { location } = isBuiltIn ? entry : worst.helper;
  const culprit = isBuiltIn ? 'a built-in function' : `'${worst.helper.name}'`;
  const cause =
    `drivers inline every call, which adds ${amount(growth)} operations to kernel '${entry.name}', ` +
    `with ${amount(worst.count)} copies of ${culprit}`;
  const remedy = 'Make fewer calls, for instance by calling in a loop';
  if (growth > most) throw new SourceError(location, `${cause}; the limit on this device is ${most}. ${remedy}`);
  return [{ location, message: `${cause}, so its first launch will be slow. ${remedy}` }];
}

function amount(count: number): string {
  return count > 1e9 ? 'over a billion' : `${count}`;
}
