/** Asks each backend for its devices, once and only when needed, and gives them their ids. */
import type { Device, Unavailable } from './contract/device.js';
import type { Backend, BackendListing, FoundDevice } from './contract/plugin.js';
import { messageOf } from './describe.js';
import { NotInstalledError } from './host/packages.js';
import type { Toolchain } from './toolchain.js';

/** What a registry found. */
export interface Discovery {
  readonly devices: readonly Device[];
  /** The backends and platforms that could not be used, each with a reason and a remedy. */
  readonly unavailable: readonly Unavailable[];
}

async function list(backend: Backend): Promise<BackendListing> {
  try {
    const { devices, unavailable } = await backend.discover();
    if (devices.length > 0 || unavailable.length > 0) return { devices, unavailable };
    return { devices, unavailable: [{ reason: 'It found no devices', remedy: 'Install a driver for it' }] };
  } catch (error) {
    if (error instanceof NotInstalledError) {
      // The program ran on this backend before it was bundled, and would now quietly take a slower one.
      console.warn(`Kernelport cannot use ${backend.name}: ${error.message}. ${error.remedy}`);
      return { devices: [], unavailable: [{ reason: error.message, remedy: error.remedy }] };
    }
    const remedy = `Check that the ${backend.name} plugin and its driver are properly installed`;
    return { devices: [], unavailable: [{ reason: messageOf(error), remedy }] };
  }
}

export class Discoverer {
  /** How to open each device. */
  readonly found = new WeakMap<Device, FoundDevice>();
  readonly #results = new Map<string, Promise<Discovery>>();

  constructor(private readonly toolchain: Toolchain) {}

  /** The devices of the named backends, or of all. */
  async discover(only?: readonly string[]): Promise<Discovery> {
    const names = [...new Set(this.toolchain.backends.map(({ name }) => name))].filter(
      (name) => only?.includes(name) ?? true,
    );
    const results = await Promise.all(
      names.map((name) => {
        const result = this.#results.get(name) ?? this.#discoverNamed(name);
        this.#results.set(name, result);
        return result;
      }),
    );
    return {
      devices: results.flatMap(({ devices }) => devices),
      unavailable: results.flatMap(({ unavailable }) => unavailable),
    };
  }

  /** Plugins that share a backend's name number their platforms one after another. */
  async #discoverNamed(name: string): Promise<Discovery> {
    const devices: Device[] = [];
    const unavailable: Unavailable[] = [];
    for (const backend of this.toolchain.backends.filter((candidate) => candidate.name === name)) {
      const listing = await list(backend);
      const firstPlatform = Math.max(-1, ...devices.map(({ platform }) => platform.index)) + 1;
      devices.push(...listing.devices.map((found) => this.#describe(backend, found, firstPlatform)));
      unavailable.push(...listing.unavailable.map(({ reason, remedy }) => ({ backend: name, reason, remedy })));
    }
    return { devices, unavailable };
  }

  #describe(backend: Backend, found: FoundDevice, firstPlatform: number): Device {
    const { description } = found;
    const platform = { ...description.platform, index: firstPlatform + description.platform.index };
    const nativeLanguages = backend.languages.map(({ name }) => name);
    const translated = this.toolchain.translators
      .filter(({ to }) => nativeLanguages.includes(to))
      .map(({ from }) => from.name);
    const device: Device = Object.freeze({
      id: `${backend.name}:${platform.index}:${description.index}`,
      backend: backend.name,
      ...description,
      platform,
      languages: [...new Set([...nativeLanguages, ...translated])],
      nativeLanguages,
    });
    this.found.set(device, found);
    this.toolchain.owners.set(device, backend);
    return device;
  }
}
