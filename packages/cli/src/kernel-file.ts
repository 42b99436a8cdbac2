import { extname } from 'node:path';
import {
  type Analysis,
  ArgumentError,
  type BuildOptions,
  type DeviceFilter,
  type Plugin,
  PluginRegistry,
  type Program,
} from '@kernelport/core';
import type { Language } from '@kernelport/core/plugin';
import { and, byBackend, deviceFilter, or, parseFilter, withLanguage } from '@kernelport/device-filter';
import type { SourceOptions } from '@kernelport/unplugin/internal';
import { type Options, splitAssignment } from './command-line.js';
import { loadPlugins } from './plugins.js';

/** A kernel file, with what the command line says about building it. */
export class KernelFile {
  readonly language: Language;
  readonly #registry: PluginRegistry;

  private constructor(
    readonly path: string,
    readonly options: Options,
    readonly plugins: readonly Plugin[],
  ) {
    this.#registry = new PluginRegistry(plugins);
    const { languages } = this.#registry;
    const language = languages.find(({ name, extensions }) =>
      options.language ? name === options.language : extensions.includes(extname(path).toLowerCase()),
    );
    if (!language) {
      const known = languages.map(({ name, extensions }) => `${name} (${extensions.join(' ')})`).join(', ');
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
  async withProgram<T>(use: (program: Program) => T | Promise<T>, filter = this.chosenDevice()): Promise<T> {
    const context = await this.#registry.createContext({ filter, debug: this.options.debug });
    try {
      const program = await context.loadProgram(this.path, { language: this.language.name });
      await program.build(this.#buildOptions());
      if (program.diagnostics.length > 0) console.error(program.getBuildLog());
      return await use(program);
    } finally {
      await context.dispose();
    }
  }

  /** Reads or translates the file with no device, and shows its warnings. */
  async analyze(translateTo?: string): Promise<Analysis> {
    const options = { ...this.#buildOptions(), language: this.language.name, translateTo };
    const analysis = await this.#registry.analyze(this.path, options);
    if (analysis.diagnostics.length > 0) console.error(analysis.log);
    return analysis;
  }

  sourceOptions(): SourceOptions {
    const { define = [], include, options } = this.options;
    const defines = Object.fromEntries(define.map(splitAssignment).map(([name, value = '1']) => [name, value]));
    return { defines, includePaths: include, options };
  }

  #buildOptions(): Omit<BuildOptions, 'devices' | 'signal'> {
    return { ...this.sourceOptions(), debug: this.options.debug };
  }
}
