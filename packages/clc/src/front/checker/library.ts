/** Compiles the built-in library, one overload at a time, as programs call it. The results last for the process. */

import { Diagnostics, SourceError } from '../../diagnostics.js';
import { type FunctionDefinition, type Location, libraryFile } from '../../ir/index.js';
import { loadPart } from '../../parts/load.js';
import { cached } from '../../transform/nodes.js';
import { halfOverloads, library } from '../builtins/index.js';
import type { LibraryTarget, Overload } from '../builtins/library.js';
import { Parser } from '../parser/parser.js';
import { runPreprocessor } from '../preprocessor/preprocessor.js';
import type { TargetFeatures } from '../target.js';
import { check } from './checker.js';
import type { Builtin, CheckerSettings } from './context.js';

const IMAGE_FUNCTION = /^(?:read|write|get)_image/;

/** Compiles a translation unit of the library. Gives the function of this name, or else what is wrong with it. */
export function compileLibraryFunction(
  name: string,
  source: string,
  fp64: boolean,
  findBuiltins: CheckerSettings['findBuiltins'],
): FunctionDefinition | string {
  const diagnostics = new Diagnostics('ignore');
  const settings: CheckerSettings = {
    fp64: fp64 ? 'native' : 'none',
    int64Atomics: false,
    singlePrecisionConstants: false,
    builtinName: name,
    findBuiltins,
  };
  const functions = diagnostics.run(() => {
    const { tokens } = runPreprocessor(source, { file: libraryFile, defines: ['generic __generic'] }, diagnostics);
    return check(new Parser(tokens, diagnostics).translationUnit(), settings, diagnostics);
  });
  const [fault] = diagnostics.messages;
  if (fault) return `${fault.line}:${fault.column}: ${fault.message}`;
  return functions?.find(({ definition }) => definition.name === name)?.definition ?? 'it is not defined';
}

class CompiledLibrary {
  private readonly byName = new Map<string, readonly Builtin[]>();

  constructor(private readonly target: LibraryTarget) {}

  readonly find = (name: string, withHalf = false): readonly Builtin[] => {
    const key = withHalf ? `${name} with half` : name;
    const known = this.byName.get(key);
    if (known) return known;
    if (IMAGE_FUNCTION.test(name)) return cached(this.byName, name, () => loadPart('images').findImageFunction(name));
    const builtins = withHalf
      ? [...this.find(name), ...halfOverloads(name, this.target).map((overload) => this.prepare(name, overload))]
      : library(name, this.target)?.map((overload) => this.prepare(name, overload));
    if (builtins) this.byName.set(key, builtins);
    return builtins ?? [];
  };

  private prepare(name: string, overload: Overload): Builtin {
    let definition: FunctionDefinition | undefined;
    let compiling = false;
    return {
      parameters: overload.parameters,
      define: (call) => {
        if (compiling) throw new SourceError(call, `the built-in '${name}' calls itself`);
        compiling = true;
        try {
          definition ??= this.compile(name, overload, call);
          return definition;
        } finally {
          compiling = false;
        }
      },
    };
  }

  private compile(name: string, overload: Overload, call: Location): FunctionDefinition {
    const { parameters } = overload;
    const compiled = compileLibraryFunction(name, overload.source(), this.target.fp64, this.find);
    const found = typeof compiled === 'string' ? [] : compiled.parameters;
    const matches = found.length === parameters.length && found.every(({ type }, index) => type === parameters[index]);
    if (typeof compiled !== 'string' && matches) return compiled;
    const reason = typeof compiled === 'string' ? compiled : 'it has other parameters';
    throw new SourceError(
      call,
      `the built-in ${name}(${parameters.map((type) => type.name).join(', ')}) is faulty: ${reason}`,
    );
  }
}

const withDouble = new CompiledLibrary({ fp64: true, softwareDoubles: false });
const withSoftwareDouble = new CompiledLibrary({ fp64: true, softwareDoubles: true });
const withoutDouble = new CompiledLibrary({ fp64: false, softwareDoubles: false });

export function builtinFinder(fp64: boolean): CheckerSettings['findBuiltins'] {
  return (fp64 ? withDouble : withoutDouble).find;
}

export function builtinsFor({ fp64 }: TargetFeatures): CheckerSettings['findBuiltins'] {
  return fp64 === 'software' ? withSoftwareDouble.find : builtinFinder(fp64 === 'native');
}
