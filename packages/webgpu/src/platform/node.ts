/** Finds WebGPU in Node: Dawn on the system's drivers, or else on the SwiftShader that comes with a browser. */
import { existsSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { findWebGPU as findHostWebGPU } from './browser.js';
import type { ExitListener, Search } from './platform.js';

const DAWN_OPTIONS = [
  'enable-dawn-features=vulkan_enable_f16_on_nvidia',
  // Coarse timestamps protect a browser's users from a page, and only blunt a profile here.
  'disable-dawn-features=timestamp_quantization',
];
const DRIVER_VARIABLES = ['VK_ICD_FILENAMES', 'VK_DRIVER_FILES', 'VK_ADD_DRIVER_FILES'];
const GPU_DEVICE_FILES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg', '/dev/mali0', '/dev/nvmap'];
const BROWSER_FOLDERS = [
  '/usr/lib/chromium',
  '/usr/lib/chromium-browser',
  '/usr/lib64/chromium-browser',
  '/opt/google/chrome',
  '/opt/microsoft/msedge',
];

/** Never let go: the process dies if Dawn's instance is collected while one of its devices lives. */
const instances: GPU[] = [];
const exitListeners = new Set<WeakRef<ExitListener>>();
let search: Promise<Search> | undefined;

/** A tick that a microtask asks for follows all microtasks, so an `await` of something settled does not end a batch. */
export function whenCallerYields(action: () => void): void {
  queueMicrotask(() => process.nextTick(action));
}

/** Tells `listener` of the exit, unless it has been collected or the result has been called by then. */
export function watchForExit(listener: ExitListener): () => void {
  const reference = new WeakRef(listener);
  if (exitListeners.size === 0) process.on('exit', announceExit);
  exitListeners.add(reference);
  return () => {
    exitListeners.delete(reference);
    if (exitListeners.size === 0) process.off('exit', announceExit);
  };
}

function announceExit(): void {
  for (const reference of exitListeners) reference.deref()?.onExit();
}

export function findWebGPU(): Promise<Search> {
  if (globalThis.navigator?.gpu) return findHostWebGPU();
  search ??= findDawn();
  return search;
}

async function findDawn(): Promise<Search> {
  let create: (options: string[]) => GPU;
  try {
    ({ create } = await import('webgpu'));
  } catch (error) {
    return {
      reason: `Dawn could not be loaded: ${(error as Error).message}`,
      remedy: "Reinstall the 'webgpu' package. It runs on Linux with glibc, macOS and Windows, on x64 and arm64",
    };
  }
  for (const manifest of driversToTry()) {
    const gpu = await withVulkanDriver(manifest, async () => {
      const instance = create(DAWN_OPTIONS);
      instances.push(instance);
      return (await instance.requestAdapter()) && instance;
    });
    if (gpu) return { gpu, name: 'Dawn' };
  }
  const variable = chosenDriverVariable();
  if (variable) {
    return {
      reason: `Dawn found no adapter with ${variable}=${process.env[variable]}`,
      remedy: `Unset ${variable}, or point it at a driver for Vulkan 1.1 or later`,
    };
  }
  return {
    reason: 'Dawn found no adapter',
    remedy:
      "Install the GPU's driver, with its Vulkan part on Linux. Without a GPU, install Chromium and point " +
      'VK_ICD_FILENAMES at its vk_swiftshader_icd.json',
  };
}

function chosenDriverVariable(): string | undefined {
  return DRIVER_VARIABLES.find((name) => process.env[name]);
}

/** Manifests of Vulkan drivers, where `undefined` stands for whatever the system has. */
function driversToTry(): (string | undefined)[] {
  // A worker's environment is a copy, which the Vulkan loader does not see.
  if (chosenDriverVariable() || !isMainThread) return [undefined];
  const swiftShader = BROWSER_FOLDERS.map((folder) => `${folder}/vk_swiftshader_icd.json`).find(existsSync);
  if (!swiftShader) return [undefined];
  // With no GPU the system's drivers come last, because Dawn and Mesa complain on stderr as they are turned down.
  return GPU_DEVICE_FILES.some(existsSync) ? [undefined, swiftShader] : [swiftShader, undefined];
}

/** Sets the Vulkan loader's variables while `action` runs, so that child processes do not inherit them. */
async function withVulkanDriver<T>(manifest: string | undefined, action: () => Promise<T>): Promise<T> {
  const { env } = process;
  const added = {
    ...(manifest && { VK_ICD_FILENAMES: manifest }),
    // Mesa's layer that orders GPUs by display prints errors where there is no desktop session.
    ...(!env.XDG_RUNTIME_DIR && !env.NODEVICE_SELECT && { NODEVICE_SELECT: '1' }),
  };
  Object.assign(env, added);
  try {
    return await action();
  } finally {
    for (const name of Object.keys(added)) delete env[name];
  }
}
