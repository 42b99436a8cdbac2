import type { LocalBinding } from '../../contract/binding.js';
import type { LocalParameter } from '../../contract/signature.js';
import { LocalMemory } from '../local.js';
import { type PendingLaunch, Slot } from './slot.js';

/** A pointer to local memory, whose argument is its size. */
export class LocalSlot extends Slot<LocalParameter> {
  #binding: LocalBinding | undefined;

  protected bindArgument(value: unknown, launch: PendingLaunch): void {
    if (!(value instanceof LocalMemory)) throw this.refusal('takes local(bytes)', value);
    const { byteLength } = value;
    if (this.#binding?.byteLength !== byteLength) this.#binding = { kind: 'local', byteLength };
    launch.localBytes += byteLength;
    launch.setBinding(this.index, this.#binding, byteLength);
  }
}
