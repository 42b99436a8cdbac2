/** Reads compilers' logs. The text that they compiled has line markers, so most already speak of the user's files. */
import type { CompilerMessage, Source } from '@kernelport/core/plugin';

const SEVERITY = '(?:fatal |catastrophic )?(?<severity>error|warning|note)';
const POSITION = '(?<file>.+?):(?<line>\\d+):(?<column>\\d+)';

const FORMATS = [
  // PoCL: `error: a.cl:3:5 <Spelling=b.h:1:9>: message`
  `^${SEVERITY}: ${POSITION}(?: <Spelling=.*?>)?: (?<message>.*)`,
  // Clang, and so NVIDIA, AMD, Intel, Apple, Mesa and Oclgrind: `a.cl:3:5: error: message`
  `^${POSITION}: ${SEVERITY}: (?<message>.*)`,
  // EDG, in older AMD drivers: `"a.cl", line 3: error: message`
  `^"(?<file>.*?)", line (?<line>\\d+): ${SEVERITY}[^:]*: (?<message>.*)`,
  // Linkers and assemblers, which know no line of the source: `ptxas error   : message`
  `^(?:ptxas .*?)?(?:${SEVERITY}|fatal)\\s*: (?<message>.*)`,
].map((pattern) => new RegExp(pattern, 'i'));

/** What compilers call the text itself, ahead of its first line marker. */
const WHOLE_TEXT =
  /^(?:<kernel>|<source>|<stdin>|<program source>|program_source|\d+|input\.cl|.*[/\\](?:tempfile_|OCL)[^/\\]*\.cl)$/;

/** Compilers count columns in UTF-8 bytes. */
function characterColumn(line: string | undefined, byteColumn: number): number {
  if (line === undefined || byteColumn === 0) return byteColumn;
  const before = Buffer.from(line).subarray(0, byteColumn - 1);
  return byteColumn - before.length + before.toString().length;
}

/** Recent Clang, as in Intel's driver, repeats a name as its line marker spells it, with every backslash doubled. */
function usersName(logged: string, files: Source['files']): string {
  const unescaped = logged.replaceAll('\\\\', '\\');
  return !files.has(logged) && files.has(unescaped) ? unescaped : logged;
}

function parseLine(text: string, source: Pick<Source, 'text' | 'files'>): CompilerMessage | undefined {
  const groups = FORMATS.map((format) => format.exec(text)?.groups).find(Boolean);
  if (!groups) return undefined;
  const { message } = groups;
  const file = usersName(groups.file ?? '', source.files);
  const severity = (groups.severity?.toLowerCase() ?? 'error') as CompilerMessage['severity'];
  const line = Number(groups.line ?? 0);
  const usersText = source.files.get(file);
  const lineText = (usersText ?? source.text).split('\n', line)[line - 1];
  const column = characterColumn(lineText, Number(groups.column ?? 0));
  if (usersText !== undefined) return { severity, file, line, column, message };
  if (WHOLE_TEXT.test(file)) return { severity, line, column, message };
  // A name from the user's own #line is kept; a note in the driver's headers is of no help.
  if (file && severity === 'note') return undefined;
  return { severity, line, column, message, ...(file && { file }) };
}

/** The most messages that are read from one log; the log itself is kept whole. */
const MAX_MESSAGES = 200;
/** Longer lines are cut before they are matched. */
const MAX_LINE_LENGTH = 2000;

export function parseBuildLog(log: string, source: Pick<Source, 'text' | 'files'>): CompilerMessage[] {
  const messages: CompilerMessage[] = [];
  const lines = log.split(/\r?\n/).map((line) => line.slice(0, MAX_LINE_LENGTH));
  for (const [index, line] of lines.entries()) {
    // Clang quotes the source above a caret, and the source may hold anything.
    const isQuotation = /^[\s|~]*\^[\s~]*$/.test(lines[index + 1] ?? '');
    const message = isQuotation ? undefined : parseLine(line, source);
    if (message && messages.push(message) === MAX_MESSAGES) break;
  }
  return messages;
}

/**
 * Reads the log of a text that was made here from the source, with line markers. Some compilers ignore those and count
 * the lines of the text, which core knows nothing of.
 */
export function parseRewrittenLog(log: string, text: string, { files }: Pick<Source, 'files'>): CompilerMessage[] {
  return parseBuildLog(log, { text, files }).map((message) => {
    if (message.file !== undefined || message.line === 0) return message;
    const before = text.split('\n', message.line - 1);
    const at = before.findLastIndex((line) => line.startsWith('#line '));
    const [, first, quoted] = /^#line (\d+) "(.+)"$/.exec(before[at] ?? '') ?? [];
    if (!quoted) return { ...message, line: 0 };
    return { ...message, file: quoted.replace(/\\(.)/g, '$1'), line: Number(first) + before.length - at - 1 };
  });
}

/** The flags for a text that was generated here, which must not trip the user's warning flags. */
export function withoutWarnings(flags: readonly string[]): string[] {
  return [...flags.filter((flag) => !flag.startsWith('-W')), '-w'];
}
