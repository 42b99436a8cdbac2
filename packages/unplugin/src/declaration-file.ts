/** Keeps the declaration file of a kernel file current, where TypeScript looks for it. */
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { getTsconfig } from 'get-tsconfig';
import { saveGenerated } from './generator/project.js';

/**
 * For `./k.cl`, TypeScript reads `k.cl.d.ts`, but not under Node's rules for ES modules. It reads `k.d.cl.ts` under any
 * rules if `allowArbitraryExtensions` is set, and reports an error if that file exists and the option is not set.
 */
function declarationPaths(kernelPath: string): [usual: string, withOption: string] {
  return [`${kernelPath}.d.ts`, kernelPath.replace(/\.\w+$/, '.d$&.ts')];
}

export function hasDeclarations(kernelPath: string): boolean {
  return declarationPaths(kernelPath).some((path) => existsSync(path));
}

export async function saveDeclarations(kernelPath: string, text: string): Promise<void> {
  const paths = declarationPaths(kernelPath);
  const wanted = paths[getTsconfig(dirname(kernelPath))?.config.compilerOptions?.allowArbitraryExtensions ? 1 : 0];
  for (const path of paths) if (path === wanted || existsSync(path)) await saveGenerated(path, text);
}
