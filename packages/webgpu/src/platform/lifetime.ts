/**
 * Ends a device of Dawn's that runs in this process. Two dangers pull in opposite directions:
 *
 * - Dawn's `destroy` blocks until the device is idle, which with an endless kernel is never. Node calls it too, through
 *   finalizers, when the event loop runs out.
 * - An exiting process frees its libraries' static data, and a thread that is still using it crashes. Such threads
 *   compile pipelines, and on a software device they run the kernels.
 *
 * So a device is destroyed only once it is idle, and an exit waits a limited time for that.
 */
import { existsSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { timers } from '@kernelport/core/plugin';
import { Marker } from './marker.js';
import type { Lifetime } from './platform.js';
import { requestInBackground } from './polling.js';

const EXIT_WAIT_MILLISECONDS = 3000;

/** Weak, so that the device of a forgotten context can be collected. */
const undestroyed = new Set<WeakRef<LocalLifetime>>();

export class LocalLifetime implements Lifetime {
  destroyed = false;
  readonly #device: GPUDevice;
  readonly #isSoftware: boolean;
  readonly #compilations = new Set<Promise<unknown>>();
  readonly #reference = new WeakRef(this);

  constructor(device: GPUDevice, isSoftware: boolean) {
    this.#device = device;
    this.#isSoftware = isSoftware;
    if (undestroyed.size === 0) process.on('exit', onExit);
    undestroyed.add(this.#reference);
  }

  /** Whether a thread of this process may be working for the device. */
  get usesThreads(): boolean {
    return this.#isSoftware || this.#compilations.size > 0;
  }

  whileCompiling<T>(compilation: Promise<T>): Promise<T> {
    this.#compilations.add(compilation);
    return compilation.finally(() => this.#compilations.delete(compilation));
  }

  async destroy(): Promise<void> {
    const idle = requestInBackground(() => this.#device.queue.onSubmittedWorkDone());
    const compiled = [...this.#compilations].map((compilation) => requestInBackground(() => compilation));
    await Promise.allSettled([idle, ...compiled]);
    this.#destroyNow();
  }

  /** Blocks until the device is idle and destroys it, unless the deadline comes first. */
  destroyBy(deadline: number): void {
    const marker = new Marker(this.#device);
    marker.place();
    if (marker.waitUntil(deadline)) this.#destroyNow();
  }

  #destroyNow(): void {
    if (this.destroyed) return;
    this.destroyed = true;
    undestroyed.delete(this.#reference);
    if (undestroyed.size === 0) process.off('exit', onExit);
    this.#device.destroy();
  }
}

function onExit(): void {
  const deadline = timers.now() + EXIT_WAIT_MILLISECONDS;
  const remaining = (): LocalLifetime[] => [...undestroyed].flatMap((reference) => reference.deref() ?? []);
  for (const lifetime of remaining()) if (lifetime.usesThreads) lifetime.destroyBy(deadline);
  if (isMainThread && remaining().some(({ usesThreads }) => usesThreads)) skipStaticDestructors();
  // A microtask runs after all of the exit's listeners, and only if the finalizers are to come. `exit` skips them.
  Promise.resolve().then(() => {
    for (const lifetime of remaining()) lifetime.destroyBy(deadline);
    if (remaining().length > 0) process.exit();
  });
}

/** Makes `process.exit` end by replacing the process, which stops all threads at once. It needs Node 22.15. */
function skipStaticDestructors(): void {
  const { execve } = process as { execve?: (file: string, args: string[]) => never };
  if (!execve || !existsSync('/bin/sh')) return;
  Object.assign(process, { reallyExit: (status: number) => execve('/bin/sh', ['sh', '-c', `exit ${status & 0xff}`]) });
}
