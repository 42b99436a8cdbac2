/** Which functions gain from being inlined. Every build asks, whereas the passes load only if there are any. */
import { type FunctionDefinition, isLong, libraryFile, type Type } from '../../ir/index.js';
import { inventoryOf } from '../inventory.js';
import { summarize } from '../summary.js';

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
