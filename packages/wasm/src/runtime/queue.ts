import {
  type Completion,
  type DeviceTimes,
  type DriverQueue,
  type ImageRegion,
  type Launch,
  type PitchedRegion,
  type Region,
  type Size3,
  timers,
} from '@kernelport/core/plugin';
import { COMMAND, COMMAND_KINDS, COPY, COPY_RECT, FILL, type Report } from '../protocol.js';
import { AbortGroups } from './abort-groups.js';
import type { Allocation } from './heap.js';
import { rowsOf, sizeInBytes } from './images.js';
import type { WasmKernel } from './kernel.js';
import type { DriverOptions } from './options.js';
import { concludeLaunch, timesOf } from './outcome.js';
import type { Observer, Scheduler } from './scheduler.js';

/** The host copies this much, a millisecond or two of work, and then lets the event loop run. */
const SLICE_BYTES = 4 * 2 ** 20;

/**
 * With this many completions pending, launches share one whatever they write, so that a long run of them takes no memory.
 * A trap then fails them all, which is fair: a kernel that traps on a bad address may have overwritten any buffer.
 */
const MANY_COMPLETIONS = 256;

/**
 * Consecutive launches with one completion. They write the same memory, so one failure spoils all their results anyway.
 */
interface Series {
  readonly kernel: WasmKernel;
  readonly regions: Launch['regions'];
  readonly observer: { last: number };
  readonly completion: Promise<void>;
}

/** Consecutive short writes that wait for their turn, with one completion. */
interface WriteBatch {
  /** The ticket of the command before them. */
  readonly after: number;
  readonly writes: { readonly address: number; readonly bytes: Uint8Array }[];
  readonly completion: Promise<void>;
  byteLength: number;
}

type Direction = 'read' | 'write';

const WRITTEN = Promise.resolve();

const addressOf = ({ allocation, offset }: Region<Allocation>): number => allocation.address + offset;

const nanoseconds = (): number => Math.round(timers.now() * 1e6);

export class WasmQueue implements DriverQueue<Allocation, WasmKernel> {
  readonly #scheduler: Scheduler;
  readonly #options: DriverOptions;
  readonly #abortGroups = new AbortGroups((ticket) => this.#scheduler.abort(ticket));
  #series: Series | undefined;
  /** The batch that is last in the queue, if it has not run. */
  #batch: WriteBatch | undefined;
  #pendingCompletions = 0;
  #lastTimes: Promise<DeviceTimes> | undefined;

  constructor(scheduler: Scheduler, options: DriverOptions) {
    this.#scheduler = scheduler;
    this.#options = options;
  }

  write(target: Region<Allocation>, bytes: Uint8Array): Promise<void> {
    const address = addressOf(target);
    if (!this.#isShort(bytes.length)) return this.#transfer('write', address, bytes);
    this.#series = undefined;
    if (!this.#scheduler.isIdle) return this.#writeInBatch(address, bytes);
    this.#scheduler.channel.write(address, bytes);
    return WRITTEN;
  }

  /** An idle device whose memory the host can reach takes a short write at once. */
  copiesWrite(byteLength: number): boolean {
    return this.#isShort(byteLength) && this.#scheduler.isIdle;
  }

  read(source: Region<Allocation>, bytes: Uint8Array): Promise<void> {
    return this.#transfer('read', addressOf(source), bytes);
  }

  copy(source: Region<Allocation>, target: Region<Allocation>): undefined {
    const command = new Uint32Array(COPY.end);
    command[COMMAND.kind] = COMMAND_KINDS.copy;
    command[COPY.target] = addressOf(target);
    command[COPY.bytes] = target.byteLength;
    command[COPY.source] = addressOf(source);
    this.#submitUnfailing(command);
  }

  copyRect(source: PitchedRegion<Allocation>, target: PitchedRegion<Allocation>, size: Size3): undefined {
    const command = new Uint32Array(COPY_RECT.end);
    command[COMMAND.kind] = COMMAND_KINDS.copyRect;
    command[COPY.target] = addressOf(target);
    command[COPY.source] = addressOf(source);
    [command[COPY.bytes], command[COPY_RECT.rows], command[COPY_RECT.slices]] = size;
    command.set([target.rowPitch, target.slicePitch], COPY_RECT.targetPitches);
    command.set([source.rowPitch, source.slicePitch], COPY_RECT.sourcePitches);
    this.#submitUnfailing(command);
  }

  writeImage(target: ImageRegion<Allocation>, bytes: Uint8Array): Promise<void> {
    return this.#transferBox('write', target, bytes);
  }

  readImage(source: ImageRegion<Allocation>, bytes: Uint8Array): Promise<void> {
    return this.#transferBox('read', source, bytes);
  }

  copyImage(source: ImageRegion<Allocation> | Region<Allocation>, target: typeof source): undefined {
    const box = ('image' in source ? source : target) as ImageRegion;
    const size = sizeInBytes(box.image, box.size);
    this.copyRect(rowsOf(source, size), rowsOf(target, size), size);
  }

  fill(target: Region<Allocation>, pattern: Uint8Array): undefined {
    const command = new Uint32Array(FILL.pattern + Math.ceil(pattern.length / 4));
    command[COMMAND.kind] = COMMAND_KINDS.fill;
    command[FILL.target] = addressOf(target);
    command[FILL.bytes] = target.byteLength;
    const repeated = new Uint8Array(command.buffer, 4 * FILL.pattern);
    for (let offset = 0; offset < repeated.length; offset += pattern.length) repeated.set(pattern, offset);
    this.#submitUnfailing(command);
  }

  launch(kernel: WasmKernel, launch: Launch<Allocation>): Completion {
    const { signal, regions } = launch;
    const { command, subject } = kernel.encode(launch);
    const ticket = this.#scheduler.submit(command, signal !== undefined);
    const mayShare = !signal && !this.#options.checked && !this.#options.profiling && subject.prints.length === 0;
    const series = mayShare ? this.#series : undefined;
    if (series && (this.#isCrowded || (series.kernel === kernel && kernel.writesTheSame(series.regions, regions)))) {
      series.observer.last = ticket;
      return series.completion;
    }
    const unsubscribe = signal && this.#abortGroups.add(signal, ticket);
    const { observer, completion } = this.#observe(ticket, (reports) => {
      signal?.throwIfAborted();
      if (reports.length > 0) concludeLaunch(reports, subject, this.#options);
    });
    if (unsubscribe) completion.then(unsubscribe, unsubscribe);
    this.#series = mayShare ? { kernel, regions: [...regions], observer, completion } : undefined;
    return completion;
  }

  wait(): Promise<void> {
    this.#series = undefined;
    this.#batch = undefined;
    return this.#scheduler.perform(() => {});
  }

  timeLastCommand(): Promise<DeviceTimes> | undefined {
    return this.#lastTimes;
  }

  get #isCrowded(): boolean {
    return this.#pendingCompletions >= MANY_COMPLETIONS;
  }

  /** Whether the host can do a write in one step, with no time to record. */
  #isShort(byteLength: number): boolean {
    return byteLength <= SLICE_BYTES && this.#scheduler.channel.view !== undefined && !this.#options.profiling;
  }

  #writeInBatch(address: number, bytes: Uint8Array): Promise<void> {
    const scheduler = this.#scheduler;
    let batch = this.#batch;
    if (!batch || batch.after !== scheduler.issued || batch.byteLength + bytes.length > SLICE_BYTES) {
      const writes: WriteBatch['writes'] = [];
      const completion = scheduler.perform(() => {
        if (this.#batch?.writes === writes) this.#batch = undefined;
        for (const write of writes) scheduler.channel.write(write.address, write.bytes);
      });
      batch = { after: scheduler.issued, writes, byteLength: 0, completion };
      this.#batch = batch;
    }
    batch.writes.push({ address, bytes });
    batch.byteLength += bytes.length;
    return batch.completion;
  }

  #submitUnfailing(command: Uint32Array): void {
    if (!this.#isCrowded) this.#series = undefined;
    const ticket = this.#scheduler.submit(command);
    if (this.#options.profiling) this.#observe(ticket, () => {}).completion.catch(() => {});
  }

  /** The completion rejects if `conclude` throws. */
  #observe(ticket: number, conclude: (reports: readonly Report[]) => void): Pick<Series, 'observer' | 'completion'> {
    let observer!: Observer;
    const reported = new Promise<readonly Report[]>((resolve, fail) => {
      // A function that is assigned to a property would start in V8's old generation, and keep all this alive there.
      const settle = (reports: readonly Report[]) => {
        if (this.#series?.observer === observer) this.#series = undefined;
        this.#pendingCompletions--;
        resolve(reports);
      };
      observer = { first: ticket, last: ticket, settle, fail };
    });
    this.#pendingCompletions++;
    this.#scheduler.observe(observer);
    if (this.#options.profiling) this.#setTimes(reported.then((reports) => timesOf(reports) as DeviceTimes));
    return { observer, completion: reported.then(conclude) };
  }

  #setTimes(times: Promise<DeviceTimes>): void {
    // Nobody need ask for them.
    times.catch(() => {});
    this.#lastTimes = times;
  }

  #transfer(direction: Direction, address: number, bytes: Uint8Array): Promise<void> {
    const { channel } = this.#scheduler;

    async function inSlices(): Promise<void> {
      for (let offset = 0; offset < bytes.length; offset += SLICE_BYTES) {
        await (channel[direction](address + offset, bytes.subarray(offset, offset + SLICE_BYTES)) ?? timers.nextTurn());
      }
    }

    return this.#performTransfer(() => (bytes.length > SLICE_BYTES ? inSlices() : channel[direction](address, bytes)));
  }

  #transferBox(direction: Direction, box: ImageRegion<Allocation>, bytes: Uint8Array): Promise<void> {
    const size = sizeInBytes(box.image, box.size);
    const region = rowsOf(box, size);
    if (region.byteLength === bytes.length) return this[direction](region, bytes);
    const { channel } = this.#scheduler;
    const [rowBytes, rows] = size;
    const rowsInSlice = Math.ceil(SLICE_BYTES / rowBytes);
    return this.#performTransfer(async () => {
      for (let i = 0; i < rows * size[2]; i++) {
        const address = addressOf(region) + (i % rows) * region.rowPitch + Math.floor(i / rows) * region.slicePitch;
        const pending = channel[direction](address, bytes.subarray(i * rowBytes, (i + 1) * rowBytes));
        if (pending || (i + 1) % rowsInSlice === 0) await (pending ?? timers.nextTurn());
      }
    });
  }

  #performTransfer(run: () => Promise<void> | undefined): Promise<void> {
    let start = 0;
    this.#series = undefined;
    this.#batch = undefined;
    const done = this.#scheduler.perform(() => {
      start = nanoseconds();
      return run();
    });
    if (this.#options.profiling) this.#setTimes(done.then(() => ({ start, end: nanoseconds() })));
    return done;
  }
}
