/**
 * Inlines the calls through which other optimisations must see. The rest stay calls: drivers inline them anyway, and
 * the translation keeps the source's functions.
 */
import { read } from '../../ir/build.js';
import {
  type Block,
  type Expression,
  type FunctionDefinition,
  isIntegral,
  type Statement,
  voidType,
} from '../../ir/index.js';
import { depthOf } from '../../ir/validate.js';
import { inventoryOf } from '../inventory.js';
import { declare, returnStatement, set, temporary } from '../nodes.js';
import { summarize } from '../summary.js';
import { ownSize } from './budget.js';
import { gainsFromConstants, gainsFromContext, isFromSource } from './gains.js';
import { breakable, withBreaks } from './jumps.js';
import type { Propagator } from './propagate.js';

const MAX_CALLEE_SIZE = 1000;

/** Inlining stops at this many levels, which is well within the 60 nested statements of WGSL. */
const MAX_DEPTH = 48;

/** The function's body in a form that has no `return` but at its end, if there is one. */
function withOneExit(callee: FunctionDefinition): Block | undefined {
  const { body, result: type } = callee;
  if (inventoryOf(callee).returnCount === Number(body.at(-1)?.kind === 'return')) return body;
  if (summarize(callee).hasBarrier) return undefined;
  const result = temporary('result', type);
  const keep = (jump: Statement): Block => ('value' in jump && jump.value ? [set(result, jump.value)] : []);
  const inner = withBreaks(body, 'return', keep);
  if (inventoryOf({ body: inner }).returnCount > 0) return undefined;
  return type === voidType ? [breakable(inner)] : [declare(result), breakable(inner), returnStatement(read(result))];
}

/** As `Propagator.inline`. */
export function inline(
  walk: Propagator,
  callee: FunctionDefinition,
  args: readonly Expression[],
): { result?: Expression } | undefined {
  const hasConstant = args.some(({ kind, type }) => kind === 'constant' && isIntegral(type));
  const pays = gainsFromContext(callee) || (hasConstant && gainsFromConstants(callee));
  if (!pays || !walk.output || !isFromSource(callee) || ownSize(callee) > MAX_CALLEE_SIZE) return undefined;
  if (walk.depth + depthOf(callee) > MAX_DEPTH || walk.size > walk.sizes.budget.kernel) return undefined;
  const body = withOneExit(callee);
  if (!body) return undefined;

  const last = body.at(-1);
  const caller = walk.inventory;
  walk.inventory = inventoryOf({ body });
  for (let i = 0; i < args.length; i++) walk.declare(callee.parameters[i], args[i], true);
  walk.add(last?.kind === 'return' ? body.slice(0, -1) : body);
  const result = last?.kind === 'return' && last.value ? walk.expression(last.value) : undefined;
  walk.inventory = caller;
  return { result };
}
