/** The first steps of a build, which need no driver: includes, defines and instruments. */
import type { Compilation } from '../contract/driver.js';
import type { CompilerMessage, Diagnostic, Language, Source } from '../contract/language.js';
import type { BuildTarget, Instrument, Probe } from '../contract/plugin.js';
import { formatDiagnostics, rewrite, toDiagnostics } from './diagnostics.js';
import type { SourceFile } from './files.js';
import { expandIncludes } from './includes.js';
import type { Settings } from './settings.js';

/** What the steps of a build have given so far. */
export interface BuildState {
  readonly language: Language;
  readonly diagnostics: Diagnostic[];
  readonly probes: Probe[];
  log: string;
  source: Source | undefined;
}

/** Records a step's messages, and tells whether the build can go on. */
export function report(
  build: BuildState,
  { messages, log, failedKernels = [] }: Omit<Compilation<unknown>, 'program'>,
  failed = false,
): boolean {
  const warnings = failedKernels.map(({ name, error }): CompilerMessage => {
    return { ...error, severity: 'warning', message: `kernel '${name}' is left out: ${error.message}` };
  });
  const diagnostics = toDiagnostics([...messages, ...warnings], build.source);
  const hasError = diagnostics.some(({ severity }) => severity === 'error');
  // The compiler's raw log is shown only where the messages read from it do not explain the outcome.
  const rawLog = diagnostics.length === 0 || (failed && !hasError) ? log?.trim() : '';
  build.diagnostics.push(...diagnostics);
  build.log = [build.log, formatDiagnostics(diagnostics, build.source?.files), rawLog].filter(Boolean).join('\n');
  return !failed && !hasError;
}

/** Gives the source as a compiler or translator takes it, or nothing after reporting an error. */
export async function prepareSource(
  build: BuildState,
  file: SourceFile,
  settings: Settings,
  instruments: readonly Instrument[],
  target: BuildTarget,
): Promise<Source | undefined> {
  const { language } = build;
  const expanded = await expandIncludes(file, language, settings);
  build.source = expanded.source;
  if (!report(build, { messages: expanded.errors })) return undefined;

  build.source = rewrite(build.source, language.define(build.source.text, settings.defines));
  for (const instrument of instruments) {
    const instrumented = await instrument.apply(build.source, target);
    if (!instrumented) continue;
    if (!report(build, { messages: instrumented.messages ?? [] })) return undefined;
    if (instrumented.probe) build.probes.push(instrumented.probe);
    build.source = rewrite(build.source, instrumented);
  }
  return build.source;
}
