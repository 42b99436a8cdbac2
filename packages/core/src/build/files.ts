/** Source files as people save them, made uniform. */
import { host } from '#host';
import { messageOf } from '../describe.js';
import { ArgumentError } from '../errors.js';

/** The most text that one program may have, with its includes. */
export const MAX_SOURCE_BYTES = 16 * 2 ** 20;

/** Stands for a `data:` URL, which a bundler makes of a small file, and which holds all of its text but not its name. */
export const INLINED_NAME = '<inlined file>';

/** One of the user's files, or a string that stands for one. */
export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

/** Drops a byte-order mark and gives every line the same ending. */
export function normalise(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** Whether a server answered with a web page, as that of a single-page application does for any file that it lacks. */
export function isWebPage(name: string, text: string): boolean {
  return name.includes('://') && /^\s*<[!a-z]/i.test(text);
}

/** A file's text, or nothing if there is no such file. */
export async function readSource(name: string): Promise<string | undefined> {
  const shown = name.startsWith('data:') ? INLINED_NAME : name;
  const bytes = await host.read(name, MAX_SOURCE_BYTES).catch((cause) => {
    throw new ArgumentError(`Cannot read ${shown}: ${messageOf(cause)}`, { cause });
  });
  if (bytes?.includes(0)) throw new ArgumentError(`Cannot read ${shown}: it holds NUL bytes. Save it as UTF-8 text`);
  return bytes && new TextDecoder().decode(bytes);
}
