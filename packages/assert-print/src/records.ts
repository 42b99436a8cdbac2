import { ComputeError, type Device, type Size3 } from '@kernelport/core';

/** A number from a kernel. It is a `bigint` only where a `number` could not hold it exactly; a vector is a list. */
export type RecordedValue = number | bigint | readonly (number | bigint)[];

/** What one work-item recorded at one place in the source. */
export interface KernelRecord {
  readonly file: string;
  readonly line: number;
  readonly kernel: string;
  readonly device: Device;
  readonly globalId: Size3;
  readonly localId: Size3;
  readonly groupId: Size3;
  /** The numbers that were formatted or compared. */
  readonly values: readonly RecordedValue[];
}

/** One `PRINT` or `PRINT_IF`. */
export interface PrintRecord extends KernelRecord {
  /** The format with its values filled in. */
  readonly text: string;
}

/** The prints of a launch that did not fit. */
export interface DroppedPrints {
  readonly kernel: string;
  readonly device: Device;
  readonly count: number;
}

/** One work-item's failure of one assertion. */
export interface AssertionFailure extends KernelRecord {
  /** What should have held, as it was written: `i < n`. */
  readonly expression: string;
  /** The text of an `assert_msg`, or a comparison's values in words; empty for a plain `assert`. */
  readonly text: string;
}

/** An assertion that failed in a launch. */
export interface AssertionCount {
  readonly file: string;
  readonly line: number;
  readonly expression: string;
  /** How many times it failed, recorded or not. */
  readonly count: number;
}

/** An assertion in a kernel failed. The buffers that the launch wrote cannot be read until they are overwritten. */
export class KernelAssertionError extends ComputeError {
  override readonly name: string = 'KernelAssertionError';
  override readonly code: string = 'ERR_KERNEL_ASSERTION';
  /** In the order of the work-items. Every assertion that failed has at least one. */
  readonly failures: readonly AssertionFailure[];
  /** In the order of the source. */
  readonly assertions: readonly AssertionCount[];
  /** How many failures were counted and not recorded. */
  readonly dropped: number;

  constructor(message: string, failures: readonly AssertionFailure[], assertions: readonly AssertionCount[]) {
    super(message);
    this.failures = failures;
    this.assertions = assertions;
    this.dropped = assertions.reduce((sum, { count }) => sum + count, 0) - failures.length;
  }
}
