/** Where the software drivers are, and the environment that points each API at them. */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
/** What the tests install or generate, and keep between runs. */
export const CACHE = join(ROOT, 'node_modules', '.cache', 'kernelport');
const OCLGRIND_LIBRARY = '/usr/lib/oclgrind/liboclgrind-rt-icd.so';
const SWIFTSHADER_ICD = '/usr/lib/chromium/vk_swiftshader_icd.json';

/** @returns {string | undefined} The browser that `CHROMIUM` names, or else the one on the path. */
export function findChromium() {
  const candidates = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  return process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
}

/** @returns {string} A vendors folder with Oclgrind as platform 0 and PoCL as platform 1. */
function writeOpenCLVendors() {
  const folder = join(CACHE, 'opencl-vendors');
  mkdirSync(folder, { recursive: true });
  for (const [name, library] of [
    ['oclgrind.icd', OCLGRIND_LIBRARY],
    ['pocl.icd', 'libpocl.so.2'],
  ]) {
    if (!existsSync(join(folder, name))) writeFileSync(join(folder, name), `${library}\n`);
  }
  return folder;
}

/** @returns {Record<string, string>} Variables that select the software drivers, unless the caller chose others. */
export function driverEnvironment() {
  const { env } = process;
  return {
    OCL_ICD_VENDORS: env.OCL_ICD_VENDORS ?? writeOpenCLVendors(),
    VK_ICD_FILENAMES: env.VK_ICD_FILENAMES ?? SWIFTSHADER_ICD,
    EGL_PLATFORM: env.EGL_PLATFORM ?? 'surfaceless',
    CHROMIUM: findChromium() ?? 'chromium',
    KERNELPORT_CACHE: env.KERNELPORT_CACHE ?? join(CACHE, 'programs'),
  };
}
