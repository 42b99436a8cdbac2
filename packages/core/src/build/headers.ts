/** Include files that a build is given as text. They are found as files are, by paths that name no real folder. */
import { isRecord } from '../checks.js';
import { describe } from '../describe.js';
import { ArgumentError } from '../errors.js';

/** A path with `/` between its parts, no `.`, and `..` only at its start. */
function simplify(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

export class Headers {
  readonly texts = new Map<string, string>();

  /** `folders` are the build's include paths, as they were written. */
  constructor(
    given: unknown,
    private readonly folders: readonly string[],
  ) {
    if (!isRecord(given)) throw new ArgumentError(`headers must be an object; got ${describe(given)}`);
    for (const [path, text] of Object.entries(given)) {
      if (typeof text !== 'string' || text.includes('\0')) {
        throw new ArgumentError(`The header ${describe(path)} must be text with no NUL; got ${describe(text)}`);
      }
      this.texts.set(simplify(path), text);
    }
  }

  /** The name of the header that an include of `path` in the file `from` means, if it means one. */
  find(from: string, path: string, angled: boolean): string | undefined {
    const beside = `${from}/..`;
    const folders = angled ? [...this.folders, beside] : [beside, ...this.folders];
    return [...folders, ''].map((folder) => simplify(`${folder}/${path}`)).find((name) => this.texts.has(name));
  }
}
