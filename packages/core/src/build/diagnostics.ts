/** Compiler messages, brought back to the user's files and shown with their lines. */
import type { CompilerMessage, Diagnostic, Rewrite, Source } from '../contract/language.js';

/** A longer source line is shown only around its caret. */
const SHOWN_COLUMNS = 160;

/** The source with new text, whose lines still lead to the user's files. */
export function rewrite(source: Source, { text, origins }: Rewrite): Source {
  return { ...source, text, locate: origins ? (line) => source.locate(origins[line - 1] ?? 0) : source.locate };
}

export function toDiagnostics(messages: readonly CompilerMessage[], source: Source | undefined): Diagnostic[] {
  const [root = '<binary>'] = source?.files.keys() ?? [];
  return messages.map(({ severity, file, line, column, message }) => {
    const place = file === undefined ? source?.locate(line) : { file, line };
    return { severity, file: place?.file ?? root, line: place?.line ?? 0, column: place ? column : 0, message };
  });
}

function excerpt(text: string, line: number, column: number): string {
  const from = Math.max(0, Math.min(column, text.length) - SHOWN_COLUMNS / 2);
  const shown = text.length > SHOWN_COLUMNS ? text.slice(from, from + SHOWN_COLUMNS) : text;
  const gutter = `${line}`.padStart(5);
  const before = shown.slice(0, column - 1 - (shown === text ? 0 : from));
  const caret = column > 0 ? `\n${' '.repeat(gutter.length)} | ${before.replace(/[^\t]/gu, ' ')}^` : '';
  return `\n${gutter} | ${shown}${caret}`;
}

/** Each diagnostic as `file:line:column: severity: message`, over its source line and a caret. */
export function formatDiagnostics(
  diagnostics: readonly Diagnostic[],
  files: ReadonlyMap<string, string> | undefined,
): string {
  const lines = new Map(
    [...(diagnostics.length > 0 && files ? files : [])].map(([name, text]) => [name, text.split('\n')]),
  );
  return diagnostics
    .map(({ severity, file, line, column, message }) => {
      const place = [file, line, line && column].filter(Boolean).join(':');
      const text = lines.get(file)?.[line - 1];
      return `${place}: ${severity}: ${message}${text === undefined ? '' : excerpt(text, line, column)}`;
    })
    .join('\n');
}
