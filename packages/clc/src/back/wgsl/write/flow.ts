/**
 * How control can leave code, by WGSL's rules, which never look at a condition. WGSL refuses a function that can end
 * without its result, and warns of any statement that cannot be reached. Every loop is written so that it can end.
 */
import type { Block, Statement } from '../../../ir/index.js';
import { blocksOf } from '../../../transform/nodes.js';

export function completes(node: Statement): boolean {
  if (node.kind === 'if') return blocksOf(node).some(runsThrough);
  if (node.kind === 'switch') return blocksOf(node).some((arm) => runsThrough(arm) || reaches(arm, 'break'));
  return node.kind !== 'return' && node.kind !== 'break' && node.kind !== 'continue';
}

export function runsThrough(block: Block): boolean {
  return block.every(completes);
}

/** Whether a jump out of the block can be reached. */
export function reaches(block: Block, jump: 'break' | 'continue'): boolean {
  for (const node of block) {
    const passesOn = node.kind === 'if' || (node.kind === 'switch' && jump === 'continue');
    if (node.kind === jump || (passesOn && blocksOf(node).some((inner) => reaches(inner, jump)))) return true;
    if (!completes(node)) break;
  }
  return false;
}
