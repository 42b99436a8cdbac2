import { ArgumentError } from '@kernelport/core';
import { sameFile, saveFile } from './files.js';
import type { KernelFile } from './kernel-file.js';

/** Sends what was generated from a kernel file to `--out`, or else to standard output. */
export async function emitText({ path, options: { out } }: KernelFile, text: string): Promise<void> {
  if (out === undefined) return console.log(text.trimEnd());
  if (sameFile(out, path)) throw new ArgumentError(`${out} is the kernel file itself; give --out another name`);
  await saveFile(out, `${text.trimEnd()}\n`);
}
