import { timers } from '@kernelport/core/plugin';
import { Marker } from './marker.js';

const DISPATCHES_PER_MARKER = 4096;
const PAUSE_MILLISECONDS_PER_DISPATCH = 0.2;

/**
 * Keeps memory flat when launches come faster than the device runs them, since Dawn queues without limit. A caller that
 * is far ahead pauses for a limited time; it never waits for the device itself, which may not answer.
 */
export class Throttle {
  readonly #device: GPUDevice;
  /** The older one first. Waiting for that one leaves the device with work to do. */
  readonly #markers: Marker[] = [];
  #sinceMarker = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  submitted(dispatches: number): void {
    this.#sinceMarker += dispatches;
    if (this.#sinceMarker < DISPATCHES_PER_MARKER) return;
    const markers = this.#markers;
    if (markers.length < 2) markers.unshift(new Marker(this.#device));
    if (!markers[0].waitUntil(timers.now() + dispatches * PAUSE_MILLISECONDS_PER_DISPATCH)) return;
    markers[0].place();
    markers.reverse();
    this.#sinceMarker = 0;
  }
}
