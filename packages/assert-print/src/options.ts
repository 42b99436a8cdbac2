import { ArgumentError, type Size } from '@kernelport/core';
import { checkOptions } from '@kernelport/core/plugin';
import type { DroppedPrints, PrintRecord } from './records.js';

const LARGEST_CAPACITY = 2 ** 22;
const LARGEST_ID = 2 ** 32 - 1;
const MOST_WATCHED = 64;

/** A global id, or the box of ids from `first` to `last`, both included. Dimensions that are left out may be anything. */
export type WatchedItems = Size | { readonly first: Size; readonly last: Size };

/** Options of `assertPrint`. */
export interface AssertPrintOptions {
  /** Takes each print, by launch, then work-item, then program order. By default they go to `console.log`. */
  readonly onPrint?: (record: PrintRecord) => void;
  /** Is told when a launch printed more than `capacity`. By default that goes to `console.warn`. */
  readonly onDropped?: (dropped: DroppedPrints) => void;
  /** How many prints one launch can record: 65,536 by default. */
  readonly capacity?: number;
  /** How many failures of each assertion one launch can record: 256 by default. All of them are counted. */
  readonly failureCapacity?: number;
  /** The work-items that print: by default, all. Assertions are checked in every item. */
  readonly watch?: readonly WatchedItems[];
}

/** For each dimension that is given, the first and the last id. */
export type Box = readonly (readonly [first: number, last: number])[];

export interface Settings extends Required<Omit<AssertPrintOptions, 'watch'>> {
  readonly watch: readonly Box[] | undefined;
}

function logPrint({ file, line, globalId, text }: PrintRecord): void {
  console.log('%s', `${file}:${line} (${globalId.join(', ')}): ${text.replace(/\n$/, '')}`);
}

function warnDropped({ kernel, device, count }: DroppedPrints): void {
  console.warn(
    '%s',
    `Kernel ${kernel} on ${device.id}: ${count} prints were dropped. Raise capacity, or watch fewer items`,
  );
}

function checkWhole(value: unknown, what: string, least: number, most: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  throw new ArgumentError(`${what} must be a whole number from ${least} to ${most}; got ${String(value)}`);
}

function checkFunction<T>(value: T, name: string): T {
  if (typeof value !== 'function') throw new ArgumentError(`${name} must be a function; got ${typeof value}`);
  return value;
}

function boxOf(items: WatchedItems): Box {
  const corners =
    typeof items === 'object' && items !== null && 'first' in items ? [items.first, items.last] : [items, items];
  const [first, last] = corners.map((corner) =>
    [corner].flat().map((id) => checkWhole(id, 'A watched id', 0, LARGEST_ID)),
  );
  if (
    first.length < 1 ||
    first.length > 3 ||
    last.length !== first.length ||
    first.some((id, axis) => id > last[axis])
  ) {
    throw new ArgumentError(`Watched ids have 1 to 3 dimensions, and run upwards; got (${first}) to (${last})`);
  }
  return first.map((id, axis) => [id, last[axis]]);
}

export function readOptions(options: AssertPrintOptions): Settings {
  checkOptions(options, ['onPrint', 'onDropped', 'capacity', 'failureCapacity', 'watch'], 'assertPrint()');
  const { onPrint = logPrint, onDropped = warnDropped, capacity = 2 ** 16, failureCapacity = 256, watch } = options;
  if (watch !== undefined && (!Array.isArray(watch) || watch.length > MOST_WATCHED)) {
    throw new ArgumentError(`watch must be a list of at most ${MOST_WATCHED} ids or { first, last } ranges`);
  }
  return {
    onPrint: checkFunction(onPrint, 'onPrint'),
    onDropped: checkFunction(onDropped, 'onDropped'),
    capacity: checkWhole(capacity, 'capacity', 0, LARGEST_CAPACITY),
    failureCapacity: checkWhole(failureCapacity, 'failureCapacity', 1, LARGEST_CAPACITY),
    watch: watch && Array.from(watch, boxOf),
  };
}
