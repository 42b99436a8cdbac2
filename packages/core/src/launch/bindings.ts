import type { Binding, Bindings } from '../contract/binding.js';
import type { Launch } from '../contract/driver.js';
import type { KernelSignature, Parameter } from '../contract/signature.js';
import { PluginError } from '../errors.js';

/** Contract 1 had these kinds, and will never have more. */
function bindingInContract1(parameter: Parameter, hasRegion: boolean, size: number): Binding | undefined {
  switch (parameter.kind) {
    case 'buffer':
      return hasRegion ? { kind: 'buffer', writable: parameter.writable } : undefined;
    case 'value':
      return { kind: 'value', offset: parameter.offset, byteLength: size || parameter.size };
    case 'local':
      return { kind: 'local', byteLength: size };
    case 'image':
    case 'sampler':
      if (parameter.optional) return undefined;
      throw new PluginError(
        `A plugin of contract 1 cannot pass on the ${parameter.kind} ${parameter.name}. Upgrade it`,
      );
    default:
      return undefined;
  }
}

/** A launch's bindings. For a launch without any, as a contract 1 plugin makes or passes on, it works them out. */
export function bindingsOf(launch: Launch, { parameters }: KernelSignature): Bindings {
  return launch.bindings ?? deriveBindings(launch, parameters);
}

function deriveBindings({ regions, sizes }: Launch, parameters: readonly Parameter[]): Bindings {
  return parameters.map((parameter, i) => bindingInContract1(parameter, regions[i] !== undefined, sizes[i]));
}
