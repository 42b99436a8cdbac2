import { isMainThread } from 'node:worker_threads';
import { findWebGPU as findHostWebGPU, localRequester as hostRequester } from './browser.js';
import { loadDawn } from './dawn.js';
import { denoLifetime } from './deno.js';
import { LocalLifetime } from './lifetime.js';
import type { Requester, Search } from './platform.js';
import { request } from './polling.js';
import { Throttle } from './throttle.js';

export { whenCallerYields } from './polling.js';

/** How Dawn is handled where it runs in this process. */
const LOCAL = {
  request,
  throttle: (device: GPUDevice) => new Throttle(device),
  manage: (device: GPUDevice, isSoftware: boolean) => new LocalLifetime(device, isSoftware),
};

let search: Promise<Search> | undefined;

/** For a device of this thread's own WebGPU. */
export function localRequester(): Requester {
  return process.versions.deno ? hostRequester() : { pollsSlowly: false, ...LOCAL };
}

export async function findWebGPU(): Promise<Search> {
  if (globalThis.navigator?.gpu) {
    const found = await findHostWebGPU();
    if (!('gpu' in found)) return found;
    // Outside Deno, it is an instance of Dawn that the user has made.
    return process.versions.deno ? { ...found, manage: denoLifetime } : { ...found, ...LOCAL };
  }
  // In Bun, a child's channel would keep the worker from ever ending.
  if (!isMainThread && !search && !process.versions.bun) {
    try {
      return await (await import('./remote/remote-dawn.js')).findRemoteDawn();
    } catch (error) {
      const harm = 'Terminating this worker while it uses WebGPU will abort the process';
      process.emitWarning(`${harm}, because Dawn could not be started apart from it: ${(error as Error).message}`);
    }
  }
  search ??= findDawn();
  return search;
}

async function findDawn(): Promise<Search> {
  const found = await loadDawn();
  return 'gpu' in found ? { gpu: found.gpu, name: 'Dawn', pollsSlowly: false, ...LOCAL } : found;
}
