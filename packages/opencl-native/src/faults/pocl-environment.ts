/**
 * The remedies that PoCL takes through environment variables. Only the main thread can apply them: a worker's
 * environment is a copy, which native code does not see.
 */
import { accessSync, constants, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isMainThread } from 'node:worker_threads';

let temporary: string | undefined;

/** Whether the folder can be written, or made and then written. */
function isUsable(folder: string): boolean {
  let existing = folder;
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
  try {
    accessSync(existing, constants.W_OK);
    return statSync(existing).isDirectory();
  } catch {
    return false;
  }
}

function needsFolder(): boolean {
  const { POCL_CACHE_DIR, XDG_CACHE_HOME, HOME } = process.env;
  // With no HOME, PoCL turns to /tmp by itself.
  if (POCL_CACHE_DIR !== undefined || !isMainThread || process.platform === 'win32') return false;
  const caches = XDG_CACHE_HOME || (HOME && join(HOME, '.cache'));
  return !!caches && !isUsable(join(caches, 'pocl', 'kcache')) && isUsable(tmpdir());
}

function makeTemporary(): string {
  const folder = mkdtempSync(join(tmpdir(), 'kernelport-pocl-'));
  process.once('exit', () => {
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // A build that is still running may be writing there. That must not change the exit status.
    }
  });
  return folder;
}

/**
 * The remedy for `no-cache-folder`. PoCL reads the variable once, while its devices are first listed, so it is unset
 * again before child processes inherit it.
 */
export async function withPoclCache<T>(listDevices: () => Promise<T>): Promise<T> {
  if (!needsFolder()) return listDevices();
  temporary ??= makeTemporary();
  process.env.POCL_CACHE_DIR = temporary;
  try {
    return await listDevices();
  } finally {
    delete process.env.POCL_CACHE_DIR;
  }
}

/** The remedy for `loads-past-barriers`, needed before the first launch. It tells whether the variable is set. */
export function stopRepeatedLoads(): boolean {
  if (isMainThread) process.env.POCL_PREGION_VALUE_REMAT ??= '0';
  return process.env.POCL_PREGION_VALUE_REMAT !== undefined;
}
