import type { UnsupportedParameter } from '../../contract/signature.js';
import { ArgumentError } from '../../errors.js';
import { Slot } from './slot.js';

/** A parameter that no argument can stand for. Only a kernel that does not use it can be launched. */
export class UnsupportedSlot extends Slot<UnsupportedParameter> {
  readonly initialBinding = undefined;

  protected bindArgument(): void {
    throw this.missing();
  }

  protected override missing(): ArgumentError {
    return new ArgumentError(`${this.subject} is of a type that Kernelport cannot pass`);
  }
}
