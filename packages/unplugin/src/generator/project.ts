/** What the generated files must suit in the user's project. */
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { ArgumentError } from '@kernelport/core';
import { BANNER } from './write.js';

/** The package that has core's types. A project that was installed from Git has core only inside `kernelport`. */
export function corePackageFor(file: string): string {
  const { resolve: find } = createRequire(resolve(file));
  const isInstalled = (name: string): boolean => {
    try {
      return Boolean(find(`${name}/package.json`));
    } catch {
      return false;
    }
  };
  return ['@kernelport/core', 'kernelport'].find(isInstalled) ?? '@kernelport/core';
}

/** Saves a file whose name the user did not choose, and so never in place of one that someone wrote. */
export async function saveGenerated(path: string, text: string): Promise<void> {
  const old = await readFile(path, 'utf8').catch(() => '');
  if (old !== '' && !old.startsWith(BANNER))
    throw new ArgumentError(`${path} was not generated, so it is left as it is`);
  // Writing the same text again would wake every watcher for nothing.
  if (old === text) return;
  await writeFile(path, text).catch((cause) => {
    throw new ArgumentError(`Cannot write ${path}: ${cause.message}`, { cause });
  });
}
