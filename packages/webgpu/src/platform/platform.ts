/** What differs between Node and browsers. `#platform` is `node.ts` under Node's export condition, else `browser.ts`. */
import type { Unavailable } from '@kernelport/core/plugin';

/** How to await answers from a WebGPU implementation. */
export interface Requester {
  /** Whether it looks for finished work only now and then, as wgpu does: every 100 ms in Firefox, 10 ms in Deno. */
  readonly pollsSlowly: boolean;
  /** Every WebGPU call that gives a promise is made through this, which sees to it that the promise can settle. */
  request<T>(call: () => Promise<T>): Promise<T>;
  /** Present where a thread can block. The result is told of each submission, and pauses a caller that is far ahead. */
  throttle?(device: GPUDevice): { submitted(dispatches: number): void };
}

/** A WebGPU implementation that has at least one adapter. */
export interface Implementation extends Requester {
  readonly gpu: GPU;
  readonly name: string;
  /** Present where each device must come from a `GPU` object of its own. */
  gpuForDevice?(): Promise<GPU>;
  manage(device: GPUDevice, isSoftware: boolean): Lifetime;
}

/** An implementation, or why there is none. */
export type Search = Implementation | Omit<Unavailable, 'backend'>;

/** Ends a device without blocking the thread or crashing the process. */
export interface Lifetime {
  /** Whether the device has been destroyed on purpose, so that its loss is no news. */
  readonly destroyed: boolean;
  /** Notes that a thread of the driver is compiling until the promise settles. */
  whileCompiling<T>(compilation: Promise<T>): Promise<T>;
  /** Destroys the device as soon as that would not block. With an endless kernel, it may never settle. */
  destroy(): Promise<void>;
  /** Present where the device is lent. `destroy` then leaves it alone, and destroys what was given here instead. */
  own?(made: GPUBuffer | GPUTexture): void;
}

/** The lifetime of a device whose `destroy` never blocks: that of a browser, of Deno or of a child process. */
export function simpleLifetime(device: GPUDevice): Lifetime {
  return { destroyed: false, whileCompiling: (compilation) => compilation, destroy: async () => device.destroy() };
}
