import type { LocalParameter } from '../../contract/signature.js';
import { LocalMemory } from '../local.js';
import { type PendingLaunch, Slot } from './slot.js';

/** A pointer to local memory, whose argument is its size. */
export class LocalSlot extends Slot<LocalParameter> {
  readonly initialBinding = undefined;
  #byteLength = 0;

  protected bindArgument(value: unknown, launch: PendingLaunch): void {
    if (!(value instanceof LocalMemory)) throw this.refusal('takes local(bytes)', value);
    const { byteLength } = value;
    launch.localBytes += byteLength;
    if (byteLength === this.#byteLength) return;
    this.#byteLength = byteLength;
    launch.setBinding(this.index, { kind: 'local', byteLength }, byteLength);
  }
}
