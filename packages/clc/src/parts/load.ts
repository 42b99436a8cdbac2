/**
 * A **part** is compiler code that only some programs need. A browser downloads it when a program first does, so the
 * rest of the compiler imports only its types, and gets the code from `loadPart`. `all.ts` and `all-wgsl.ts` list them.
 */
import type { parts } from './all.js';
import type { parts as wgslParts } from './all-wgsl.js';

type Parts = typeof parts & typeof wgslParts;

const lists: Partial<Parts>[] = [];

/** Each way into the compiler calls this. Were the list imported here, a part could not import the code that loads it. */
export function provideParts(list: Partial<Parts>): void {
  lists.push(list);
}

/**
 * In a browser this throws if the part is not there yet, and the whole call of the compiler is made again once it is.
 * So let errors that are not `SourceError`s pass, and leave no lasting state half made.
 */
export function loadPart<Name extends keyof Parts>(name: Name): Parts[Name] {
  return lists.find((list) => list[name])?.[name] as Parts[Name];
}
