import { clc } from '@kernelport/clc';

/**
 * clc, treating a software adapter as it would a GPU: it checks the instructions, and applies a GPU's remedies.
 * `wrap` can watch or replace the function that runs the check.
 */
export function clcAsOnGpu(wrap = (runOnce) => runOnce) {
  const plugin = clc();
  const disguises = new WeakMap();
  const translate = (source, { device, runOnce, debug }) => {
    if (!disguises.has(device)) disguises.set(device, { ...device, type: 'gpu', fallback: false });
    return plugin.translator.translate(source, { debug, device: disguises.get(device), runOnce: wrap(runOnce) });
  };
  return { ...plugin, translator: { ...plugin.translator, translate } };
}
