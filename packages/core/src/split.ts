/**
 * Splits a range of work over devices. An idle device takes the next batch, sized by its measured speed: small at
 * first, then as long as progress reports allow, then shrinking so that all devices end together.
 */
import { checkCount, checkOptions, checkSignal } from './checks.js';
import type { Device } from './contract/device.js';
import { describe } from './describe.js';
import { ArgumentError } from './errors.js';
import { alignUp } from './layout/rules.js';
import type { OpenDevice } from './runtime/open-device.js';
import type { Scheduler } from './runtime/scheduler.js';

/** The items from `begin` up to `end`, for one device. */
export interface Batch {
  readonly device: Device;
  readonly begin: number;
  readonly end: number;
}

/** What one device has done of a range. */
export interface DeviceShare {
  readonly device: Device;
  readonly items: number;
  readonly batches: number;
  /** The time that its batches took. */
  readonly milliseconds: number;
}

/** How far a range has come. */
export interface SplitProgress {
  readonly done: number;
  readonly total: number;
  readonly shares: readonly DeviceShare[];
}

/** Options of `splitRange`. */
export interface SplitOptions {
  /** By default, all of the context's. */
  readonly devices?: readonly Device[];
  /** Batches begin at multiples of this, and a device's first batch is this long. 1 by default. */
  readonly granularity?: number;
  /** No batch starts after it aborts. The call rejects once the running ones have ended. */
  readonly signal?: AbortSignal;
  /** Called after each batch. */
  readonly onProgress?: (progress: SplitProgress) => void;
}

const SPLIT_OPTIONS = ['devices', 'granularity', 'signal', 'onProgress'];
const LONGEST_BATCH_MS = 250;
/** Below this, halving a batch costs more in overhead than it gains in balance. */
const SHORTEST_BATCH_MS = 8;
/** How much longer a batch may be than the one before, whose time is all that is known. */
const GROWTH = 8;

interface Worker {
  readonly openDevice: OpenDevice;
  share: DeviceShare;
  /** Items a millisecond in its last batch; 0 before that. */
  speed: number;
  lastLength: number;
  running?: { readonly length: number; readonly since: number };
}

type Work = (batch: Batch) => Promise<unknown>;

class Split {
  readonly #workers: readonly Worker[];
  /** The ranges that no device has: the rest of the whole, and what lost devices left. */
  readonly #open: [begin: number, end: number][];
  readonly #granularity: number;
  #done = 0;
  #failure: { readonly error: unknown } | undefined;
  #onBatchEnd: (() => void) | undefined;

  constructor(
    openDevices: readonly OpenDevice[],
    private readonly total: number,
    private readonly work: Work,
    private readonly options: SplitOptions,
  ) {
    this.#granularity = checkCount(options.granularity ?? 1, 'granularity', 1);
    this.#open = total > 0 ? [[0, total]] : [];
    this.#workers = openDevices.map((openDevice) => ({
      openDevice,
      share: { device: openDevice.device, items: 0, batches: 0, milliseconds: 0 },
      speed: 0,
      lastLength: 0,
    }));
  }

  async run(): Promise<DeviceShare[]> {
    const { signal } = this.options;
    for (;;) {
      if (signal?.aborted && this.#done < this.total) this.#failure ??= { error: signal.reason };
      const idle = this.#live.filter(({ running }) => !running).sort((a, b) => b.speed - a.speed);
      for (const worker of idle) if (!this.#failure && this.#open.length > 0) this.#offer(worker);
      if (!this.#workers.some(({ running }) => running)) break;
      await new Promise<void>((resolve) => {
        this.#onBatchEnd = resolve;
      });
    }
    for (const { openDevice } of this.#workers) if (openDevice.loss) openDevice.lossSeen = true;
    if (this.#failure) throw this.#failure.error;
    if (this.#done < this.total) throw this.#workers[0].openDevice.loss;
    return this.#shares;
  }

  get #live(): Worker[] {
    return this.#workers.filter(({ openDevice }) => !openDevice.loss);
  }

  get #shares(): DeviceShare[] {
    return this.#workers.map(({ share }) => share);
  }

  /** How many items a device should take now. It is 0 when the others would be done before it had done any. */
  #lengthFor({ speed, lastLength }: Worker): number {
    const granularity = this.#granularity;
    if (speed === 0) return granularity;
    const now = performance.now();
    const live = this.#live;
    const open = this.#open.reduce((sum, [begin, end]) => sum + end - begin, 0);
    const unfinished = ({ running, speed }: Worker): number =>
      running && speed > 0 ? Math.max(running.length - (now - running.since) * speed, 0) : 0;
    const left = live.reduce((sum, worker) => sum + unfinished(worker), open);
    const totalSpeed = live.reduce((sum, worker) => sum + worker.speed, 0);
    const fasterIsBusy = live.some((other) => other.running && other.speed > speed);
    if (fasterIsBusy && granularity / speed > left / (totalSpeed - speed)) return 0;

    const timeLeft = left / totalSpeed;
    const time = live.length === 1 ? timeLeft : Math.max(timeLeft / 2, Math.min(timeLeft, SHORTEST_BATCH_MS));
    const length = Math.min(speed * Math.min(time, LONGEST_BATCH_MS), lastLength * GROWTH);
    return Math.max(Math.round(length / granularity), 1) * granularity;
  }

  #offer(worker: Worker): void {
    const length = this.#lengthFor(worker);
    if (length === 0) return;
    const [begin, last] = this.#open[0];
    const end = Math.min(alignUp(begin + length, this.#granularity), last);
    if (end === last) this.#open.shift();
    else this.#open[0][0] = end;
    worker.running = { length: end - begin, since: performance.now() };
    this.#runBatch(worker, begin, end).then(() => {
      worker.running = undefined;
      this.#onBatchEnd?.();
    });
  }

  async #runBatch(worker: Worker, begin: number, end: number): Promise<void> {
    const { openDevice, share } = worker;
    const { device } = openDevice;
    const started = performance.now();
    try {
      await this.work({ device, begin, end });
    } catch (error) {
      if (openDevice.loss) this.#open.unshift([begin, end]);
      else this.#failure ??= { error };
      return;
    }
    const length = end - begin;
    const took = Math.max(performance.now() - started, 1e-3);
    worker.share = {
      device,
      items: share.items + length,
      batches: share.batches + 1,
      milliseconds: share.milliseconds + took,
    };
    worker.speed = length / took;
    worker.lastLength = length;
    this.#done += length;
    try {
      this.options.onProgress?.({ done: this.#done, total: this.total, shares: this.#shares });
    } catch (error) {
      this.#failure ??= { error };
    }
  }
}

export async function splitRange(
  scheduler: Scheduler,
  total: number,
  work: Work,
  options: SplitOptions,
): Promise<DeviceShare[]> {
  scheduler.assertOpen();
  checkCount(total, 'The length of the range');
  checkOptions(options, SPLIT_OPTIONS, 'splitRange');
  const { devices, signal, onProgress = work } = options;
  for (const callback of [work, onProgress]) {
    if (typeof callback !== 'function')
      throw new ArgumentError(`splitRange expected a function; got ${describe(callback)}`);
  }
  checkSignal(signal);
  return new Split(
    devices === undefined ? scheduler.openDevices : scheduler.openDevicesOf(devices),
    total,
    work,
    options,
  ).run();
}
