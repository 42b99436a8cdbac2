import { ArgumentError } from '@kernelport/core';
import { checkOptions } from '@kernelport/core/plugin';

/** Options of the bundler plugin. The first four are those of `build`, and go into each module. */
export interface KernelportOptions {
  readonly defines?: Readonly<Record<string, string | number | bigint | boolean>>;
  /** Folders to look in for includes, from the working directory. */
  readonly includePaths?: readonly string[];
  readonly headers?: Readonly<Record<string, string>>;
  readonly options?: string;
  /** Whether kernels' bodies are compiled to find mistakes. Turn it off for code that only your own driver takes. */
  readonly check?: boolean;
  /** Whether a declaration file is kept beside each kernel file. */
  readonly types?: boolean;
}

/** `build` checks its own options, when the first file is read. */
export function checkPluginOptions(options: KernelportOptions): void {
  checkOptions(options, ['defines', 'includePaths', 'headers', 'options', 'check', 'types'], 'kernelport()');
  for (const name of ['check', 'types'] as const) {
    if (options[name] !== undefined && typeof options[name] !== 'boolean') {
      throw new ArgumentError(`The ${name} option of kernelport() must be true or false`);
    }
  }
}
