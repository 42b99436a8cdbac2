import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Fixture } from '../fixture.js';

/** A folder that lasts until the case ends. Its name has spaces, an accent and `-g`, which break command lines. */
export async function scratchFolder(fixture: Fixture): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'kernelport -g é '));
  fixture.defer(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Saves text under a name with the language's extension, and gives the path. */
export async function saveSource(fixture: Fixture, stem: string, text: string): Promise<string> {
  const path = stem + fixture.language.extensions[0];
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
  return path;
}

/** The line that includes a file which `saveSource` wrote. */
export function include(fixture: Fixture, stem: string): string {
  return `#include "${stem}${fixture.language.extensions[0]}"`;
}
