import { timers } from '@kernelport/core/plugin';
import { BufferUsage, MAP_MODE_READ, WORD } from '../constants.js';
import { ignore } from '../ignore.js';
import { pollNow, requestInBackground } from './polling.js';

const NAP_MILLISECONDS = 0.2;

const sleeper = new Int32Array(new SharedArrayBuffer(WORD));

/**
 * A place in the queue of a device of Dawn's that synchronous code can wait for. No promise settles while such code
 * runs, but a buffer's `mapState` shows when the work before its last use has ended.
 */
export class Marker {
  readonly #device: GPUDevice;
  readonly #buffer: GPUBuffer;

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#buffer = device.createBuffer({ size: WORD, usage: BufferUsage.MAP_READ | BufferUsage.COPY_DST });
  }

  /** Puts it behind all that has been submitted. It must be new, or have been reached. */
  place(): void {
    const buffer = this.#buffer;
    if (buffer.mapState === 'mapped') buffer.unmap();
    const encoder = this.#device.createCommandEncoder();
    encoder.clearBuffer(buffer);
    this.#device.queue.submit([encoder.finish()]);
    requestInBackground(() => buffer.mapAsync(MAP_MODE_READ)).catch(ignore);
  }

  /** Blocks until the device has reached it or the deadline has come, and tells whether it was reached. */
  waitUntil(deadline: number): boolean {
    while (this.#buffer.mapState === 'pending' && pollNow() && this.#buffer.mapState === 'pending') {
      if (timers.now() > deadline) return false;
      Atomics.wait(sleeper, 0, 0, NAP_MILLISECONDS);
    }
    return true;
  }
}
