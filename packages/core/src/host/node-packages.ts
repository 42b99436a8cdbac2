/** Finds a package's own files, such as an addon or a worker, even from code that a bundler has moved out of it. */
import { NotInstalledError, type PackageRequire } from './packages.js';

/** Bundlers rewrite or refuse the calls of an imported `createRequire`, and do not see this one. */
const requireAt = (path: string): PackageRequire => process.getBuiltinModule('node:module').createRequire(path);

function* placesOf(moduleUrl: string | undefined): Generator<string | undefined> {
  yield moduleUrl;
  // A CommonJS bundle has no `import.meta.url`, and webpack writes in the URL that a file had on the building machine.
  yield typeof __filename === 'string' ? __filename : undefined;
  yield process.argv[1];
}

export function packageRequire(name: string, moduleUrl: string | undefined): PackageRequire {
  for (const place of placesOf(moduleUrl)) {
    // An install from Git keeps the packages inside `kernelport`.
    for (const steps of [[], ['kernelport']]) {
      try {
        const specifiers = [...steps, `${name}/package.json`];
        return specifiers.reduce((from, next) => requireAt(from.resolve(next)), requireAt(place as string));
      } catch {
        // It is not installed there.
      }
    }
  }
  throw new NotInstalledError(name);
}
