import { type Requester, type Search, simpleLifetime } from './platform.js';

/** Runs `action` once the caller's code yields. */
export function whenCallerYields(action: () => void): void {
  Promise.resolve().then(action);
}

/** Finds the host's own WebGPU. */
export async function findWebGPU(): Promise<Search> {
  const gpu: GPU | undefined = globalThis.navigator?.gpu;
  if (!gpu) {
    return {
      reason: 'There is no navigator.gpu here',
      remedy: 'Use a browser that has WebGPU, and serve the page over HTTPS or from localhost',
    };
  }
  if (!(await gpu.requestAdapter())) {
    return {
      reason: 'navigator.gpu offers no adapter',
      remedy: "Turn on hardware acceleration and WebGPU in the browser's settings, or update the graphics driver",
    };
  }
  return { gpu, name: 'navigator.gpu', ...localRequester(), manage: simpleLifetime };
}

/** For a device of this thread's own WebGPU. */
export function localRequester(): Requester {
  return { pollsSlowly: /\b(Firefox|Deno)\//.test(navigator.userAgent), request: (call) => call() };
}
