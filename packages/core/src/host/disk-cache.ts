/** A folder of compiled programs, a file each. Files appear by renaming, so processes can share it without locks. */
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { ignore } from '../checks.js';
import { messageOf } from '../describe.js';
import type { CacheOptions, DiskCache } from './host.js';

const DEFAULT_MAX_BYTES = 256 * 2 ** 20;
/** Each file counts as at least this share of the limit, so that small ones do not pile up. */
const LEAST_SHARE = 1 / 8192;
/** How often the folder is trimmed, on average, while as much as the limit is written to it. */
const TRIMS_PER_FILLING = 64;
const DIGEST_BYTES = 32;
/** Only files of this form are ever removed: the user may have chosen a folder that holds others. */
const OWN_FILE = /^[0-9a-f]{64}\.kpc(\.[0-9a-f-]{36})?$/;

function defaultDirectory(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (process.platform === 'win32') return join(LOCALAPPDATA || homedir(), 'kernelport', 'Cache');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'kernelport');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'kernelport');
}

/** The global `crypto` loads on first use; importing `node:crypto` would slow every start. */
async function digestOf(bytes: Uint8Array): Promise<Buffer> {
  return Buffer.from(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>));
}

function weightOf(fileBytes: number, maxBytes: number): number {
  return Math.max(fileBytes, maxBytes * LEAST_SHARE);
}

async function trim(directory: string, maxBytes: number): Promise<void> {
  const paths = (await readdir(directory)).filter((name) => OWN_FILE.test(name)).map((name) => join(directory, name));
  const found = await Promise.all(
    paths.map((path) => stat(path).then(({ size, mtimeMs }) => ({ path, size, mtimeMs }), ignore)),
  );
  const newestFirst = found.flatMap((file) => file ?? []).sort((a, b) => b.mtimeMs - a.mtimeMs);
  let total = 0;
  for (const { path, size } of newestFirst) {
    total += weightOf(size, maxBytes);
    if (total > maxBytes) await rm(path, { force: true });
  }
}

export function openDiskCache(options: CacheOptions, log: (message: string) => void): DiskCache | undefined {
  const setting = process.env.KERNELPORT_CACHE;
  if (options.directory === undefined && setting === 'off') return undefined;
  const directory = resolve(options.directory ?? (setting || defaultDirectory()));
  const { maxBytes = DEFAULT_MAX_BYTES } = options;
  const pathOf = async (key: string): Promise<string> =>
    join(directory, `${(await digestOf(Buffer.from(key))).toString('hex')}.kpc`);

  async function get(key: string): Promise<Buffer | undefined> {
    const path = await pathOf(key);
    const bytes = await readFile(path).catch(() => undefined);
    if (bytes) await utimes(path, new Date(), new Date()).catch(ignore);
    return bytes;
  }

  async function put(key: string, bytes: Uint8Array): Promise<void> {
    const path = await pathOf(key);
    const partial = `${path}.${crypto.randomUUID()}`;
    try {
      await mkdir(directory, { recursive: true, mode: 0o700 });
      await writeFile(partial, bytes);
      await rename(partial, path);
      // Processes share no count of what they have written, so chance decides who looks through the folder.
      if (Math.random() * maxBytes <= TRIMS_PER_FILLING * weightOf(bytes.length, maxBytes))
        await trim(directory, maxBytes);
    } catch (error) {
      log(`The program cache in ${directory} could not be written: ${messageOf(error)}`);
      await rm(partial, { force: true }).catch(ignore);
    }
  }

  async function getData(key: string): Promise<unknown> {
    const bytes = await get(key);
    if (!bytes) return undefined;
    const json = bytes.subarray(DIGEST_BYTES);
    return (await digestOf(json)).equals(bytes.subarray(0, DIGEST_BYTES)) ? JSON.parse(json.toString()) : undefined;
  }

  async function putData(key: string, data: unknown): Promise<void> {
    const json = Buffer.from(JSON.stringify(data));
    await put(key, Buffer.concat([await digestOf(json), json]));
  }

  return { get, put, getData, putData };
}
