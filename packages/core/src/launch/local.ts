import { checkCount } from '../checks.js';

/** The argument for a `local` pointer. */
export class LocalMemory {
  readonly #byteLength: number;

  /** @internal */
  constructor(byteLength: number) {
    this.#byteLength = byteLength;
  }

  get byteLength(): number {
    return this.#byteLength;
  }
}

/** The argument for a `local` pointer: this many bytes for each work-group. */
export function local(byteLength: number): LocalMemory {
  return new LocalMemory(checkCount(byteLength, 'The size of local memory in bytes', 1));
}
