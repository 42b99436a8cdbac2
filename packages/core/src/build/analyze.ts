/** Reads or translates a kernel file without a backend, for tools that run where no driver is installed. */
import { checkOptions } from '../checks.js';
import type { Device } from '../contract/device.js';
import type { Diagnostic, Language } from '../contract/language.js';
import type { Translator } from '../contract/plugin.js';
import type { KernelSignature } from '../contract/signature.js';
import { describe, listOf } from '../describe.js';
import { ArgumentError, BuildError } from '../errors.js';
import type { Toolchain } from '../toolchain.js';
import { inputFromFile, type ProgramOptions } from './inputs.js';
import { type BuildState, prepareSource, report } from './prepare.js';
import { type BuildOptions, parseSettings } from './settings.js';

/** Options of `analyze`. */
export interface AnalyzeOptions extends ProgramOptions, Omit<BuildOptions, 'devices' | 'signal'> {
  /** The name of a language that a translator plugin writes. */
  readonly translateTo?: string;
}

/** What `analyze` found in a kernel file. */
export interface Analysis {
  readonly kernels: readonly KernelSignature[];
  /** The program in the language `translateTo`, if that was given. */
  readonly translation?: string;
  /** The warnings, and the same as text with their source lines. */
  readonly diagnostics: readonly Diagnostic[];
  readonly log: string;
}

const ANALYZE_OPTIONS = ['language', 'name', 'options', 'defines', 'includePaths', 'headers', 'debug', 'translateTo'];

/** What plugins are told to build for: no optional features, and limits so ample that only what nothing runs is refused. */
function genericTarget(language: Language, translator: Translator | undefined): Device {
  const native = translator?.to ?? language.name;
  return {
    id: '',
    backend: '',
    name: `any device that runs ${native}`,
    vendor: '',
    vendorId: 0,
    type: 'other',
    fallback: true,
    byteOrder: 'little',
    platform: { index: 0, name: '', vendor: '', version: '' },
    index: 0,
    driverVersion: '',
    computeUnits: 0,
    clockMHz: 0,
    features: new Set(),
    extensions: [],
    queueModes: [],
    languages: [...new Set([native, language.name])],
    nativeLanguages: [native],
    allocationPadding: translator?.allocationPadding,
    limits: {
      memoryBytes: 2 ** 31,
      maxBufferBytes: 2 ** 31,
      maxBufferArgumentBytes: 2 ** 31,
      maxBufferArguments: 64,
      localMemoryBytes: 2 ** 16,
      maxGroupItems: 1024,
      maxGroupSize: [1024, 1024, 64],
      offsetAlignment: 256,
    },
  };
}

function findTools(toolchain: Toolchain, from: string, to: string | undefined): [Language, Translator | undefined] {
  const translator = toolchain.translators.find((each) => each.from.name === from && each.to === to);
  if (to !== undefined && !translator) throw new ArgumentError(`No plugin translates ${from} to ${describe(to)}`);
  const language = translator?.from ?? toolchain.languages.find(({ name }) => name === from);
  if (language) return [language, translator];
  const known = listOf(toolchain.languages.map(({ name }) => name));
  throw new ArgumentError(`Unknown language ${describe(from)}. The registered plugins know ${known}`);
}

export async function analyze(toolchain: Toolchain, path: string | URL, options: AnalyzeOptions): Promise<Analysis> {
  checkOptions(options, ANALYZE_OPTIONS, 'analyze');
  const { language: named, name, translateTo, debug, ...buildOptions } = options;
  const settings = parseSettings(buildOptions);
  const [[from, file]] = (await inputFromFile(toolchain, path, { language: named, name })).files;
  const [language, translator] = findTools(toolchain, from, translateTo);
  const target = { device: genericTarget(language, translator), debug: Boolean(debug) };

  const build: BuildState = { language, diagnostics: [], probes: [], log: '', source: undefined };
  const failure = (message: string): BuildError => new BuildError(message, build.log, build.diagnostics);
  const source = await prepareSource(build, file, settings, toolchain.instruments, target);
  if (!source) throw failure('The build failed');

  let signatures: readonly KernelSignature[] | undefined;
  let translation: string | undefined;
  if (translator) {
    const { program, ...messages } = await translator.translate(source, target);
    if (!report(build, messages, !program) || !program) throw failure('The build failed');
    signatures = program.kernels.map(({ signature }) => signature);
    translation = program.emit();
    build.probes.push(...(program.probes ?? []));
  } else {
    signatures = await language.reflect?.(source, target.device);
    if (!signatures) throw failure(`The kernels of ${file.name} cannot be read without a driver`);
  }
  const hidden = new Set(build.probes.map(({ parameter }) => parameter));
  const kernels = signatures.map((signature) => ({
    ...signature,
    parameters: signature.parameters.filter((parameter) => !hidden.has(parameter.name)),
  }));
  return { kernels, translation, diagnostics: build.diagnostics, log: build.log };
}
