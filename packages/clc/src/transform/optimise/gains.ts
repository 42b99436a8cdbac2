/** Which calls gain from inlining, and which loops from unrolling. The passes load only if a function has any. */
import {
  type Expression,
  type FunctionDefinition,
  isIntegral,
  isLong,
  type Loop,
  libraryFile,
  type Type,
  type Variable,
  walkBlock,
  walkExpression,
} from '../../ir/index.js';
import { inventoryOf } from '../inventory.js';
import { cached } from '../nodes.js';
import { summarize } from '../summary.js';
import type { Budget } from './budget.js';

function isLocalPointer(type: Type): boolean {
  return type.kind === 'pointer' && type.space === 'local';
}

/** Whether it is the user's own, and so neither a built-in nor made by a pass. */
export function isFromSource({ role, location }: FunctionDefinition): boolean {
  return role !== 'builtin' && location.file !== libraryFile;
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

const favouredLoops = new WeakMap<Loop, boolean>();

/** Whether an index into a private array, or an integer divisor, depends on what the loop's step changes. */
function needsConstants(loop: Loop): boolean {
  const varying = new Set<Variable>();
  for (const node of loop.step) {
    if (node.kind === 'assign' && node.place.kind === 'variable') varying.add(node.place.variable);
  }
  const varies = (node: Expression): boolean => {
    let found = false;
    walkExpression(node, {
      place: (place) => {
        found ||= place.kind === 'variable' && varying.has(place.variable);
      },
    });
    return found;
  };
  const isPrivatePointer = ({ type }: Expression) => type.kind === 'pointer' && type.space === 'private';
  let needs = false;
  walkBlock(loop.body, {
    statement: (node) => {
      if (node.kind === 'declare' && node.value && varies(node.value)) varying.add(node.variable);
      needs ||= node.kind === 'invoke' && node.args.some(isPrivatePointer) && node.args.some(varies);
    },
    expression: (node) => {
      needs ||= node.kind === 'offset' && isPrivatePointer(node) && varies(node.index);
      needs ||= node.kind === 'binary' && '/%'.includes(node.operator) && isIntegral(node.type) && varies(node.right);
    },
    place: (node) => {
      needs ||= node.kind === 'index' && node.space === 'private' && varies(node.index);
    },
  });
  return needs;
}

/** Whether it feeds unrolled loops from local memory, as a tiled product does. Unrolled itself, it can load ahead. */
function readsTile(loop: Loop): boolean {
  if (!loop.body.some((node) => node.kind === 'loop' && isFavoured(node))) return false;
  const { usesLocalMemory, hasBarrier } = summarize(loop);
  return usesLocalMemory && !hasBarrier;
}

export function isFavoured(loop: Loop): boolean {
  return cached(favouredLoops, loop, () => loop.unroll !== undefined || needsConstants(loop) || readsTile(loop));
}

/** Whether the budget has any room for the loop. */
export function mayUnroll(loop: Loop, budget: Budget): boolean {
  return loop.unroll !== 1 && (budget.loop > 0 || isFavoured(loop));
}
