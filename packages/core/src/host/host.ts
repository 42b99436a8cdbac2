/** What core needs of the platform. `#host` is `node.ts` under Node's export condition, and `web.ts` elsewhere. */

/** Compiled programs kept between processes. No method rejects: a cache that does not work is only slow. */
export interface DiskCache {
  get(key: string): Promise<Uint8Array | undefined>;
  put(key: string, bytes: Uint8Array): Promise<void>;
  /** The same two for JSON data. Damaged data counts as absent. */
  getData(key: string): Promise<unknown>;
  putData(key: string, data: unknown): Promise<void>;
}

/** Where compiled programs are kept between processes. Browsers keep none. */
export interface CacheOptions {
  /** By default `KERNELPORT_CACHE`, or else `kernelport` in the user's cache folder. */
  readonly directory?: string;
  /** Past this size, the programs that were used longest ago go. 256 MiB by default. */
  readonly maxBytes?: number;
}

export interface Host {
  /** A path or URL as the name that the other methods take. */
  locate(pathOrUrl: string | URL): string;
  /** The name of `path` in the folder of the file `from`. */
  beside(from: string, path: string): string;
  /** The name of `path` in a folder. */
  inside(folder: string, path: string): string;
  /** The same string for every name of one file. */
  identify(name: string): string;
  /** A file's bytes, or nothing if there is no such file. It rejects for a file over `maxBytes`. */
  read(name: string, maxBytes: number): Promise<Uint8Array | undefined>;
  openCache(options: CacheOptions, log: (message: string) => void): DiskCache | undefined;
}
