import { PluginError } from '../errors.js';

/** Node's `require`, as a package's own files have it. */
export interface PackageRequire {
  (id: string): unknown;
  resolve(id: string): string;
}

/** A plugin's code is in a bundle, and the files that must go with it are nowhere near. */
export class NotInstalledError extends PluginError {
  readonly remedy: string;

  constructor(name: string) {
    super(`${name} has been bundled, but it needs files of its own, and is not installed where the bundle runs`);
    this.remedy = `Run "npm install ${name}" in the bundle's folder, or in one above it`;
  }
}
