/** Asks the checker about source that a tool is about to rewrite. */

import { TolerantDiagnostics } from '../diagnostics.js';
import type { Type } from '../ir/index.js';
import { parts } from '../parts/all.js';
import { provideParts } from '../parts/load.js';
import { check } from './checker/checker.js';
import type { CheckerSettings } from './checker/context.js';
import { builtinFinder } from './checker/library.js';
import type { Token } from './lexer/token.js';
import { Parser } from './parser/parser.js';

provideParts(parts);

/**
 * The argument types of the calls of functions that nothing declares, by the token of each call's name. Statements that
 * the compiler cannot follow are skipped, and their calls left out. With `software` doubles a literal counts as a `float`,
 * as it does in the kernels that do not name `double`.
 */
export function undeclaredCalls(
  tokens: readonly Token[],
  fp64: boolean | 'software',
): ReadonlyMap<Token, readonly Type[]> {
  const calls = new Map<Token, readonly Type[]>();
  const diagnostics = new TolerantDiagnostics();
  const settings: CheckerSettings = {
    fp64: fp64 ? 'native' : 'narrow',
    int64Atomics: true,
    singlePrecisionConstants: fp64 === 'software',
    reflecting: true,
    version: 300,
    subGroups: true,
    programVariables: true,
    findBuiltins: builtinFinder(fp64 !== false),
    onUndeclaredCall: (name, types) => calls.set(name, types),
  };
  diagnostics.run(() => check(new Parser(tokens, diagnostics).translationUnit(), settings, diagnostics));
  return calls;
}
