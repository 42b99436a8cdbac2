/** Compiles a kernel file on this machine, to learn its kernels, its mistakes and the files that it includes. */
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  BuildError,
  type DeviceFilter,
  type Diagnostic,
  type Parameter,
  type Plugin,
  PluginRegistry,
} from '@kernelport/core';
import { includeFolders, type SourceOptions } from './source-options.js';

export type DeclaredParameter = Parameter & {
  /** Whether its type depends on something that is not known yet: a define, or the device. */
  readonly varies?: boolean;
};

export interface DeclaredKernel {
  readonly name: string;
  readonly parameters: readonly DeclaredParameter[];
}

export interface Reading {
  readonly kernels: readonly DeclaredKernel[];
  readonly warnings: readonly Diagnostic[];
  /** The warnings as text, with their source lines. */
  readonly log: string;
}

/** Chooses the first device of one backend, and leaves the other backends unloaded. */
export function firstOf(backend: string): DeviceFilter {
  const choose: DeviceFilter = (devices) => devices.filter((device) => device.backend === backend).slice(0, 1);
  return Object.assign(choose, { description: `backend=${backend}`, backends: [backend] });
}

/** Marks the parameters to which another reading of the file gives another type. */
export function markVarying(kernels: readonly DeclaredKernel[], others: readonly DeclaredKernel[]): DeclaredKernel[] {
  const typeOf = (parameter: Parameter): unknown =>
    parameter.kind === 'buffer' ? parameter.element : parameter.kind === 'value' ? parameter.type : parameter.kind;
  return kernels.map(({ name, parameters }) => {
    const twins = others.find((other) => other.name === name)?.parameters ?? [];
    const differs = (own: DeclaredParameter, twin?: DeclaredParameter): boolean =>
      !twin || own.varies || twin.varies || !isDeepStrictEqual(typeOf(own), typeOf(twin));
    return { name, parameters: parameters.map((own, i) => ({ ...own, varies: differs(own, twins[i]) })) };
  });
}

export class Reader {
  /** The text of each file in the last reading, by its path or its name among the headers. The kernel file is first. */
  texts: ReadonlyMap<string, string> = new Map();
  /** The files to watch: all that any reading has read or looked for in vain, even a reading that failed. */
  readonly dependencies: Set<string>;
  readonly #registry: PluginRegistry;
  /** Takes the language from a translator if it can, since the built-in device's copy cannot read declarations. */
  readonly #reflector: PluginRegistry;

  constructor(
    readonly path: string,
    readonly language: string,
    plugins: readonly Plugin[],
  ) {
    this.dependencies = new Set([resolve(path)]);
    // An instrument sees the source once its includes are in it, whatever the compiler makes of it then.
    const observer: Plugin = {
      name: 'includes',
      contract: 2,
      instrument: {
        apply: async ({ files }) => {
          this.texts = files;
          for (const file of files.keys()) this.#dependOn(file);
          return undefined;
        },
      },
    };
    this.#registry = new PluginRegistry([observer, ...plugins]);
    const isTranslated = plugins.some(
      ({ translator }) => translator?.from.name === language && translator.from.reflect,
    );
    this.#reflector = new PluginRegistry([observer, ...plugins.filter(({ backend }) => !(isTranslated && backend))]);
  }

  /** Reads the kernels' declarations with no device. Their bodies are not checked. */
  async fromSource(options: SourceOptions): Promise<Reading> {
    const analysis = this.#reflector.analyze(this.path, { ...options, language: this.language });
    const { kernels, diagnostics, log } = await this.#trackFailure(analysis, options);
    return { kernels, warnings: diagnostics, log };
  }

  async onDevice(filter: DeviceFilter, options: SourceOptions): Promise<Reading> {
    const context = await this.#registry.createContext({ filter });
    try {
      const program = await context.loadProgram(this.path, { language: this.language });
      await this.#trackFailure(program.build(options), options);
      const messages = { warnings: program.diagnostics, log: program.getBuildLog() };
      const portable = await this.fromSource(options).catch(() => undefined);
      try {
        const kernels = program.createAllKernels().map(({ name, parameters }) => ({ name, parameters }));
        // A type may depend on the device's macros, or on the width of its addresses, as a struct with a size_t does.
        return { ...messages, kernels: portable ? markVarying(kernels, portable.kernels) : kernels };
      } catch (error) {
        // One of the kernels needs what this device lacks, and the user's may have.
        if (error instanceof BuildError && portable) return { ...messages, kernels: portable.kernels };
        throw error;
      }
    } finally {
      await context.dispose();
    }
  }

  /** A build that stops at a missing include reaches no instrument, but its errors name the including file. */
  async #trackFailure<T>(building: Promise<T>, options: SourceOptions): Promise<T> {
    try {
      return await building;
    } catch (error) {
      for (const { file, message } of error instanceof BuildError ? error.diagnostics : []) {
        this.#dependOn(file);
        const [, missing] = /cannot find the include file "([^"]+)"/.exec(message) ?? [];
        if (!missing) continue;
        for (const folder of [dirname(file), ...includeFolders(options)]) this.#dependOn(resolve(folder, missing));
      }
      throw error;
    }
  }

  /** A header from memory has no path, and a diagnostic's may come from a `#line`. */
  #dependOn(file: string): void {
    if (isAbsolute(file) || existsSync(file)) this.dependencies.add(resolve(file));
  }
}
