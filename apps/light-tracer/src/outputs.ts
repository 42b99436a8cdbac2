/** Checks of the files that the command will write. */
import { access, constants, readFile, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { ArgumentError } from '@kernelport/core';

/** Refuses a path that cannot be written, and tells whether it holds anything now. */
export async function checkOutput(path: string): Promise<boolean> {
  const found = await stat(path).catch(() => undefined);
  if (found?.isDirectory()) throw new ArgumentError(`${path} is a folder`);
  await access(found ? path : dirname(path), constants.W_OK).catch((cause: Error) => {
    throw new ArgumentError(`Cannot write ${path}: ${cause.message}`, { cause });
  });
  return found !== undefined && found.size > 0;
}

/** A trace may overwrite only an earlier trace, since `--trace scene.json` is an easy mistake. */
export async function checkTraceOutput(path: string, picture: string): Promise<void> {
  if (resolve(path) === resolve(picture)) throw new ArgumentError('--trace and --out name the same file');
  if ((await checkOutput(path)) && !(await readFile(path)).includes('"traceEvents":')) {
    throw new ArgumentError(`--trace names the file to write, and would replace ${path}, which is not a trace`);
  }
}
