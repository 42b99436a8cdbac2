import { ArgumentError, type DeviceFilter, type Plugin } from '@kernelport/core';
import { checkOptions } from '@kernelport/core/plugin';
import { parseFilter } from './parse.js';
import { fastest } from './ranking.js';

const VARIABLE = 'KERNELPORT_DEVICE';

function select(): DeviceFilter {
  const spec = (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env?.[VARIABLE];
  if (!spec?.trim()) return fastest();
  try {
    return parseFilter(spec);
  } catch (cause) {
    throw new ArgumentError(`${VARIABLE}: ${(cause as Error).message}`, { cause });
  }
}

/** The plugin that chooses for a context with no filter: the device that `KERNELPORT_DEVICE` names, or else the best. */
export function deviceFilter(options: Readonly<Record<string, never>> = {}): Plugin {
  checkOptions(options, [], 'deviceFilter()');
  return { name: 'device-filter', contract: 2, selector: select };
}
