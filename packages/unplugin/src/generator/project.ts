/** What the generated files must suit in the user's project. */
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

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
