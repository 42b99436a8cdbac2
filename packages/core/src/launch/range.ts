/** Checks the sizes of a launch against its kernel and device. */
import { checkCount } from '../checks.js';
import type { Size3 } from '../contract/device.js';
import { describe } from '../describe.js';
import { ArgumentError, LimitError } from '../errors.js';
import { alignUp } from '../layout/rules.js';
import type { Executable } from './executable.js';

/** A count of work-items: one number, or one for each of up to three dimensions. */
export type Size = number | readonly number[];

type Triple = [number, number, number];

/** Reads a size into `target` and gives its number of dimensions. */
function readSize(size: unknown, target: Triple, name: string, min: number, rest: number): number {
  if (!Array.isArray(size)) {
    target[0] = checkCount(size, name, min);
    target[1] = rest;
    target[2] = rest;
    return 1;
  }
  if (size.length < 1 || size.length > 3)
    throw new ArgumentError(`${name} must have 1, 2 or 3 sizes; got ${describe(size)}`);
  for (let i = 0; i < 3; i++) target[i] = i < size.length ? checkCount(size[i], name, min) : rest;
  return size.length;
}

/** The range of a launch. One is reused for every launch of a kernel. */
export class Range {
  dimensions = 1;
  readonly global: Triple = [1, 1, 1];
  local: Size3 | undefined;
  offset: Size3 | undefined;
  readonly #local: Triple = [1, 1, 1];
  readonly #offset: Triple = [0, 0, 0];
  readonly #fixed: Size3 | undefined;
  readonly #maxItems: number;

  constructor(private readonly executable: Executable) {
    const { signature, workGroupInfo, driverKernel, origin } = executable;
    this.#fixed = signature.groupSize ?? workGroupInfo.requiredSize;
    this.#maxItems = driverKernel?.triesLargerGroups
      ? origin.openDevice.device.limits.maxGroupItems
      : workGroupInfo.maxItems;
  }

  get isEmpty(): boolean {
    return this.global[0] === 0 || this.global[1] === 0 || this.global[2] === 0;
  }

  set(global: unknown, local: unknown, offset: unknown): void {
    this.dimensions = readSize(global, this.global, 'global', 0, 1);
    this.local = this.#fixed;
    this.offset = undefined;
    if (local !== undefined) this.#setLocal(local);
    if (this.local !== undefined) this.#fitGroups(this.local);
    if (offset !== undefined) this.#setOffset(offset);
  }

  #error(message: string): ArgumentError {
    return new ArgumentError(`Kernel ${this.executable.signature.name}: ${message}`);
  }

  #setLocal(size: unknown): void {
    const local = this.#local;
    const fixed = this.#fixed;
    readSize(size, local, 'local', 1, 1);
    if (fixed && (local[0] !== fixed[0] || local[1] !== fixed[1] || local[2] !== fixed[2])) {
      throw this.#error(`its source fixes the group size at [${fixed}], but local is [${local}]`);
    }
    this.local = local;
  }

  #fitGroups(local: Size3): void {
    const { global } = this;
    const { origin, signature } = this.executable;
    const { maxGroupSize } = origin.openDevice.device.limits;
    const tooLong = local[0] > maxGroupSize[0] || local[1] > maxGroupSize[1] || local[2] > maxGroupSize[2];
    if (tooLong || local[0] * local[1] * local[2] > this.#maxItems) {
      throw new LimitError(
        `Kernel ${signature.name}: a group of [${local}] is over the limit on ${origin.openDevice.label}, which is ` +
          `${this.#maxItems} work-items and [${maxGroupSize}] along each dimension`,
      );
    }
    for (let i = 0; i < 3; i++) {
      if (global[i] % local[i] === 0) continue;
      if (!origin.language.wholeGroups) {
        throw this.#error(`the group size ${local[i]} does not divide the global size ${global[i]} in dimension ${i}`);
      }
      global[i] = alignUp(global[i], local[i]);
    }
  }

  #setOffset(size: unknown): void {
    const offset = this.#offset;
    if (readSize(size, offset, 'offset', 0, 0) > this.dimensions)
      throw this.#error('offset has more dimensions than global');
    if (offset[0] === 0 && offset[1] === 0 && offset[2] === 0) return;
    const { language } = this.executable.origin;
    if (language.wholeGroups) throw this.#error(`${language.name} has no global offset; pass it as an argument`);
    this.offset = offset;
  }
}
