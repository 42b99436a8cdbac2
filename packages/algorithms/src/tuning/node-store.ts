/** A file for each key, beside the program cache. Files appear by renaming, so processes share them without locks. */
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import type { Store } from './store.js';

function pathOf(key: string): string | undefined {
  const directory = process.env.KERNELPORT_CACHE || envPaths('kernelport', { suffix: '' }).cache;
  if (directory === 'off') return undefined;
  return join(directory, 'tuning', `${createHash('sha256').update(key).digest('hex')}.json`);
}

export const store: Store = {
  async get(key) {
    const path = pathOf(key);
    return path && readFile(path, 'utf8');
  },

  async set(key, text) {
    const path = pathOf(key);
    if (!path) return;
    const partial = `${path}.${randomUUID()}`;
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(partial, text);
    await rename(partial, path);
  },
};
