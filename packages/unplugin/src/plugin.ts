/** The bundler plugin: it turns an imported kernel file into a module. */
import { existsSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { BuildError, ComputeError, type Diagnostic } from '@kernelport/core';
import { createUnplugin, type UnpluginFactory, type UnpluginInstance, type UnpluginMessage } from 'unplugin';
import { saveDeclarations } from './declaration-file.js';
import { moduleData } from './generator/module-data.js';
import { corePackageFor } from './generator/project.js';
import { readWithStandIns } from './generator/stand-ins.js';
import { writeModule } from './generator/write.js';
import { hotReloadCode } from './hot.js';
import { KERNEL_FILE, openKernelFile } from './languages.js';
import { checkPluginOptions, type KernelportOptions } from './options.js';

/** What the last loading of a kernel file gave. */
interface Loaded {
  /** The file and its includes. */
  readonly files: ReadonlySet<string>;
  readonly failed: boolean;
  /** The module from its last loading that did not fail. */
  readonly code: string;
}

function located(message: string, diagnostic: Diagnostic | undefined): UnpluginMessage {
  if (!diagnostic?.line) return { message };
  const { file, line, column } = diagnostic;
  return { message, id: file, loc: { file, line, column: Math.max(0, column - 1) } };
}

const factory: UnpluginFactory<KernelportOptions | undefined, false> = (given = {}) => {
  checkPluginOptions(given);
  const { check = true, types = true, ...options } = given;
  const loaded = new Map<string, Loaded>();
  /** The bundler's expression for its hot-reload interface, while it has one. */
  let hot: string | undefined;

  return {
    name: 'kernelport',

    load: {
      // An id with a query, such as `?raw` or `?url`, does not match.
      filter: { id: KERNEL_FILE },
      async handler(id) {
        const path = resolve(id);
        const { reader, read } = await openKernelFile(path);
        let { code = '' } = loaded.get(path) ?? {};
        let failure: ComputeError | undefined;
        try {
          const { kernels, warnings, log } = await readWithStandIns(reader, options, (own) => read(reader, own, check));
          if (warnings.length > 0) this.warn(located(log, warnings[0]));
          const data = moduleData(reader, options, kernels);
          const core = corePackageFor(path);
          code = writeModule(data, kernels, 'js', core) + (hot ? hotReloadCode(hot, kernels) : '');
          if (types && !path.includes(`${sep}node_modules${sep}`)) {
            const declarations = writeModule(data, kernels, 'd.ts', core);
            await saveDeclarations(path, declarations).catch((error) =>
              this.warn(`No types were saved: ${error.message}`),
            );
          }
        } catch (error) {
          if (!(error instanceof ComputeError)) throw error;
          failure = error;
        }

        // A failed reading may have stopped short of files that the last one met.
        const files = new Set([...reader.met, ...((failure && loaded.get(path)?.files) || [])]);
        loaded.set(path, { files, failed: failure !== undefined, code });
        for (const file of files) if (file !== path && existsSync(file)) this.addWatchFile(file);
        if (failure) {
          const diagnostics = failure instanceof BuildError ? failure.diagnostics : [];
          this.error(
            located(
              failure.message,
              diagnostics.find(({ severity }) => severity === 'error'),
            ),
          );
        }
        return { code, map: null };
      },
    },

    esbuild: { onLoadFilter: KERNEL_FILE, loader: 'js' },

    vite: {
      configResolved({ command }) {
        hot = command === 'serve' ? 'import.meta.hot' : undefined;
      },
      // Vite learns of watched files only from a module that loads, so it would miss the mending of one that failed.
      hotUpdate({ type, file, modules }) {
        const affected = [...loaded]
          .filter(([, { files, failed }]) => files.has(resolve(file)) || (failed && type === 'create'))
          .flatMap(([path]) => this.environment.moduleGraph.getModuleById(path.replaceAll(sep, '/')) ?? []);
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
