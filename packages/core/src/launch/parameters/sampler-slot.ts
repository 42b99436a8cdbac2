import { checkOptions, isRecord } from '../../checks.js';
import type { SamplerBinding } from '../../contract/binding.js';
import type { Sampler } from '../../contract/image.js';
import type { SamplerParameter } from '../../contract/signature.js';
import { listOf } from '../../describe.js';
import { ArgumentError } from '../../errors.js';
import { type PendingLaunch, Slot } from './slot.js';

const KEYS = ['filter', 'address', 'normalized'];
const FILTERS = ['nearest', 'linear'];
const ADDRESSES = ['none', 'clamp', 'clamp-to-edge', 'repeat', 'mirrored-repeat'];

/** A sampler, whose argument is a plain object. */
export class SamplerSlot extends Slot<SamplerParameter> {
  readonly initialBinding = undefined;
  #binding: SamplerBinding | undefined;

  protected bindArgument(value: unknown, launch: PendingLaunch): void {
    if (!isRecord(value) || Symbol.toStringTag in value) throw this.refusal(`takes { ${listOf(KEYS)} }`, value);
    checkOptions(value, KEYS, this.subject);
    const always = this.parameter.normalized ?? false;
    const { filter = 'nearest', address = 'clamp-to-edge', normalized = always } = value as Sampler;
    const last = this.#binding;
    if (last?.filter === filter && last.address === address && last.normalized === normalized) return;
    this.#checkChoice('filter', filter, FILTERS);
    this.#checkChoice('address', address, ADDRESSES);
    this.#checkChoice('normalized', normalized, always ? [true] : [true, false]);
    if (!normalized && address.endsWith('repeat')) {
      throw new ArgumentError(`${this.subject}: the address mode ${address} needs normalized: true`);
    }
    this.#binding = { kind: 'sampler', filter, address, normalized };
    if (!this.parameter.optional) launch.setBinding(this.index, this.#binding, 0);
  }

  /** A copy, so that changing the original later changes nothing. */
  override remember(value: unknown): unknown {
    return { ...(value as Sampler) };
  }

  #checkChoice(key: string, value: unknown, choices: readonly unknown[]): void {
    if (!choices.includes(value)) throw this.refusal(`takes ${key}: ${choices.join(' | ')}`, value);
  }
}
