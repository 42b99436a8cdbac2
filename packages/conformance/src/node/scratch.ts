import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Rig } from '../rig.js';

/** A folder that lasts until the case ends. Its name has what breaks compilers' command lines. */
export async function scratchFolder(rig: Rig): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'kernelport -g é '));
  rig.defer(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Saves text under a name with the language's extension, and gives the path. */
export async function saveSource(rig: Rig, stem: string, text: string): Promise<string> {
  const path = stem + rig.language.extensions[0];
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
  return path;
}

/** The line that includes a file which `saveSource` wrote. */
export function include(rig: Rig, stem: string): string {
  return `#include "${stem}${rig.language.extensions[0]}"`;
}
