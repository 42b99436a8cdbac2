/** The bundler plugin: it loads an imported kernel file as a module, and has the bundler watch its includes. */
import { resolve, sep } from 'node:path';
import { createUnplugin, type UnpluginFactory, type UnpluginInstance } from 'unplugin';
import { type Compiled, compile } from './compile.js';
import { hasDeclarations } from './declaration-file.js';
import { KERNEL_FILE } from './languages.js';
import { checkPluginOptions, type KernelportOptions } from './options.js';

const factory: UnpluginFactory<KernelportOptions | undefined, false> = (options = {}) => {
  checkPluginOptions(options);
  const compiled = new Map<string, Compiled>();
  let hot: string | undefined;

  /** A file with a mistake keeps its last good code, and the includes that its compiler may not have reached. */
  async function recompile(path: string): Promise<Compiled> {
    const result = await compile(path, options, hot);
    const last = result.error && compiled.get(path);
    const merged = last ? { ...result, code: last.code, files: new Set([...result.files, ...last.files]) } : result;
    compiled.set(path, merged);
    return merged;
  }

  /** The kernel files that a change to a file bears on. A new file may be the include that one of them lacked. */
  function dependentsOf(file: string, isNew: boolean): string[] {
    return [...compiled]
      .filter(([, { files, error }]) => files.has(resolve(file)) || (error && isNew))
      .map(([path]) => path);
  }

  return {
    name: 'kernelport',

    load: {
      // An id with a query, such as `?raw` or `?url`, does not match.
      filter: { id: KERNEL_FILE },
      async handler(id) {
        const path = resolve(id);
        const { files, warnings, code = '', error } = await recompile(path);
        for (const file of files) if (file !== path) this.addWatchFile(file);
        for (const warning of warnings) this.warn(warning);
        if (error) this.error(error);
        return { code, map: null };
      },
    },

    esbuild: { onLoadFilter: KERNEL_FILE, loader: 'js' },

    vite: {
      configResolved({ command }) {
        hot = command === 'serve' ? 'import.meta.hot' : undefined;
      },
      // The development server loads only what a page asks for, and the editor needs its types with no page open too.
      watchChange(file, { event }) {
        if (!hot || options.types === false || event === 'delete') return;
        const own = KERNEL_FILE.test(file) && hasDeclarations(file) ? [resolve(file)] : [];
        // Mistakes are shown when a page asks.
        for (const path of new Set([...own, ...dependentsOf(file, event === 'create')]))
          recompile(path).catch(() => {});
      },
      // Vite learns of watched files only from a module that loads, so it would miss the mending of one that failed.
      hotUpdate({ type, file, modules }) {
        const affected = dependentsOf(file, type === 'create').flatMap(
          (path) => this.environment.moduleGraph.getModuleById(path.replaceAll(sep, '/')) ?? [],
        );
        return affected.length > 0 ? [...new Set([...modules, ...affected])] : undefined;
      },
    },

    webpack(compiler) {
      hot = compiler.options.mode === 'production' ? undefined : 'import.meta.webpackHot';
      // The rule that unplugin has just added sees only the path, so it would also take `?raw` and `new URL(…)`.
      Object.assign(compiler.options.module.rules[0] as object, { resourceQuery: /^$/, dependency: { not: ['url'] } });
    },
  };
};

export const unplugin: UnpluginInstance<KernelportOptions | undefined, false> = createUnplugin(factory);
