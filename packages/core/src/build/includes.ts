/**
 * Replaces `#include` lines by their files, on the host. Conditions are left to the compiler, which alone knows its
 * own macros; so a file that cannot be included becomes an `#error`, in case its line is compiled out.
 */
import { host } from '#host';
import type { Diagnostic, Language, Source, SourceLine } from '../contract/language.js';
import { describe } from '../describe.js';
import { MAX_SOURCE_BYTES, normalise, readSource, type SourceFile } from './files.js';
import { guardOf, type LogicalLine, logicalLines } from './lines.js';
import type { Settings } from './settings.js';

const MAX_DEPTH = 64;
const MAX_INCLUSIONS = 10_000;
const FILE_OPERAND = /^"([^"]+)"$|^<([^>]+)>$/;

interface ScannedFile extends SourceFile {
  readonly id: string;
  readonly lines: readonly LogicalLine[];
  readonly guard: string | undefined;
  readonly hasPragmaOnce: boolean;
}

const isPragmaOnce = (line: LogicalLine): boolean => line.directive === 'pragma' && line.operand === 'once';

function scan(name: string, raw: string): ScannedFile {
  const text = normalise(raw);
  const lines = logicalLines(text);
  return { name, text, id: host.identify(name), lines, guard: guardOf(lines), hasPragmaOnce: lines.some(isPragmaOnce) };
}

class Expansion {
  readonly text: string[] = [];
  readonly origins: (SourceLine | undefined)[] = [];
  readonly files = new Map<string, string>();
  readonly errors: Diagnostic[] = [];
  readonly #scanned = new Map<string, ScannedFile | undefined>();
  /** For each open conditional branch, the files that it has certainly included. */
  readonly #included: Set<ScannedFile>[] = [new Set()];
  /** Macros that may name a file. */
  readonly #macros: Map<string, string>;
  #inclusions = 0;
  #length = 0;
  #stopped = false;

  constructor(
    private readonly language: Language,
    private readonly settings: Settings,
  ) {
    this.#macros = new Map(settings.defines);
  }

  async expand(file: ScannedFile, depth: number): Promise<void> {
    const { preprocessor } = this.language;
    this.files.set(file.name, file.text);
    this.#scanned.set(file.id, file);
    if (file.guard || file.hasPragmaOnce || !preprocessor) this.#included.at(-1)?.add(file);
    // Drivers see one file, in which `#pragma once` would mean nothing.
    const onceMacro =
      preprocessor && file.hasPragmaOnce && `KERNELPORT_ONCE_${[...this.#scanned.keys()].indexOf(file.id)}`;
    if (onceMacro) this.#emit(`#ifndef ${onceMacro}\n#define ${onceMacro}`);
    this.#mark({ file: file.name, line: 1 });

    let [conditions, includedAny] = [0, false];
    for (const line of file.lines) {
      if (this.#stopped) return;
      const { directive = '' } = line;
      const origin = { file: file.name, line: line.line };
      if (directive === 'include') await this.#include(file, line, depth);
      else this.#emit(isPragmaOnce(line) ? line.text.replace(/[^\n]/g, '') : line.text, origin);

      const [opens, closes] = [directive.startsWith('if'), directive === 'endif'];
      const switches = directive.startsWith('el');
      if (opens) conditions++;
      // A guard's branch is as good as certain: when it is skipped, the file was included before.
      if (conditions > (file.guard ? 1 : 0)) {
        if (closes || switches) this.#included.pop();
        if (opens || switches) this.#included.push(new Set());
      }
      if (closes && conditions > 0) conditions--;
      if (directive === 'define' || directive === 'undef') this.#noteMacro(line);
      includedAny ||= directive === 'include';
      // A marker in a branch that is compiled out has no effect, so each later branch needs its own.
      if (directive === 'include' || (includedAny && (closes || switches))) {
        this.#mark({ file: file.name, line: line.line + line.text.split('\n').length });
      }
    }
    if (onceMacro) this.#emit('#endif');
  }

  #noteMacro({ directive, operand = '' }: LogicalLine): void {
    const [, name, value] = /^(\w+)\s*(.*)$/s.exec(operand) ?? [];
    if (directive === 'undef') {
      for (const files of this.#included) for (const file of files) if (file.guard === name) files.delete(file);
    }
    if (!this.settings.defines.has(name)) this.#macros.set(name, value);
  }

  async #include(from: ScannedFile, { operand = '', line }: LogicalLine, depth: number): Promise<void> {
    const origin = { file: from.name, line };
    let spelt = operand;
    for (let step = 0; step < MAX_DEPTH && this.#macros.has(spelt); step++) spelt = this.#macros.get(spelt) ?? '';
    const [, quoted, angled] = FILE_OPERAND.exec(spelt) ?? [];
    // Kernels written on Windows separate folders with backslashes.
    const path = (quoted ?? angled)?.replace(/\\+/g, '/');
    const file = path === undefined ? undefined : await this.#find(from, path);
    if (path === undefined) {
      this.#refuse(origin, `include takes "file", <file> or a macro that is one of them; got ${describe(operand)}`);
    } else if (!file) {
      this.#refuse(origin, `cannot find the include file ${JSON.stringify(path)}`);
    } else if (this.#included.some((files) => files.has(file))) {
      this.#emit('', origin);
    } else if (depth >= MAX_DEPTH) {
      this.#refuse(origin, `includes are nested more than ${MAX_DEPTH} deep`);
    } else if (++this.#inclusions > MAX_INCLUSIONS) {
      this.#stop(origin, `the program includes files more than ${MAX_INCLUSIONS} times`);
    } else {
      await this.expand(file, depth + 1);
    }
  }

  async #find(from: ScannedFile, path: string): Promise<ScannedFile | undefined> {
    const folders = this.settings.includePaths;
    for (const name of [host.beside(from.name, path), ...folders.map((folder) => host.inside(folder, path))]) {
      const id = host.identify(name);
      if (!this.#scanned.has(id)) {
        const text = await readSource(name);
        this.#scanned.set(id, text === undefined ? undefined : scan(name, text));
      }
      if (this.#scanned.get(id)) return this.#scanned.get(id);
    }
    return undefined;
  }

  #emit(text: string, origin?: SourceLine): void {
    this.#length += text.length + 1;
    if (this.#length > MAX_SOURCE_BYTES && origin) {
      this.#stop(origin, `the program is over the limit of ${MAX_SOURCE_BYTES} characters, with its includes`);
      return;
    }
    text.split('\n').forEach((part, i) => {
      this.text.push(part);
      this.origins.push(origin && { file: origin.file, line: origin.line + i });
    });
  }

  #mark(next: SourceLine): void {
    if (this.language.lineMarker) this.#emit(this.language.lineMarker(next));
  }

  #refuse(origin: SourceLine, message: string): void {
    if (this.language.preprocessor) this.#emit(`#error ${message}`, origin);
    else this.errors.push({ severity: 'error', ...origin, column: 1, message });
  }

  #stop(origin: SourceLine, message: string): void {
    this.errors.push({ severity: 'error', ...origin, column: 1, message });
    this.#stopped = true;
  }
}

/** A program's text with its includes in it, and what kept any of them out. */
export async function expandIncludes(
  root: SourceFile,
  language: Language,
  settings: Settings,
): Promise<{ source: Source; errors: readonly Diagnostic[] }> {
  const expansion = new Expansion(language, settings);
  await expansion.expand(scan(root.name, root.text), 0);
  const { text, origins, files, errors } = expansion;
  const locate = (line: number): SourceLine | undefined => origins[line - 1];
  return {
    source: { language: language.name, text: `${text.join('\n')}\n`, flags: settings.flags, files, locate },
    errors,
  };
}
