import { readFile, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openDiskCache } from './disk-cache.js';
import type { Host } from './host.js';
import { host as web } from './web.js';

export { timers } from '../timers/node.js';
export { packageRequire } from './node-packages.js';

const isRemote = (name: string): boolean => /^(https?:\/\/|data:)/i.test(name);
const inFolder = (folder: string, path: string): string => (isAbsolute(path) ? path : join(folder, path));

export const host: Host = {
  locate: (pathOrUrl) => (/^file:\/\//i.test(`${pathOrUrl}`) ? fileURLToPath(pathOrUrl) : `${pathOrUrl}`),
  beside: (from, path) => (isRemote(from) ? web.beside(from, path) : inFolder(dirname(from), path)),
  inside: (folder, path) => (isRemote(folder) ? web.inside(folder, path) : inFolder(folder, path)),
  identify: (name) => (isRemote(name) ? name : resolve(name)),

  async read(name, maxBytes) {
    if (isRemote(name)) return web.read(name, maxBytes);
    const found = await stat(name).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
    });
    // A device or a pipe may never end.
    if (!found?.isFile()) return undefined;
    if (found.size > maxBytes) throw new Error(`it is over the limit of ${maxBytes} bytes`);
    return readFile(name);
  },

  openCache: openDiskCache,
};
