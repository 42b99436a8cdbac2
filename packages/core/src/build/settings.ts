/** Build options, checked and taken apart. Defines and include paths never reach a driver as options. */
import { host } from '#host';
import { checkOptions, isRecord } from '../checks.js';
import type { Device } from '../contract/device.js';
import { describe } from '../describe.js';
import { ArgumentError } from '../errors.js';
import { codeOf } from './directives.js';
import { Headers } from './headers.js';
import { splitWords } from './options-text.js';

/** Options of `build`. */
export interface BuildOptions {
  /** Compiler options: `-D TILE=16 -I "my headers" -cl-mad-enable`. Quotes keep a word together. */
  readonly options?: string;
  /** Macros, or constants in WGSL. They win over `-D`. */
  readonly defines?: Readonly<Record<string, string | number | bigint | boolean>>;
  /** Folders to look in for includes, after the including file's own. */
  readonly includePaths?: readonly (string | URL)[];
  /** Include files as text, by their paths: `{ 'vec.h': text }`. They win over files. */
  readonly headers?: Readonly<Record<string, string>>;
  /** By default, all of the context's. */
  readonly devices?: readonly Device[];
  /** By default, as the context has it. */
  readonly debug?: boolean;
  readonly signal?: AbortSignal;
}

export interface Settings {
  /** Sorted by name, so that their order does not split the cache. */
  readonly defines: ReadonlyMap<string, string>;
  readonly includePaths: readonly string[];
  readonly headers: Headers;
  readonly flags: readonly string[];
}

const BUILD_OPTIONS = ['options', 'defines', 'includePaths', 'headers', 'devices', 'debug', 'signal'];
const MACRO_NAME = /^[A-Za-z_]\w*(\([\w\s,.]*\))?$/;

function checkDefine(name: string, value: unknown): string {
  if (!MACRO_NAME.test(name) || /[\r\n]/.test(name))
    throw new ArgumentError(`${describe(name)} cannot be the name of a define`);
  const isText = typeof value === 'string' || typeof value === 'bigint' || typeof value === 'boolean';
  if (!isText && !Number.isFinite(value)) {
    throw new ArgumentError(
      `The define ${name} must be a string, a finite number or a boolean; got ${describe(value)}`,
    );
  }
  const text = `${value}`;
  // Each of these would let the value run on into the lines that follow it. `??/` is C's trigraph for a backslash.
  const opensComment = !codeOf(`${text}\n`).endsWith('\n');
  if (/[\r\n\0\u2028\u2029]|(?:\\|\?\?\/)\s*$/.test(text) || opensComment) {
    throw new ArgumentError(
      `The define ${name} must fit on one line, with no open comment or last backslash; got ${describe(text)}`,
    );
  }
  return text;
}

function checkPath(path: unknown): string {
  if (typeof path === 'string' || path instanceof URL) return host.locate(path);
  throw new ArgumentError(`An include path must be a string or a URL; got ${describe(path)}`);
}

export function parseSettings(given: BuildOptions): Settings {
  checkOptions(given, BUILD_OPTIONS, 'build');
  const { options = '', defines: named = {}, includePaths: paths = [], headers = {} } = given;
  if (typeof options !== 'string') throw new ArgumentError(`options must be a string; got ${describe(options)}`);
  if (!isRecord(named)) throw new ArgumentError(`defines must be an object; got ${describe(named)}`);
  if (!Array.isArray(paths)) throw new ArgumentError(`includePaths must be a list; got ${describe(paths)}`);

  const defines = new Map<string, string>();
  const folders = Array.from(paths);
  const flags: string[] = [];
  const words = splitWords(options);
  for (let i = 0; i < words.length; i++) {
    const [, letter, attached] = /^-([DUI])(.*)$/s.exec(words[i]) ?? [];
    if (!letter) {
      flags.push(words[i]);
      continue;
    }
    const operand = attached || words[++i];
    if (!operand) throw new ArgumentError(`The build option -${letter} needs a value`);
    const [, name, value = '1'] = /^([^=]*)(?:=(.*))?$/s.exec(operand) ?? [];
    if (letter === 'I') folders.push(operand);
    else if (letter === 'U') defines.delete(operand);
    else defines.set(name, checkDefine(name, value));
  }
  for (const [name, value] of Object.entries(named)) defines.set(name, checkDefine(name, value));
  return {
    defines: new Map([...defines].sort(([a], [b]) => (a < b ? -1 : 1))),
    includePaths: folders.map(checkPath),
    headers: new Headers(headers, folders.map(String)),
    flags,
  };
}
