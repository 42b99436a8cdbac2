/** Kernel files as modules: what @kernelport/unplugin and `kernelport types` write, and how a context loads it. */
import { type BuildOptions, parseSettings } from './build/settings.js';
import { isRecord } from './checks.js';
import type { ComputeContext } from './context.js';
import { describe } from './describe.js';
import { ArgumentError } from './errors.js';
import type { Arguments, Kernel, NamesOf, NotAParameter } from './kernel.js';
import type { Program } from './program.js';

/** A kernel file with all that it includes, as plain data. `Kernels` has the type of each kernel's arguments. */
export interface KernelModule<Kernels extends Record<keyof Kernels, object> = Record<string, Arguments>>
  extends Pick<BuildOptions, 'headers' | 'defines' | 'includePaths' | 'options'> {
  /** The file's name, for diagnostics. */
  readonly name: string;
  readonly language: string;
  readonly source: string;
  readonly kernelNames: readonly string[];
  /** Exists only for the type checker. */
  readonly '~kernels'?: Kernels;
}

/**
 * The names of parameters, without those that every object has, such as `constructor`. The type for a kernel with no
 * parameters has an index signature, which names none.
 */
type ListedNames<Args> = Args extends unknown
  ? string extends keyof Args
    ? never
    : Exclude<NamesOf<Args>, keyof typeof Object.prototype>
  : never;

/** Arguments with none of the other `Names`. TypeScript would allow those in an object that is not written out. */
type Without<Args, Names extends PropertyKey, Own = NamesOf<Args>> = Args extends readonly unknown[]
  ? Args
  : Args & { readonly [Name in Exclude<Names, Own>]?: NotAParameter };

/** A module's kernels by name. Disposing it disposes them all. */
export type LoadedKernels<Kernels extends Record<keyof Kernels, object> = Record<string, Arguments>> = {
  readonly [Name in keyof Kernels]: Kernel<Without<Kernels[Name], ListedNames<Kernels[keyof Kernels]>>>;
} & { [Symbol.dispose](): void };

/**
 * A development server gives a module a method under this key, which takes a listener. After each edit of the file it
 * updates the module and calls the listeners, and it forgets one that resolves to false.
 */
const ON_EDIT: unique symbol = Symbol.for('kernelport.onEdit');

interface Editable {
  [ON_EDIT]?(listener: () => Promise<boolean>): void;
}

/** The options of `load` add to those that the module was made with, and win over them. */
async function buildModule(context: ComputeContext, module: KernelModule, options: BuildOptions): Promise<Program> {
  const { name, language, source } = module;
  const given = parseSettings(options);
  const program = context.createProgram(source, { name, language });
  try {
    return await program.build({
      ...options,
      options: [module.options, options.options].filter(Boolean).join(' '),
      defines: { ...module.defines, ...Object.fromEntries(given.defines) },
      includePaths: [...(options.includePaths ?? []), ...(module.includePaths ?? [])],
      // As one of the headers, the source has no folder on the disk or the server to search for includes.
      headers: { ...module.headers, [name]: source, ...options.headers },
    });
  } catch (error) {
    program.dispose();
    throw error;
  }
}

export async function loadModule(
  context: ComputeContext,
  module: KernelModule & Editable,
  options: BuildOptions,
): Promise<LoadedKernels> {
  if (!isRecord(module) || typeof module.source !== 'string') {
    throw new ArgumentError(
      'load takes the default export of a kernel module, which @kernelport/unplugin or "kernelport types" makes of ' +
        `a kernel file; got ${describe(module)}`,
    );
  }
  let program = await buildModule(context, module, options);
  const kernels = program.createAllKernels();

  module[ON_EDIT]?.(async () => {
    if (program.disposed) return false;
    const edited = await buildModule(context, module, { ...options, signal: undefined });
    const successors = new Map(edited.createAllKernels().map((kernel) => [kernel.name, kernel]));
    if (program.disposed || kernels.some(({ name }) => !successors.has(name))) {
      edited.dispose();
    } else {
      for (const kernel of kernels) kernel.become(successors.get(kernel.name) as Kernel);
      program.dispose();
      program = edited;
    }
    return true;
  });

  const byName = Object.fromEntries(kernels.map((kernel) => [kernel.name, kernel]));
  // The defines of this build may have left a kernel out. Asking for it then says so.
  for (const name of module.kernelNames ?? []) {
    if (!Object.hasOwn(byName, name)) Object.defineProperty(byName, name, { get: () => program.createKernel(name) });
  }
  return Object.assign(byName, { [Symbol.dispose]: () => program.dispose() });
}
