import type { Diagnostic, Language, Source, SourceLine } from '../contract/language.js';
import type { Expanded } from './expansion.js';
import { MAX_SOURCE_BYTES, normalise, type SourceFile } from './files.js';
import { JoinedText, withLastBreak } from './joined-text.js';
import type { Settings } from './settings.js';

/** Gives nothing if the file may include another, or is too long. */
function alone({ name, text: raw }: SourceFile, language: Language): Expanded | undefined {
  const text = normalise(raw);
  // Nothing is to be done for a program that has neither word, unless a backslash cuts one in two.
  if (/include|once|\w\\\n/.test(text)) return undefined;
  const output = new JoinedText();
  const start = { file: name, line: 1 };
  if (language.lineMarker) output.append(`${language.lineMarker(start)}\n`);
  output.append(withLastBreak(text), start);
  return output.text.length > MAX_SOURCE_BYTES ? undefined : { output, files: new Map([[name, text]]), errors: [] };
}

/** A program's text with its includes in it, and what kept any of them out. */
export async function expandIncludes(
  root: SourceFile,
  language: Language,
  settings: Settings,
): Promise<{ source: Source; errors: readonly Diagnostic[] }> {
  const { output, files, errors } =
    alone(root, language) ?? (await (await import('./expansion.js')).expand(root, language, settings));
  const locate = (line: number): SourceLine | undefined => output.locate(line);
  return { source: { language: language.name, text: output.text, flags: settings.flags, files, locate }, errors };
}
