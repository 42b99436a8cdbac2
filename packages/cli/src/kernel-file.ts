import { extname } from 'node:path';
import { ArgumentError, type DeviceFilter, type Plugin, PluginRegistry, type Program } from '@kernelport/core';
import type { Language } from '@kernelport/core/plugin';
import { and, byBackend, deviceFilter, or, parseFilter, withLanguage } from '@kernelport/device-filter';
import { type Options, splitAssignment } from './command-line.js';
import { loadPlugins } from './plugins.js';

/** Where to build, when it is not on the device that the user chose. */
export interface Placement {
  readonly plugins?: readonly Plugin[];
  readonly filter?: DeviceFilter;
}

/** A kernel file, with what the command line says about building it. */
export class KernelFile {
  readonly languages: readonly Language[];
  readonly language: Language;

  private constructor(
    readonly path: string,
    readonly options: Options,
    readonly plugins: readonly Plugin[],
  ) {
    this.languages = new PluginRegistry(plugins).languages;
    const language = this.languages.find(({ name, extensions }) =>
      options.language ? name === options.language : extensions.includes(extname(path).toLowerCase()),
    );
    if (!language) {
      const known = this.languages.map(({ name, extensions }) => `${name} (${extensions.join(' ')})`).join(', ');
      const problem = options.language
        ? `Unknown language "${options.language}"`
        : `Cannot tell the language of ${path}`;
      throw new ArgumentError(`${problem}. ${options.check ? '--check' : '--language'} takes ${known}`);
    }
    this.language = language;
  }

  static async open(path: string, options: Options): Promise<KernelFile> {
    return new KernelFile(path, options, await loadPlugins(options));
  }

  /** The user's choice among the devices that run the language. Backends that cannot run it stay unloaded. */
  chosenDevice(): DeviceFilter {
    const { name } = this.language;
    const targets = this.plugins.flatMap(({ translator }) => (translator?.from.name === name ? translator.to : []));
    const able = this.plugins.flatMap(({ backend }) =>
      backend?.languages.some((language) => [name, ...targets].includes(language.name)) ? byBackend(backend.name) : [],
    );
    const { device = this.options.check ? 'wasm' : undefined } = this.options;
    if (device !== undefined) return and(withLanguage(name), parseFilter(device));
    return and(withLanguage(name), or(...able), (deviceFilter().selector as () => DeviceFilter)());
  }

  /** Builds the file, shows its warnings, and lends the program to `use`. */
  async withProgram<T>(use: (program: Program) => T | Promise<T>, placement: Placement = {}): Promise<T> {
    const { plugins = this.plugins, filter = this.chosenDevice() } = placement;
    const { define = [], include, options, debug } = this.options;
    const defines = Object.fromEntries(define.map(splitAssignment).map(([name, value = '1']) => [name, value]));
    const context = await new PluginRegistry(plugins).createContext({ filter, debug });
    try {
      const program = await context.loadProgram(this.path, { language: this.language.name });
      await program.build({ defines, includePaths: include, options });
      if (program.diagnostics.length > 0) console.error(program.getBuildLog());
      return await use(program);
    } finally {
      await context.dispose();
    }
  }
}
