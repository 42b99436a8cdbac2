/**
 * Runs the compilers' build for browsers, which `scripts/bundle-for-browsers.mjs` makes.
 *
 * Bundlers differ in how they find a worker's file, and esbuild does not at all, while a second copy of the compiler in
 * a string would double the download. So in that build each module is a function that refers to nothing outside itself.
 * The calling thread runs these functions, and a worker gets their text. The entry points that give other packages the
 * front end use the same functions, so that it is there only once.
 */
import { ComputeError } from '@kernelport/core';
import type { CompilerModule } from './protocol.js';

interface ModuleFunction {
  (exports: object, require: (name: string) => object): void;
  exports?: object;
}

type Modules = Record<string, ModuleFunction>;
/** By the name of a part's module: a function that imports it, with the modules that it requires. */
type Downloads = Readonly<Record<string, () => Promise<{ readonly default: Modules }>>>;

/** All that has been downloaded, whichever entry point asked for it. */
const downloaded: Modules = {};

/** A worker gets the text of this function too, so it must refer to nothing outside itself either. */
function requireFrom(modules: Modules): (name: string) => object {
  return function load(name) {
    const module = modules[name];
    if (!module) throw new Error(`The compiler's module ${name} has not been downloaded`, { cause: name });
    if (!module.exports) {
      module.exports = {};
      module(module.exports, load);
    }
    return module.exports;
  };
}

/** Gives the exports of the module `entry`, which is among `modules`. */
export function link(modules: Modules, entry: string): object {
  return requireFrom(Object.assign(downloaded, modules))(entry);
}

/** `compiler` and `server` name the two entry points among the modules. Nothing runs until it is needed. */
export function linkCompiler(
  modules: Modules,
  compiler: string,
  server: string,
  parts: Downloads,
): Required<CompilerModule> {
  async function download(name: string): Promise<void> {
    const part = await parts[name]().catch((cause: Error) => {
      throw new ComputeError(`A part of the OpenCL C compiler could not be downloaded: ${cause.message}`, { cause });
    });
    Object.assign(downloaded, part.default);
  }

  return {
    createProgram: (input) => (link(modules, compiler) as CompilerModule).createProgram(input),

    async downloadPart(error) {
      const { cause } = error as Error;
      if (typeof cause !== 'string' || !Object.hasOwn(parts, cause)) return false;
      await download(cause);
      return true;
    },

    // A worker cannot import from the application's bundle, so it starts with every part.
    async workerScript() {
      await Promise.all(Object.keys(parts).map(download));
      const all = Object.entries({ ...downloaded, ...modules }).map(([name, module]) => `'${name}': ${module}`);
      return `'use strict';
        const load = (${requireFrom})({ ${all} });
        load('${server}').serve(self, load('${compiler}'));`;
    },
  };
}
