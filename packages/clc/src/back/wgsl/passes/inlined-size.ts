/**
 * Drivers copy a function's body into each call of it, so helpers that call one another twice double the code at each
 * level. A driver cannot be stopped once it compiles such a kernel, so its size is worked out beforehand.
 */
import { SourceError } from '../../../diagnostics.js';
import { type FunctionDefinition, libraryFile } from '../../../ir/index.js';
import { functionsOf, inventoryOf } from '../../../transform/inventory.js';
import type { Budget } from '../../../transform/optimise/budget.js';
import type { Instruction } from '../instructions.js';
import type { AdapterKind, Warning } from './shader.js';

/** What the copies add to a kernel. An operation is a statement or an expression. */
interface Growth {
  operations: number;
  /** Those that are not in built-in functions. */
  'operations of helpers': number;
  branches: number;
}

/**
 * How many operations the copies may add without a warning, and what they may add at all. SwiftShader's time grows with
 * the square of the size, far more slowly for built-in functions than for trees of small helpers, and it ends the process
 * at about 4,000 branches.
 */
const LIMITS: Record<AdapterKind, { readonly quiet: number; readonly most: Partial<Growth> }> = {
  gpu: { quiet: 250_000, most: { operations: 2_000_000 } },
  software: { quiet: 40_000, most: { operations: 600_000, 'operations of helpers': 150_000, branches: 3000 } },
  unknown: { quiet: 250_000, most: {} },
};

/**
 * What the optimiser may add, which stays well short of a warning. Drivers unroll plain loops where that pays, so
 * those are left to them.
 */
export function budgetFor(adapter: AdapterKind, trusted: readonly Instruction[]): Budget {
  const instructions = trusted.includes('fma') ? ['fma'] : [];
  const kernel = LIMITS[adapter].quiet / 4;
  return { loop: 0, favouredLoop: kernel / 2, kernel, instructions };
}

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
  if (inventoryOf(entry).calls.length === 0) return [];
  const growth: Growth = { operations: 0, 'operations of helpers': 0, branches: 0 };
  let worst = { helper: entry, count: 0, added: 0 };
  for (const [helper, count] of countCopies(entry)) {
    const { statementCount, expressionCount, ifCount } = inventoryOf(helper);
    const added = (count - 1) * (statementCount + expressionCount);
    growth.operations += added;
    growth.branches += (count - 1) * ifCount;
    if (!isBuiltIn(helper)) growth['operations of helpers'] += added;
    if (added > worst.added) worst = { helper, count, added };
  }
  const { quiet, most } = LIMITS[adapter];
  if (growth.operations <= quiet) return [];
  const { location } = isBuiltIn(worst.helper) ? entry : worst.helper;
  const culprit = isBuiltIn(worst.helper) ? 'a built-in function' : `'${worst.helper.name}'`;
  const cause = (measure: keyof Growth): string =>
    `drivers inline every call, which adds ${amount(growth[measure])} ${measure} to kernel '${entry.name}', ` +
    `with ${amount(worst.count)} copies of ${culprit}`;
  const remedy = 'Make fewer calls, for instance by calling in a loop';
  for (const [measure, limit] of Object.entries(most) as [keyof Growth, number][]) {
    if (growth[measure] <= limit) continue;
    throw new SourceError(location, `${cause(measure)}; the limit on this device is ${limit}. ${remedy}`);
  }
  return [{ location, message: `${cause('operations')}, so its first launch will be slow. ${remedy}` }];
}

function isBuiltIn({ location }: FunctionDefinition): boolean {
  return location.file === libraryFile;
}

function amount(count: number): string {
  return count > 1e9 ? 'over a billion' : `${count}`;
}
