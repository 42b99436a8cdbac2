/** A registry's plugins, checked and sorted by what they bring. */
import type { Device, DeviceFilter } from './contract/device.js';
import type { Language } from './contract/language.js';
import type { Backend, Instrument, Plugin, Translator } from './contract/plugin.js';
import { describe } from './describe.js';
import { ArgumentError, PluginError } from './errors.js';

const CONTRACT = 1;

function checkPlugin(plugin: Plugin): void {
  if (typeof plugin === 'function') {
    throw new PluginError(
      `Expected a plugin, and got the function that makes one. Call it: ${(plugin as () => void).name}()`,
    );
  }
  if (typeof plugin?.name !== 'string')
    throw new PluginError(`A plugin is an object with a name; got ${describe(plugin)}`);
  const { name, contract, backend, translator, instrument, selector } = plugin;
  if (contract !== CONTRACT) {
    const remedy = contract > CONTRACT ? 'Upgrade @kernelport/core' : 'Upgrade the plugin';
    throw new PluginError(
      `Plugin ${name} was written for contract ${describe(contract)}, and this core serves contract ${CONTRACT}. ${remedy}`,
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

  constructor(plugins: readonly Plugin[]) {
    if (!Array.isArray(plugins))
      throw new ArgumentError(`A registry takes a list of plugins; got ${describe(plugins)}`);
    for (const plugin of plugins) checkPlugin(plugin);
    this.backends = plugins.flatMap((plugin) => plugin.backend ?? []);
    this.translators = plugins.flatMap((plugin) => plugin.translator ?? []);
    this.instruments = plugins.flatMap((plugin) => plugin.instrument ?? []);
    this.selector = plugins.findLast((plugin) => plugin.selector)?.selector;
    const all = [...this.backends.flatMap((backend) => backend.languages), ...this.translators.map(({ from }) => from)];
    this.languages = all.filter((language, i) => all.findIndex(({ name }) => name === language.name) === i);
  }

  nativeLanguagesOf(device: Device): readonly Language[] {
    return this.owners.get(device)?.languages ?? [];
  }
}
