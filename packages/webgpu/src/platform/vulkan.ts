/**
 * Chooses the Vulkan drivers that Dawn tries on Linux. Dawn prints a raw warning to stderr when it finds no loader or
 * no driver, so those cases are told here without asking it.
 */
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import type { Unavailable } from '@kernelport/core/plugin';

type Obstacle = Omit<Unavailable, 'backend'>;

const LOADER = 'libvulkan.so.1';
const DRIVER_VARIABLES = ['VK_ICD_FILENAMES', 'VK_DRIVER_FILES', 'VK_ADD_DRIVER_FILES'];
const GPU_DEVICE_FILES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg', '/dev/mali0', '/dev/nvmap'];
const BROWSER_FOLDERS = [
  '/usr/lib/chromium',
  '/usr/lib/chromium-browser',
  '/usr/lib64/chromium-browser',
  '/opt/google/chrome',
  '/opt/microsoft/msedge',
];
/** Where distributions' loaders look for `vulkan/icd.d`, NixOS's and Flatpak's included. */
const SYSTEM_FOLDERS = [
  '/etc',
  '/etc/xdg',
  '/usr/local/etc',
  '/usr/local/share',
  '/usr/share',
  '/run/opengl-driver/share',
  '/usr/lib/x86_64-linux-gnu/GL',
  '/usr/lib/aarch64-linux-gnu/GL',
];

/** The manifests to try in turn, where `undefined` leaves the choice to the loader; or why there is nothing to try. */
export function findVulkanDrivers(): (string | undefined)[] | Obstacle {
  if (!hasLoader()) {
    return {
      reason: `The Vulkan loader, ${LOADER}, is not installed`,
      remedy: "Install it (libvulkan1 or vulkan-loader) and the GPU's Vulkan driver. Without a GPU, install Chromium",
    };
  }
  // A worker's environment is a copy: it can neither tell nor change what the loader will see.
  if (!isMainThread) return [undefined];
  const chosen = chosenDrivers();
  const swiftShader = chosen ? undefined : findSwiftShader();
  const system = chosen?.some(mayExist) || (!isChoiceExclusive() && hasSystemDriver()) ? [undefined] : [];
  if (!swiftShader) return system.length > 0 ? system : explainNoAdapter();
  // With no GPU the system's drivers come last, because Dawn and Mesa complain on stderr as they are turned down.
  return GPU_DEVICE_FILES.some(existsSync) ? [...system, swiftShader] : [swiftShader, ...system];
}

export function explainNoAdapter(): Obstacle {
  const variable = DRIVER_VARIABLES.find((name) => process.env[name]);
  if (variable) {
    return {
      reason: `There is no usable Vulkan driver with ${variable}=${process.env[variable]}`,
      remedy: `Unset ${variable}, or point it at a driver for Vulkan 1.1 or later`,
    };
  }
  const swiftShader = findSwiftShader();
  const withoutGPU = swiftShader
    ? `start the process with VK_ICD_FILENAMES=${swiftShader}`
    : 'install Chromium, whose SwiftShader is then used';
  return {
    reason: 'There is no usable Vulkan driver',
    remedy: `Install the GPU's Vulkan driver, or name its manifest in VK_ICD_FILENAMES. Without a GPU, ${withoutGPU}`,
  };
}

/** Whether the environment, as it is now, sends the loader to SwiftShader. */
export function usesSwiftShader(): boolean {
  return chosenDrivers()?.some((manifest) => /swiftshader/i.test(manifest)) ?? false;
}

/** Sets the Vulkan loader's variables only while `action` runs, so that child processes do not inherit them. */
export async function withVulkanDriver<T>(manifest: string | undefined, action: () => Promise<T>): Promise<T> {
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

function hasLoader(): boolean {
  try {
    // This fails for any library that is no Node addon, but the error tells whether the system found it.
    process.dlopen({ exports: {} }, LOADER);
  } catch (error) {
    const isMissing = (error as Error).message.includes(`${LOADER}: cannot open shared object`);
    return !isMissing || existsSync(join(dirname(process.execPath), LOADER));
  }
  return true;
}

function findSwiftShader(): string | undefined {
  return BROWSER_FOLDERS.map((folder) => `${folder}/vk_swiftshader_icd.json`).find(existsSync);
}

/** The manifests that the user has named, if any. */
function chosenDrivers(): string[] | undefined {
  const manifests = pathsIn(...DRIVER_VARIABLES);
  return manifests.length > 0 ? manifests : undefined;
}

function isChoiceExclusive(): boolean {
  return pathsIn('VK_ICD_FILENAMES', 'VK_DRIVER_FILES').length > 0;
}

/** The loader searches its own folders for a bare file name. */
function mayExist(manifest: string): boolean {
  return !manifest.includes('/') || existsSync(manifest);
}

function hasSystemDriver(): boolean {
  const folders = [
    ...SYSTEM_FOLDERS,
    ...pathsIn('XDG_CONFIG_HOME', 'XDG_CONFIG_DIRS', 'XDG_DATA_HOME', 'XDG_DATA_DIRS'),
    ...pathsIn('HOME').flatMap((home) => [`${home}/.config`, `${home}/.local/share`]),
    // A loader from another prefix, such as conda's, looks in that prefix.
    ...pathsIn('LD_LIBRARY_PATH').flatMap((lib) => [`${lib}/../etc`, `${lib}/../share`]),
    ...pathsIn('CONDA_PREFIX').flatMap((prefix) => [`${prefix}/etc`, `${prefix}/share`]),
  ];
  return folders.some((folder) => {
    try {
      return readdirSync(`${folder}/vulkan/icd.d`).some((name) => name.endsWith('.json'));
    } catch {
      return false;
    }
  });
}

function pathsIn(...variables: string[]): string[] {
  return variables.flatMap((name) => process.env[name]?.split(':') ?? []).filter(Boolean);
}
