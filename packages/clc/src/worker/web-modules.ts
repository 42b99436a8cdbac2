/**
 * Runs the compilers' build for browsers, which `scripts/bundle-for-browsers.mjs` makes.
 *
 * Bundlers differ in how they find a worker's file, and esbuild does not at all, while a second copy of the compiler in
 * a string would double the download. So in that build each module is a function that refers to nothing outside itself.
 * The calling thread runs these functions, and a worker gets their text. The entry points that give other packages the
 * front end use the same functions, so that it is there only once.
 */
import type { CompilerModule } from './protocol.js';

interface ModuleFunction {
  (exports: object, require: (name: string) => object): void;
  exports?: object;
}

type Modules = Readonly<Record<string, ModuleFunction>>;

/** A worker gets the text of this function too, so it must refer to nothing outside itself either. */
export function requireFrom(modules: Modules): (name: string) => object {
  return function load(name) {
    const module = modules[name];
    if (!module.exports) {
      module.exports = {};
      module(module.exports, load);
    }
    return module.exports;
  };
}

/** `compiler` and `server` name the two entry points among the modules. Nothing runs until it is needed. */
export function linkCompiler(modules: Modules, compiler: string, server: string): Required<CompilerModule> {
  return {
    createProgram: (input) => (requireFrom(modules)(compiler) as CompilerModule).createProgram(input),
    workerScript: () => `'use strict';
      const load = (${requireFrom})({ ${Object.entries(modules).map(([name, module]) => `'${name}': ${module}`)} });
      load('${server}').serve(self, load('${compiler}'));`,
  };
}
