/**
 * A **part** is compiler code that only some programs need. A browser downloads it when a program first does, so the
 * rest of the compiler imports only its types, and gets the code from `loadPart`. `all.ts` lists the parts.
 */
import type { parts } from './all.js';

type Parts = typeof parts;

let provided: Parts;

/** Each way into the compiler calls this. Were the list imported here, a part could not import the code that loads it. */
export function provideParts(all: Parts): void {
  provided = all;
}

/**
 * In a browser this throws if the part is not there yet, and the whole call of the compiler is made again once it is.
 * So let errors that are not `SourceError`s pass, and leave no lasting state half made.
 */
export function loadPart<Name extends keyof Parts>(name: Name): Parts[Name] {
  return provided[name];
}
