/** Keeps the declaration file of a kernel file current, where TypeScript looks for it. */
import { readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getTsconfig } from 'get-tsconfig';
import { BANNER } from './generator/write.js';

const readIfThere = (path: string): Promise<string | undefined> => readFile(path, 'utf8').catch(() => undefined);

/**
 * For `./k.cl`, TypeScript reads `k.d.cl.ts` if `allowArbitraryExtensions` is set, and reports an error if that file
 * exists and the option is not set. It reads `k.cl.d.ts` with no option, but not under Node's rules for ES modules.
 */
export async function saveDeclarations(kernelPath: string, text: string): Promise<void> {
  const names = [`${kernelPath}.d.ts`, kernelPath.replace(/\.\w+$/, '.d$&.ts')];
  const isAllowed = getTsconfig(dirname(kernelPath))?.config.compilerOptions?.allowArbitraryExtensions;
  const [path, other] = isAllowed ? names.toReversed() : names;
  const [old, otherText] = await Promise.all([readIfThere(path), readIfThere(other)]);
  if (old !== undefined && !old.startsWith(BANNER))
    throw new Error(`${path} was not generated, so it is left as it is`);
  // Writing the same text again would wake every watcher for nothing.
  if (old !== text) await writeFile(path, text);
  if (otherText?.startsWith(BANNER) && otherText !== text) await writeFile(other, text);
}
