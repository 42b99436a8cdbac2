/** Finds modules from the working directory, where the user's project is, and not from this package. */
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { ArgumentError } from '@kernelport/core';
import { resolve } from 'import-meta-resolve';

/** The URL of a package's entry, or of a JavaScript file. */
export function resolveInProject(specifier: string): string {
  if (/\.[cm]?js$/.test(specifier) && existsSync(specifier)) return pathToFileURL(specifier).href;
  try {
    return resolve(specifier, pathToFileURL('./').href);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new ArgumentError(`it is not installed in ${process.cwd()} or in a folder above it`, { cause });
  }
}
