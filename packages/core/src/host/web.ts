import type { Host } from './host.js';
import { NotInstalledError, type PackageRequire } from './packages.js';

export { timers } from '../timers/web.js';

export function packageRequire(name: string, _moduleUrl: string | undefined): PackageRequire {
  throw new NotInstalledError(name);
}

const resolve = (path: string | URL, base = globalThis.location?.href): string => new URL(path, base).href;

export const host: Host = {
  locate: (pathOrUrl) => resolve(pathOrUrl),
  beside: (from, path) => resolve(path, resolve(from)),
  inside: (folder, path) => resolve(path, resolve(folder.endsWith('/') ? folder : `${folder}/`)),
  identify: (name) => name,

  async read(name, maxBytes) {
    // Revalidated each time, so that an edited header is seen.
    const response = await fetch(name, { cache: 'no-cache' });
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (bytes.length > maxBytes) throw new Error(`it is over the limit of ${maxBytes} bytes`);
    return bytes;
  },

  openCache: () => undefined,
};
