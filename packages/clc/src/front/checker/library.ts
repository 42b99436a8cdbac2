/** Compiles the built-in library, one overload at a time, as programs call it. The results last for the process. */

import { Diagnostics, SourceError } from '../../diagnostics.js';
import { type FunctionDefinition, type Location, libraryFile } from '../../ir/index.js';
import { halfOverloads, library } from '../builtins/index.js';
import type { LibraryTarget, Overload } from '../builtins/library.js';
import { Parser } from '../parser/parser.js';
import { runPreprocessor } from '../preprocessor/preprocessor.js';
import type { TargetFeatures } from '../target.js';
import { check } from './checker.js';
import type { Builtin, CheckerSettings } from './context.js';

class CompiledLibrary {
  private readonly byName = new Map<string, readonly Builtin[]>();

  constructor(private readonly target: LibraryTarget) {}

  readonly find = (name: string, withHalf = false): readonly Builtin[] => {
    const key = withHalf ? `${name} with half` : name;
    const known = this.byName.get(key);
    if (known) return known;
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
    const diagnostics = new Diagnostics('ignore');
    const settings: CheckerSettings = {
      fp64: this.target.fp64 ? 'native' : 'none',
      int64Atomics: false,
      singlePrecisionConstants: false,
      builtinName: name,
      findBuiltins: this.find,
    };
    const functions = diagnostics.run(() => {
      const { tokens } = runPreprocessor(overload.source(), { file: libraryFile, defines: [] }, diagnostics);
      return check(new Parser(tokens, diagnostics).translationUnit(), settings, diagnostics);
    });
    const definition = functions?.find((entity) => entity.definition.name === name)?.definition;
    const matches = definition?.parameters.length === parameters.length;
    if (matches && definition.parameters.every(({ type }, index) => type === parameters[index])) return definition;
    const [fault] = diagnostics.messages;
    const reason = fault ? `${fault.line}:${fault.column}: ${fault.message}` : 'it has other parameters';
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
