/**
 * A kernel file may use defines that only `context.load` gives. It is then read twice, with two different stand-ins for
 * each. A parameter that comes out the same both times does not depend on them, and only such a one gets a precise type.
 */
import { BuildError, type Diagnostic } from '@kernelport/core';
import { markVarying, type Reader, type Reading } from './reader.js';
import type { SourceOptions } from './source-options.js';

type Kind = 'value' | 'type';

/** How clc, Dawn and Mesa report a name in capitals that nothing declares, and WebGPU an override with no value. */
const UNDECLARED = [
  /^(?:unknown|unresolved) (?<kind>name|value|type) '(?<name>[A-Z][A-Z\d_]*)'/,
  /^`(?<name>[A-Z][A-Z\d_]*)' undeclared/,
  /'(?<name>\w+)' has no value; give it one with a define/,
];
/** The line before an `#error` that demands a define. */
const DEMAND = /^\s*#\s*(?:ifndef\s+|if\s*!\s*defined\b[\s(]*)(?<name>\w+)/;

function missingDefine({ message, file, line }: Diagnostic, reader: Reader): [string, Kind] | undefined {
  const [before = '', own = ''] =
    reader.texts
      .get(file)
      ?.split('\n')
      .slice(line - 2) ?? [];
  const match = /^\s*#\s*error/.test(own)
    ? DEMAND.exec(before)
    : UNDECLARED.map((pattern) => pattern.exec(message)).find(Boolean);
  return match?.groups && [match.groups.name, match.groups.kind === 'type' ? 'type' : 'value'];
}

/** Reads a file with `read`, and where it lacks defines, again with stand-ins for them. */
export async function readWithStandIns(
  reader: Reader,
  options: SourceOptions,
  read: (options: SourceOptions) => Promise<Reading>,
): Promise<Reading> {
  const missing = new Map<string, { readonly kind: Kind; readonly use: Diagnostic }>();
  const standIns = { value: ['4', '64'], type: reader.language === 'wgsl' ? ['f32', 'i32'] : ['float', 'int'] };
  const withStandIns = (which: number): SourceOptions => {
    const defines = Object.fromEntries([...missing].map(([name, { kind }]) => [name, standIns[kind][which]]));
    return { ...options, defines: { ...defines, ...options.defines } };
  };
  const readOrFail = (own: SourceOptions): Promise<Reading | BuildError> =>
    read(own).catch((error) => (error instanceof BuildError ? error : Promise.reject(error)));

  let first = await readOrFail(options);
  // A compiler may stop at the first name that it does not know, so each reading can bring more.
  for (let known = -1; first instanceof BuildError && missing.size > known; ) {
    known = missing.size;
    for (const use of first.diagnostics) {
      const [name, kind] = missingDefine(use, reader) ?? [];
      if (name && kind && !missing.has(name)) missing.set(name, { kind, use });
    }
    if (missing.size > known) first = await readOrFail(withStandIns(0));
  }
  if (missing.size === 0) return first instanceof BuildError ? Promise.reject(first) : first;

  const second = await readOrFail(withStandIns(1));
  const good = first instanceof BuildError ? second : first;
  if (good instanceof BuildError) {
    const { log, diagnostics } = first as BuildError;
    const names = [...missing.keys()].join(', ');
    throw new BuildError(
      `The build failed with stand-ins for ${names}. If they are the cause, define them`,
      log,
      diagnostics,
    );
  }
  // A body may not suit one of the stand-ins, as `%` does not suit float, though the signatures can be read with it.
  const failed = [first, second].findIndex((reading) => reading instanceof BuildError);
  const other = failed < 0 ? (second as Reading) : await reader.fromSource(withStandIns(failed)).catch(() => undefined);
  const warnings = [...missing].map(
    ([name, { use }]): Diagnostic => ({
      ...use,
      severity: 'warning',
      message: `${name} is not defined, so context.load must define it`,
    }),
  );
  return {
    kernels: markVarying(good.kernels, other?.kernels ?? []),
    warnings,
    log: warnings.map(({ file, line, message }) => `${file}:${line}: warning: ${message}`).join('\n'),
  };
}
