/** A registry's plugins, checked and sorted by what they bring. */
import type { Device, DeviceFilter } from './contract/device.js';
import type { Language } from './contract/language.js';
import type { Backend, Instrument, Plugin, Translator } from './contract/plugin.js';
import { describe } from './describe.js';
import { ArgumentError, PluginError } from './errors.js';

/** Contract 2 only adds to contract 1, so core serves both with the same code. */
const CONTRACTS = [1, 2];

function checkPlugin(plugin: Plugin): void {
  if (typeof plugin === 'function') {
    throw new PluginError(
      `Expected a plugin, and got the function that makes one. Call it: ${(plugin as () => void).name}()`,
    );
  }
  if (typeof plugin?.name !== 'string')
    throw new PluginError(`A plugin is an object with a name; got ${describe(plugin)}`);
  const { name, contract, backend, translator, instrument, selector } = plugin;
  if (!CONTRACTS.includes(contract)) {
    const remedy = contract > Math.max(...CONTRACTS) ? 'Upgrade @kernelport/core' : 'Upgrade the plugin';
    throw new PluginError(
      `Plugin ${name} was written for contract ${describe(contract)}, and this core serves contracts ${CONTRACTS.join(' and ')}. ${remedy}`,
    );
  }
  const demands = {
    'backend.name, a word': !backend || /^[\w.-]+$/.test(backend.name ?? ''),
    'backend.languages': !backend || Array.isArray(backend.languages),
    'backend.discover': !backend || typeof backend.discover === 'function',
    'translator.from and translator.translate':
      !translator || (translator.from && typeof translator.translate === 'function'),
    'instrument.apply': !instrument || typeof instrument.apply === 'function',
    'a selector that is a function': !selector || typeof selector === 'function',
  };
  const [missing] = Object.entries(demands).find(([, met]) => !met) ?? [];
  if (missing) throw new PluginError(`Plugin ${name} lacks ${missing}`);
}

export class Toolchain {
  readonly backends: readonly Backend[];
  readonly translators: readonly Translator[];
  readonly instruments: readonly Instrument[];
  readonly selector: (() => DeviceFilter) | undefined;
  /** One of each name. */
  readonly languages: readonly Language[];
  /** The backend that found each device. Two backends may share a name. */
  readonly owners = new WeakMap<Device, Backend>();
  readonly #contract1Backends: ReadonlySet<Backend | undefined>;

  constructor(plugins: readonly Plugin[]) {
    if (!Array.isArray(plugins))
      throw new ArgumentError(`A registry takes a list of plugins; got ${describe(plugins)}`);
    for (const plugin of plugins) checkPlugin(plugin);
    this.backends = plugins.flatMap((plugin) => plugin.backend ?? []);
    this.#contract1Backends = new Set(plugins.filter(({ contract }) => contract === 1).map(({ backend }) => backend));
    this.translators = plugins.flatMap((plugin) => plugin.translator ?? []);
    this.instruments = plugins.flatMap((plugin) => plugin.instrument ?? []);
    this.selector = plugins.findLast((plugin) => plugin.selector)?.selector;
    const all = [...this.backends.flatMap((backend) => backend.languages), ...this.translators.map(({ from }) => from)];
    this.languages = all.filter((language, i) => all.findIndex(({ name }) => name === language.name) === i);
  }

  /** Whether a device pads its allocations as a translator needs. Contract 1 had no way to say so, and is trusted. */
  padsFor(device: Device, { allocationPadding: needed }: Translator): boolean {
    if (needed === undefined) return true;
    const promised = device.allocationPadding;
    return promised === undefined ? this.#contract1Backends.has(this.owners.get(device)) : promised % needed === 0;
  }

  nativeLanguagesOf(device: Device): readonly Language[] {
    return this.owners.get(device)?.languages ?? [];
  }
}
