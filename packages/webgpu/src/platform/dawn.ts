/** Loads Dawn, and starts it on the first driver that gives an adapter. */
import { PluginError } from '@kernelport/core';
import { packageRequire, type Unavailable } from '@kernelport/core/plugin';
import { explainNoAdapter, findVulkanDrivers, usesSwiftShader, withVulkanDriver } from './vulkan.js';

function dawnOptions(): string[] {
  // Coarse timestamps protect a browser's users from a page, and only blunt a profile here.
  const disabled = ['timestamp_quantization'];
  // SwiftShader compiles a store for each word of local memory that it zeroes. Dawn's own way is a loop.
  if (usesSwiftShader()) disabled.push('use_vulkan_zero_initialize_workgroup_memory_extension');
  return ['enable-dawn-features=vulkan_enable_f16_on_nvidia', `disable-dawn-features=${disabled}`];
}

/** What the binaries of the `webgpu` package are linked against. Check these when its version changes. */
const REQUIREMENTS: Partial<Record<NodeJS.Platform, string>> = {
  linux:
    'Dawn needs x64 or arm64, glibc 2.34 and the libstdc++ of GCC 12, as in Debian 12, Ubuntu 22.04 and later. ' +
    'It does not run on musl (Alpine)',
  darwin: 'Dawn is built for macOS 26, and cannot load before macOS 15',
  win32: 'Dawn needs x64 or arm64, and the latest Microsoft Visual C++ Redistributable',
};

/** The process dies if one of Dawn's instances is collected while a device of it lives. */
const instances: GPU[] = [];

export async function loadDawn(): Promise<{ readonly gpu: GPU } | Omit<Unavailable, 'backend'>> {
  const drivers = process.platform === 'linux' ? findVulkanDrivers() : [undefined];
  if (!Array.isArray(drivers)) return drivers;
  let create: (options: string[]) => GPU;
  try {
    ({ create } = await importDawn());
  } catch (error) {
    if (error instanceof PluginError) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    return { reason: `Dawn could not be loaded: ${message}`, remedy: remedyForLoading(code) };
  }
  for (const manifest of drivers) {
    const gpu = await withVulkanDriver(manifest, async () => {
      const instance = create(dawnOptions());
      instances.push(instance);
      return (await instance.requestAdapter()) && instance;
    });
    if (gpu) return { gpu };
  }
  if (process.platform === 'linux') return explainNoAdapter();
  return { reason: 'Dawn found no adapter', remedy: "Install or update the GPU's driver" };
}

/** A bundler's copy of Dawn's package cannot find its binary, so the installed one is tried next. */
async function importDawn(): Promise<typeof import('webgpu')> {
  try {
    return await import(/* webpackIgnore: true */ 'webgpu');
  } catch {
    return packageRequire('@kernelport/webgpu', import.meta.url)('webgpu') as typeof import('webgpu');
  }
}

function remedyForLoading(code: string | undefined): string {
  if (code === 'MODULE_NOT_FOUND') return "Install the 'webgpu' package";
  const requirement = REQUIREMENTS[process.platform] ?? 'Dawn runs only on Linux, macOS and Windows';
  return `${requirement}. Use such a system, or another backend`;
}
