/** Conformance targets over the first-party plugins. Plain JavaScript, since child processes load it too. */
import { parseFilter } from '@kernelport/device-filter';

/** A target loads only its own backend, as a user's program would. */
const BACKENDS = {
  opencl: async () => (await import('@kernelport/opencl-native')).opencl(),
  webgpu: async () => (await import('@kernelport/webgpu')).webgpu(),
  gles: async () => (await import('@kernelport/gles')).gles(),
  wasm: async (options) => (await import('@kernelport/wasm')).wasm(options),
};

/** A million launches take minutes on a software driver. bin/conformance.mjs runs them all. */
export const QUICK = { launches: 20_000 };

/**
 * @param {{ device: string, language?: string, wasm?: object, launches?: number, knownFailures?: object }} recipe
 * @returns {Promise<import('@kernelport/conformance').Target>}
 */
export async function makeTarget(recipe) {
  const { device, wasm, ...options } = recipe;
  const filter = parseFilter(device);
  const backends = filter.backends ?? Object.keys(BACKENDS);
  const plugins = await Promise.all(backends.map((backend) => BACKENDS[backend](wasm)));
  if (recipe.language === 'opencl-c') plugins.push((await import('@kernelport/clc')).clc());
  const module = `
    import { makeTarget } from ${JSON.stringify(import.meta.url)};
    export default await makeTarget(${JSON.stringify(recipe)});`;
  return {
    ...options,
    plugins,
    filter,
    module: `data:text/javascript,${encodeURIComponent(module)}`,
    loseDevice: backends.join() === 'webgpu' ? (context) => context.getHandle().destroy() : undefined,
  };
}
