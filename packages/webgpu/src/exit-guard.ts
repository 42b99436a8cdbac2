/**
 * A process that exits frees its native libraries' static data, and any thread still inside one of them then crashes.
 * Such threads compile pipelines, and on a software device they run the kernels. Destroying the device waits for both.
 */
import { watchForExit } from '#platform';
import type { ExitListener } from './platform/platform.js';

export class ExitGuard implements ExitListener {
  /** Whether the device has been destroyed on purpose. */
  destroyed = false;
  readonly #device: GPUDevice;
  readonly #isSoftware: boolean;
  readonly #stopWatching = watchForExit(this);
  #compilations = 0;

  constructor(device: GPUDevice, isSoftware: boolean) {
    this.#device = device;
    this.#isSoftware = isSoftware;
  }

  async whileCompiling<T>(compilation: Promise<T>): Promise<T> {
    this.#compilations++;
    try {
      return await compilation;
    } finally {
      this.#compilations--;
    }
  }

  /** A card that only runs kernels is left alone, so that an endless one cannot hold up the exit. */
  onExit(): void {
    if (this.#isSoftware || this.#compilations > 0) this.destroy();
  }

  /** Blocks until the device is idle. */
  destroy(): void {
    this.destroyed = true;
    this.#stopWatching();
    this.#device.destroy();
  }
}
