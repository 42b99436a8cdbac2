/** What a program is made from, checked. */
import { host } from '#host';
import { checkOptions } from '../checks.js';
import { describe, listOf } from '../describe.js';
import { ArgumentError, LimitError } from '../errors.js';
import { bytesFor } from '../layout/arrays.js';
import type { OpenDevice } from '../runtime/open-device.js';
import type { Toolchain } from '../toolchain.js';
import { type Envelope, unseal } from './envelope.js';
import { INLINED_NAME, isWebPage, MAX_SOURCE_BYTES, normalise, readSource, type SourceFile } from './files.js';

/** A string, strings that follow one another, or either for each of several languages. */
export type ProgramSource = string | readonly string[] | { readonly [language: string]: string | readonly string[] };

/** Options of `createProgram` and `loadProgram`. */
export interface ProgramOptions {
  /** By default what the extension of the file or of `name` says, or else `opencl-c`. */
  readonly language?: string;
  /** The file name that diagnostics give. Includes are looked for beside it. */
  readonly name?: string;
}

/** Source text, as given and as a file for each of its languages. */
interface SourceInput {
  readonly source: ProgramSource;
  readonly files: ReadonlyMap<string, SourceFile>;
}

export type ProgramInput =
  SourceInput | { readonly source: null; readonly binaries: ReadonlyMap<OpenDevice, Envelope> };

const PROGRAM_OPTIONS = ['language', 'name'];
/** Only a default name: core knows nothing else of any language. */
const DEFAULT_LANGUAGE = 'opencl-c';

function joinParts(source: unknown): string {
  const parts: unknown[] = Array.isArray(source) ? Array.from(source) : [source];
  const stray = parts.findIndex((part) => typeof part !== 'string');
  if (stray >= 0)
    throw new ArgumentError(`Source must be a string or a list of strings; got ${describe(parts[stray])}`);
  const texts = parts as string[];
  if (texts.reduce((total, { length }) => total + length, 0) > MAX_SOURCE_BYTES) {
    throw new LimitError(`The source is over the limit of ${MAX_SOURCE_BYTES} characters`);
  }
  if (texts.some((text) => text.includes('\0'))) throw new ArgumentError('The source holds a NUL character');
  return texts.map((text) => normalise(text).replace(/\n$/, '')).join('\n');
}

function checkProgramOptions(options: ProgramOptions, method: string): void {
  checkOptions(options, PROGRAM_OPTIONS, method);
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined && typeof value !== 'string')
      throw new ArgumentError(`${key} must be a string; got ${describe(value)}`);
  }
}

function languageOfFile({ languages }: Toolchain, path: string): string | undefined {
  return languages.find(({ extensions }) => extensions.some((end) => path.toLowerCase().endsWith(end)))?.name;
}

/** The language that the media type of a `data:` URL names, as `text/wgsl` does, or else the only one that there is. */
function languageOfData({ languages }: Toolchain, url: string): string | undefined {
  const subtype = /^data:\w+\/([\w-]+)/.exec(url)?.[1];
  return languages.find(({ name }) => name === subtype || languages.length === 1)?.name;
}

export function inputFromSource(toolchain: Toolchain, source: ProgramSource, options: ProgramOptions): SourceInput {
  checkProgramOptions(options, 'createProgram');
  const { name = '<source>', language = languageOfFile(toolchain, name) ?? DEFAULT_LANGUAGE } = options;
  const byLanguage = Object.prototype.toString.call(source) === '[object Object]';
  const entries = byLanguage ? Object.entries(source) : [[language, source] as const];
  if (entries.length === 0) throw new ArgumentError('The source names no language');
  return { source, files: new Map(entries.map(([key, parts]) => [key, { name, text: joinParts(parts) }])) };
}

export async function inputFromFile(
  toolchain: Toolchain,
  pathOrUrl: string | URL,
  options: ProgramOptions,
): Promise<SourceInput> {
  checkProgramOptions(options, 'loadProgram');
  if (typeof pathOrUrl !== 'string' && !(pathOrUrl instanceof URL)) {
    throw new ArgumentError(`loadProgram takes a path or a URL; got ${describe(pathOrUrl)}`);
  }
  if (typeof pathOrUrl === 'string' && pathOrUrl.includes('\n')) {
    throw new ArgumentError(`loadProgram takes a path, and createProgram takes source; got ${describe(pathOrUrl)}`);
  }
  const name = host.locate(pathOrUrl);
  const text = await readSource(name);
  if (text === undefined) throw new ArgumentError(`Cannot read ${name}: there is no such file`);
  if (name.startsWith('data:')) {
    const { name: shown = INLINED_NAME } = options;
    const language = options.language ?? languageOfFile(toolchain, shown) ?? languageOfData(toolchain, name);
    return inputFromSource(toolchain, text, { language, name: shown });
  }
  if (isWebPage(name, text)) {
    throw new ArgumentError(
      `Cannot read ${name}: the server sent a web page, such as index.html, in its place. Check the path, or import ` +
        'the file with @kernelport/unplugin',
    );
  }
  const path = name.includes('://') ? new URL(name).pathname : name;
  const language = options.language ?? languageOfFile(toolchain, path);
  if (language === undefined) {
    const known = listOf(toolchain.languages.flatMap(({ extensions }) => extensions));
    throw new ArgumentError(
      `Cannot tell the language of ${name}. The registered plugins know ${known}; or give the language option`,
    );
  }
  return inputFromSource(toolchain, text, { language, name: options.name ?? name });
}

/** Pairs binaries with devices: one each, in order, or one for all. */
export function inputFromBinaries(binaries: readonly unknown[], openDevices: readonly OpenDevice[]): ProgramInput {
  if (!Array.isArray(binaries) || (binaries.length !== openDevices.length && binaries.length !== 1)) {
    throw new ArgumentError(
      `Expected a list with a binary for each of ${openDevices.length} devices; got ${describe(binaries)}`,
    );
  }
  const envelopes = Array.from(binaries, (binary) => unseal(bytesFor(undefined, binary, 'A binary')));
  return {
    source: null,
    binaries: new Map(openDevices.map((openDevice, i) => [openDevice, envelopes[i] ?? envelopes[0]])),
  };
}
