/**
 * Replaces `#include` lines by their files, on the host. Conditions are left to the compiler, which alone knows its
 * own macros; so a file that cannot be included becomes an `#error`, in case its line is compiled out.
 */
import { host } from '#host';
import type { Diagnostic, Language, SourceLine } from '../contract/language.js';
import { describe } from '../describe.js';
import { countLineBreaks } from '../text/edits.js';
import { type Directive, findDirectives, guardOf } from './directives.js';
import { INLINED_NAME, isWebPage, MAX_SOURCE_BYTES, normalise, readSource, type SourceFile } from './files.js';
import { IncludeMacros } from './include-macros.js';
import { JoinedText, withLastBreak } from './joined-text.js';
import type { Settings } from './settings.js';

const MAX_DEPTH = 64;
const MAX_INCLUSIONS = 10_000;
const FILE_OPERAND = /^"([^"]+)"$|^<([^>]+)>$/;
const HAS_INCLUDE = /\b__has_include[ \t]*\([ \t]*("[^"\n]+"|<[^>\n]+>|\w+)[ \t]*\)/g;

/** The file that an `#include` asks for. */
interface Header {
  readonly path: string;
  /** Whether it was written as `<path>`. */
  readonly angled: boolean;
}

interface ScannedFile extends SourceFile {
  readonly id: string;
  readonly directives: readonly Directive[];
  readonly guard: string | undefined;
  readonly hasPragmaOnce: boolean;
}

const isPragmaOnce = ({ name, operand }: Directive): boolean => name === 'pragma' && operand === 'once';

/** No file has such an id, since no path has a NUL. */
const headerId = (name: string): string => `\0${name}`;

function scan(name: string, id: string, raw: string): ScannedFile {
  const text = normalise(raw);
  const directives = findDirectives(text);
  const guard = guardOf(text, directives);
  return { name, text, id, directives, guard, hasPragmaOnce: directives.some(isPragmaOnce) };
}

export interface Expanded {
  readonly output: JoinedText;
  /** The text of each file, by name. */
  readonly files: ReadonlyMap<string, string>;
  readonly errors: readonly Diagnostic[];
}

class Expansion implements Expanded {
  readonly output = new JoinedText();
  readonly files = new Map<string, string>();
  readonly errors: Diagnostic[] = [];
  readonly #scanned = new Map<string, ScannedFile | undefined>();
  /** For each open conditional branch, the files that it has certainly included. */
  readonly #included: Set<ScannedFile>[] = [new Set()];
  /** Macros that may name a file. */
  readonly #macros: IncludeMacros;
  /** The included paths for which a server sent a web page. */
  readonly #answeredByPage = new Set<string>();
  #inclusions = 0;
  #stopped = false;

  constructor(
    private readonly language: Language,
    private readonly settings: Settings,
  ) {
    this.#macros = new IncludeMacros(settings.defines);
  }

  async expand(file: ScannedFile, depth: number): Promise<void> {
    const { preprocessor } = this.language;
    this.files.set(file.name, file.text);
    this.#scanned.set(file.id, file);
    if (file.guard || file.hasPragmaOnce || !preprocessor) this.#included.at(-1)?.add(file);
    // Drivers see one file, in which `#pragma once` would mean nothing.
    const onceMacro =
      preprocessor && file.hasPragmaOnce && `KERNELPORT_ONCE_${[...this.#scanned.keys()].indexOf(file.id)}`;
    if (onceMacro) this.#emit(`#ifndef ${onceMacro}\n#define ${onceMacro}\n`);

    let next = { file: file.name, line: 1 };
    let position = 0;
    /** Moves on to `end`, and emits the lines passed, or what `replace` makes of them. */
    const advance = (end: number, replace = (lines: string): string => lines): void => {
      const lines = withLastBreak(file.text.slice(position, end));
      this.#emit(replace(lines), next);
      next = { file: file.name, line: next.line + countLineBreaks(lines) };
      position = end;
    };
    this.#mark(next);

    let [conditions, includedAny] = [0, false];
    for (const directive of file.directives) {
      if (this.#stopped) return;
      const { name, start, end } = directive;
      const [opens, closes, switches] = [name.startsWith('if'), name === 'endif', name.startsWith('el')];
      if (opens) conditions++;
      // A guard's branch is as good as certain: when it is skipped, the file was included before.
      if (conditions > (file.guard ? 1 : 0)) {
        if (closes || switches) this.#included.pop();
        if (opens || switches) this.#included.push(new Set());
      }
      if (closes && conditions > 0) conditions--;

      if (preprocessor && /^(?:if|elif|define)$/.test(name) && directive.operand.includes('__has_include')) {
        advance(start);
        const answered = await this.#answerHasInclude(file, file.text.slice(start, end));
        advance(end, () => withLastBreak(answered));
      }

      if (name === 'define' || name === 'undef') {
        this.#noteMacro(directive);
      } else if (name === 'include') {
        advance(start);
        await this.#include(file, directive.operand, next, depth);
        includedAny = true;
        advance(end, () => '');
        this.#mark(next);
      } else if (isPragmaOnce(directive)) {
        advance(start);
        advance(end, (lines) => lines.replace(/[^\n]/g, ''));
      } else if (includedAny && (closes || switches)) {
        // A marker in a branch that is compiled out has no effect, so each later branch needs its own.
        advance(end);
        this.#mark(next);
      }
    }
    advance(file.text.length);
    if (onceMacro) this.#emit('#endif\n');
  }

  #noteMacro({ name: directive, operand }: Directive): void {
    if (directive === 'define') {
      this.#macros.define(operand);
      return;
    }
    const [name] = operand.split(/\s/);
    this.#macros.undefine(name);
    for (const files of this.#included) for (const file of files) if (file.guard === name) files.delete(file);
  }

  #headerOf(operand: string): Header | undefined {
    const [, quoted, angled] = FILE_OPERAND.exec(this.#macros.expand(operand)) ?? [];
    // Kernels written on Windows separate folders with backslashes.
    const path = (quoted ?? angled)?.replace(/\\+/g, '/');
    return path === undefined ? undefined : { path, angled: angled !== undefined };
  }

  /** Replaces each `__has_include(file)` by 1 or 0, since the compiler is not told where files are. */
  async #answerHasInclude(from: ScannedFile, text: string): Promise<string> {
    let answered = text;
    for (const { 0: question, 1: operand, index } of text.matchAll(HAS_INCLUDE)) {
      const header = this.#headerOf(operand);
      if (!header) continue;
      const file = await this.#find(from, header);
      // The program depends on the file even if it never includes it.
      if (file) this.files.set(file.name, file.text);
      const answer = file ? ' 1' : ' 0';
      answered = answered.slice(0, index) + answer.padEnd(question.length) + answered.slice(index + question.length);
    }
    return answered;
  }

  async #include(from: ScannedFile, operand: string, origin: SourceLine, depth: number): Promise<void> {
    const header = this.#headerOf(operand);
    const file = header && (await this.#find(from, header));
    if (!header) {
      this.#refuse(origin, `include takes "file", <file> or a macro that is one of them; got ${describe(operand)}`);
    } else if (!file) {
      this.#refuse(
        origin,
        `cannot find the include file ${JSON.stringify(header.path)}${this.#whyMissing(from, header)}`,
      );
    } else if (this.#included.some((files) => files.has(file))) {
      this.#emit('\n', origin);
    } else if (depth >= MAX_DEPTH) {
      this.#refuse(origin, `includes are nested more than ${MAX_DEPTH} deep`);
    } else if (++this.#inclusions > MAX_INCLUSIONS) {
      this.#stop(origin, `the program includes files more than ${MAX_INCLUSIONS} times`);
    } else {
      await this.expand(file, depth + 1);
    }
  }

  /** Headers in memory come before files. The including file's own folder is first for `"file"`, and last for `<file>`. */
  async #find(from: ScannedFile, { path, angled }: Header): Promise<ScannedFile | undefined> {
    const { headers, includePaths } = this.settings;
    const given = headers.find(from.name, path, angled);
    if (given !== undefined) {
      const id = headerId(given);
      if (!this.#scanned.has(id)) this.#scanned.set(id, scan(given, id, headers.texts.get(given) as string));
      return this.#scanned.get(id);
    }
    const beside = from.id === headerId(from.name) ? [] : [host.beside(from.name, path)];
    const inFolders = includePaths.map((folder) => host.inside(folder, path));
    for (const name of angled ? [...inFolders, ...beside] : [...beside, ...inFolders]) {
      const id = host.identify(name);
      if (!this.#scanned.has(id)) {
        const text = await readSource(name);
        const isPage = text !== undefined && isWebPage(name, text);
        if (isPage) this.#answeredByPage.add(path);
        this.#scanned.set(id, text === undefined || isPage ? undefined : scan(name, id, text));
      }
      if (this.#scanned.get(id)) return this.#scanned.get(id);
    }
    return undefined;
  }

  #whyMissing(from: ScannedFile, { path }: Header): string {
    const remedy =
      '. A bundler leaves the includes of a kernel file behind. Import the file with @kernelport/unplugin, or give ' +
      'them to build as headers';
    if (this.#answeredByPage.has(path))
      return `: the server sent a web page, such as index.html, in its place${remedy}`;
    return from.name === INLINED_NAME || from.name.includes('://') ? remedy : '';
  }

  #emit(lines: string, origin?: SourceLine): void {
    if (this.#stopped) return;
    if (origin && this.output.text.length + lines.length > MAX_SOURCE_BYTES) {
      this.#stop(origin, `the program is over the limit of ${MAX_SOURCE_BYTES} characters, with its includes`);
    } else {
      this.output.append(lines, origin);
    }
  }

  #mark(next: SourceLine): void {
    if (this.language.lineMarker) this.#emit(`${this.language.lineMarker(next)}\n`);
  }

  #refuse(origin: SourceLine, message: string): void {
    if (this.language.preprocessor) this.#emit(`#error ${message}\n`, origin);
    else this.errors.push({ severity: 'error', ...origin, column: 1, message });
  }

  #stop(origin: SourceLine, message: string): void {
    this.errors.push({ severity: 'error', ...origin, column: 1, message });
    this.#stopped = true;
  }
}

export async function expand(root: SourceFile, language: Language, settings: Settings): Promise<Expanded> {
  const expansion = new Expansion(language, settings);
  const id = settings.headers.texts.has(root.name) ? headerId(root.name) : host.identify(root.name);
  await expansion.expand(scan(root.name, id, root.text), 0);
  return expansion;
}
