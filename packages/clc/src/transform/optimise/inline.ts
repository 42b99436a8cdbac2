/**
 * Inlines the calls through which other optimisations must see. The rest stay calls: drivers inline them anyway, and
 * the translation keeps the source's functions.
 */
import {
  type Expression,
  type FunctionDefinition,
  isIntegral,
  isLong,
  libraryFile,
  type Type,
} from '../../ir/index.js';
import { depthOf } from '../../ir/validate.js';
import { inventoryOf } from '../inventory.js';
import { summarize } from '../summary.js';
import { ownSize } from './budget.js';
import type { Propagator } from './propagate.js';

const MAX_CALLEE_SIZE = 600;

/** Inlining stops at this many levels, which is well within the 60 nested statements of WGSL. */
const MAX_DEPTH = 48;

function isLocalPointer(type: Type): boolean {
  return type.kind === 'pointer' && type.space === 'local';
}

/** Whether the body can stand where the call does. */
function canInline(callee: FunctionDefinition): boolean {
  const { body, role, location } = callee;
  const hasOneExit = inventoryOf(callee).returnCount === Number(body.at(-1)?.kind === 'return');
  return role !== 'builtin' && location.file !== libraryFile && hasOneExit && ownSize(callee) <= MAX_CALLEE_SIZE;
}

/** Whether a constant may give the callee a loop to unroll, a table to look into or 64-bit arithmetic to spare. */
export function gainsFromConstants(callee: FunctionDefinition): boolean {
  const { hasLoop, hasLong } = summarize(callee);
  return hasLoop || hasLong || inventoryOf(callee).hasTable;
}

/**
 * Whether the caller's code may show that a 64-bit value fits in 32 bits, or that an index into local memory is in
 * bounds and needs no check by the driver.
 */
export function gainsFromContext({ parameters, result }: FunctionDefinition): boolean {
  return isLong(result) || parameters.some(({ type }) => isLong(type) || isLocalPointer(type));
}

/** As `Propagator.inline`. */
export function inline(
  walk: Propagator,
  callee: FunctionDefinition,
  args: readonly Expression[],
): { result?: Expression } | undefined {
  const hasConstant = args.some(({ kind, type }) => kind === 'constant' && isIntegral(type));
  const pays = gainsFromContext(callee) || (hasConstant && gainsFromConstants(callee));
  if (!pays || !walk.output || !canInline(callee)) return undefined;
  if (walk.depth + depthOf(callee) > MAX_DEPTH || walk.size > walk.sizes.budget.kernel) return undefined;

  const { body, parameters } = callee;
  const last = body.at(-1);
  const caller = walk.inventory;
  walk.inventory = inventoryOf(callee);
  for (let i = 0; i < args.length; i++) walk.declare(parameters[i], args[i], true);
  walk.add(last?.kind === 'return' ? body.slice(0, -1) : body);
  const result = last?.kind === 'return' && last.value ? walk.expression(last.value) : undefined;
  walk.inventory = caller;
  return { result };
}
