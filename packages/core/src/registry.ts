import { host } from '#host';
import type { Analysis, AnalyzeOptions } from './build/analyze.js';
import { ProgramCache } from './build/cache.js';
import { checkCount, checkOptions } from './checks.js';
import { ComputeContext } from './context.js';
import type { Device, DeviceFilter } from './contract/device.js';
import type { Language } from './contract/language.js';
import type { FoundDevice, Plugin } from './contract/plugin.js';
import { describe, messageOf } from './describe.js';
import { Discoverer, type Discovery } from './discovery.js';
import { ArgumentError, ComputeError, DriverError } from './errors.js';
import type { CacheOptions } from './host/host.js';
import { Log } from './log.js';
import { OpenDevice } from './runtime/open-device.js';
import { firstGpuOrDevice, nameOf, noDevice, select } from './selection.js';
import { Toolchain } from './toolchain.js';

/** Options of `createContext`. */
export interface ContextOptions {
  /** The devices to open. By default the selector plugin chooses; without one, the first GPU or else the first device. */
  readonly filter?: DeviceFilter;
  /** Whether programs are built for debugging, unless their build says otherwise. */
  readonly debug?: boolean;
  /** Whether commands are timed, for `event.times` and `exportTrace`. */
  readonly profiling?: boolean;
  /** `false` turns the program cache off, in memory and on disk. */
  readonly cache?: boolean | CacheOptions;
}

const CONTEXT_OPTIONS = ['filter', 'debug', 'profiling', 'cache'];
const CACHE_OPTIONS = ['directory', 'maxBytes'];

function checkCache(cache: boolean | CacheOptions): CacheOptions | undefined {
  if (typeof cache === 'boolean') return cache ? {} : undefined;
  checkOptions(cache, CACHE_OPTIONS, 'cache');
  const { directory, maxBytes } = cache;
  if (directory !== undefined && (typeof directory !== 'string' || directory === '')) {
    throw new ArgumentError(`cache.directory must be a path; got ${describe(directory)}`);
  }
  if (maxBytes !== undefined) checkCount(maxBytes, 'cache.maxBytes');
  return cache;
}

/** A set of plugins, and the way to their devices. Nothing is loaded until it is needed. */
export class PluginRegistry {
  readonly plugins: readonly Plugin[];
  readonly #toolchain: Toolchain;
  readonly #discoverer: Discoverer;

  constructor(plugins: readonly Plugin[]) {
    this.#toolchain = new Toolchain(plugins);
    this.#discoverer = new Discoverer(this.#toolchain);
    this.plugins = Object.freeze([...plugins]);
  }

  /** The kernel languages that its plugins bring. */
  get languages(): readonly Language[] {
    return this.#toolchain.languages;
  }

  /** Every device that its backends reach, and why any backend is missing. */
  discover(): Promise<Discovery> {
    return this.#discoverer.discover();
  }

  /** Reads a kernel file's signatures, or translates it, with no device and so with no driver loaded. */
  async analyze(pathOrUrl: string | URL, options: AnalyzeOptions = {}): Promise<Analysis> {
    const { analyze } = await import('./build/analyze.js');
    return analyze(this.#toolchain, pathOrUrl, options);
  }

  /** Opens every device that the filter returns, in its order. */
  async createContext(options: ContextOptions = {}): Promise<ComputeContext> {
    checkOptions(options, CONTEXT_OPTIONS, 'createContext');
    const {
      filter = this.#toolchain.selector?.() ?? firstGpuOrDevice,
      debug = false,
      profiling = false,
      cache = true,
    } = options;
    if (typeof filter !== 'function') {
      const hint = typeof filter === 'string' ? '. parseFilter makes one from text' : '';
      throw new ArgumentError(`filter must be a device filter; got ${describe(filter)}${hint}`);
    }
    const cacheOptions = checkCache(cache);
    const discovery = await this.#discoverer.discover(filter.backends);
    const devices = select(filter, discovery.devices);
    if (devices.length === 0) throw noDevice(filter, await this.discover());

    const log = new Log();
    for (const { id, name, type } of discovery.devices) log.add(`Found ${name} (${id}, ${type})`);
    for (const { backend, reason } of discovery.unavailable) log.add(`${backend} is unavailable: ${reason}`);
    log.add(`Chose ${devices.map(({ id }) => id).join(', ')} by ${nameOf(filter)}`);
    const openDevices = await this.#open(devices, Boolean(profiling), log);
    const disk = cacheOptions && host.openCache(cacheOptions, log.add);
    const caches = openDevices.map((openDevice) => new ProgramCache(openDevice, cacheOptions !== undefined, disk));
    return new ComputeContext({
      toolchain: this.#toolchain,
      caches,
      filter,
      debug: Boolean(debug),
      profiling: Boolean(profiling),
      log,
    });
  }

  /** Opens all of the devices or none. */
  async #open(devices: readonly Device[], profiling: boolean, log: Log): Promise<OpenDevice[]> {
    const results = await Promise.allSettled(
      devices.map(async (device, index) => {
        const found = this.#discoverer.found.get(device) as FoundDevice;
        return new OpenDevice(device, await found.open({ profiling, log: log.add }), index, log.add);
      }),
    );
    const openDevices = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
    const failed = results.findIndex(({ status }) => status === 'rejected');
    if (failed < 0) return openDevices;
    await Promise.all(openDevices.map((openDevice) => openDevice.close()));
    const { reason: cause } = results[failed] as PromiseRejectedResult;
    throw cause instanceof ComputeError
      ? cause
      : new DriverError(`Cannot open ${devices[failed].id}: ${messageOf(cause)}`, { cause });
  }
}
