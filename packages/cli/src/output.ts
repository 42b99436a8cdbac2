import { ArgumentError } from '@kernelport/core';
import { sameFile, saveFile } from './files.js';

/** Sends what was generated from a kernel file to the file `out`, or else to standard output. */
export async function emitText(path: string, out: string | undefined, text: string): Promise<void> {
  if (out === undefined) return console.log(text.trimEnd());
  if (sameFile(out, path)) throw new ArgumentError(`${out} is the kernel file itself; give --out another name`);
  await saveFile(out, `${text.trimEnd()}\n`);
}
