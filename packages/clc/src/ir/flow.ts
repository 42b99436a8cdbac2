/**
 * How control can leave a statement or a block. Conditions are never looked at, and every loop is taken to end, so the
 * answers agree with WGSL's, which refuses a function that can end without its result and warns of unreachable code.
 */
import type { Block, Statement } from './statements.js';

/** The ways out, as bits. A `return` has none, since no enclosing statement sees it. */
const EXITS = { end: 1, break: 2, continue: 4 } as const;

const branchExits = new WeakMap<Statement, number>();

function exitsOfStatement(node: Statement): number {
  if (node.kind === 'return') return 0;
  if (node.kind === 'break' || node.kind === 'continue') return EXITS[node.kind];
  if (node.kind !== 'if' && node.kind !== 'switch') return EXITS.end;
  let exits = branchExits.get(node);
  if (exits !== undefined) return exits;
  if (node.kind === 'if') {
    exits = exitsOfBlock(node.whenTrue) | exitsOfBlock(node.whenFalse);
  } else {
    exits = node.cases.reduce((all, { body }) => all | exitsOfBlock(body), 0);
    if (exits & EXITS.break) exits = (exits & ~EXITS.break) | EXITS.end;
  }
  branchExits.set(node, exits);
  return exits;
}

function exitsOfBlock(block: Block): number {
  let exits: number = EXITS.end;
  for (let i = 0; i < block.length && exits & EXITS.end; i++) exits = (exits & ~EXITS.end) | exitsOfStatement(block[i]);
  return exits;
}

/** Whether the statement after this one can be reached. */
export function completes(node: Statement): boolean {
  return (exitsOfStatement(node) & EXITS.end) !== 0;
}

/** Whether the end of the block can be reached. */
export function runsThrough(block: Block): boolean {
  return (exitsOfBlock(block) & EXITS.end) !== 0;
}

/** Whether a jump out of the block can be reached. */
export function reaches(block: Block, jump: 'break' | 'continue'): boolean {
  return (exitsOfBlock(block) & EXITS[jump]) !== 0;
}
