/** A folder of compiled programs, a file each. Files appear by renaming, so processes can share it without locks. */
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { ignore } from '../checks.js';
import { messageOf } from '../describe.js';
import type { CacheOptions, DiskCache } from './host.js';

const DEFAULT_MAX_BYTES = 256 * 2 ** 20;
/** Only files of this form are ever removed: the user may have chosen a folder that holds others. */
const OWN_FILE = /^[0-9a-f]{64}\.kpc(\.[0-9a-f-]{36})?$/;

function defaultDirectory(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (process.platform === 'win32') return join(LOCALAPPDATA || homedir(), 'kernelport', 'Cache');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'kernelport');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'kernelport');
}

async function trim(directory: string, maxBytes: number): Promise<void> {
  const paths = (await readdir(directory)).filter((name) => OWN_FILE.test(name)).map((name) => join(directory, name));
  const found = await Promise.all(
    paths.map((path) => stat(path).then(({ size, mtimeMs }) => ({ path, size, mtimeMs }), ignore)),
  );
  const newestFirst = found.flatMap((file) => file ?? []).sort((a, b) => b.mtimeMs - a.mtimeMs);
  let total = 0;
  for (const { path, size } of newestFirst) {
    total += size;
    if (total > maxBytes) await rm(path, { force: true });
  }
}

export function openDiskCache(options: CacheOptions, log: (message: string) => void): DiskCache | undefined {
  const setting = process.env.KERNELPORT_CACHE;
  if (options.directory === undefined && setting === 'off') return undefined;
  const directory = resolve(options.directory ?? (setting || defaultDirectory()));
  // The global `crypto` loads on first use; importing `node:crypto` would slow every start.
  const pathOf = async (key: string): Promise<string> => {
    const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(key));
    return join(directory, `${Buffer.from(digest).toString('hex')}.kpc`);
  };
  return {
    async get(key) {
      const path = await pathOf(key);
      const bytes = await readFile(path).catch(() => undefined);
      if (bytes) await utimes(path, new Date(), new Date()).catch(ignore);
      return bytes;
    },

    async put(key, bytes) {
      const path = await pathOf(key);
      const partial = `${path}.${crypto.randomUUID()}`;
      try {
        await mkdir(directory, { recursive: true, mode: 0o700 });
        await writeFile(partial, bytes);
        await rename(partial, path);
        await trim(directory, options.maxBytes ?? DEFAULT_MAX_BYTES);
      } catch (error) {
        log(`The program cache in ${directory} could not be written: ${messageOf(error)}`);
        await rm(partial, { force: true }).catch(ignore);
      }
    },
  };
}
