import { statSync } from 'node:fs';
import { realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { ArgumentError } from '@kernelport/core';

/** Turns the system's error into one that names the file and the cause in plain words. */
export function fileError(action: string, path: string, cause: unknown): ArgumentError {
  const { errno = 0, message } = cause as NodeJS.ErrnoException;
  return new ArgumentError(`Cannot ${action} ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`, { cause });
}

function statOf(path: string) {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Whether two paths lead to one file, through links too. */
export function sameFile(first: string, second: string): boolean {
  const [a, b] = [statOf(first), statOf(second)];
  return a && b ? a.dev === b.dev && a.ino === b.ino : resolve(first) === resolve(second);
}

/** Finds a mistyped destination before the work is done whose result would be lost. */
export function checkDestination(path: string): void {
  if (statOf(path)?.isDirectory()) throw new ArgumentError(`Cannot write ${path}: it is a folder`);
  if (!statOf(dirname(path))?.isDirectory()) throw new ArgumentError(`Cannot write ${path}: its folder does not exist`);
}

/** Replaces a file whole or not at all. A pipe or device is written as it is. */
export async function saveFile(path: string, contents: string | Iterable<Uint8Array>): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const draft = `${target}.${process.pid}.tmp`;
  try {
    const old = statOf(path);
    if (old && !old.isFile()) return await writeFile(path, contents);
    await writeFile(draft, contents, { mode: old && Number(old.mode) });
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw fileError('write', path, error);
  }
}
