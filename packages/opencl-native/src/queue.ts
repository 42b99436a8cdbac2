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
import type { Addon, Handle } from './addon.js';
import type { Allocation } from './allocation.js';
import type { Connection } from './connection.js';
import { driverFaults } from './faults/driver-faults.js';
import type { HostArrays } from './host-arrays.js';
import { ImageCommands } from './image-commands.js';
import type { ImageAllocation } from './images.js';
import type { OpenCLKernel } from './kernel.js';
import type { QueueState } from './releaser.js';
import { Throttle } from './throttle.js';
import { shareEventLoop } from './time-slice.js';
import { ALREADY_DONE, type CommandEnd, type Started, type Transfer, Transfers } from './transfers.js';

const ZERO_WORD = new Uint8Array(4);
const ZERO_BYTE = new Uint8Array(1);
/** Keeps a fill's offset and its count of repeats well under 2^31. */
const MAX_FILL_REACH = 2 ** 30;
const FILL_SOURCE_BYTES = 16 << 20;

/** Gives the driver a command, and returns its event if profiling. */
type Command = (addon: Addon, queue: Handle) => Handle | undefined;

function ignore(): void {}

/**
 * Commands normally go straight to the driver. While a staged transfer has not wholly reached it, later commands are
 * deferred here, and given in order.
 */
export class OpenCLQueue implements DriverQueue<Allocation, OpenCLKernel>, QueueState {
  readonly images: ImageCommands;
  private readonly addon: Addon;
  private readonly handle: Handle;
  private readonly transfers: Transfers;
  private readonly throttle: Throttle;
  private deferredCount = 0;
  private lastDeferred: Promise<void> = Promise.resolve();
  private lastCompletion: CommandEnd | undefined;
  private batchCompletion: Completion;
  private flushDue = false;
  private idleMark: Handle | undefined;
  /** How many commands were given: in all, before `idleMark`, and up to the last that was seen to end. */
  private givenCount = 0;
  private markedCount = 0;
  private endedCount = 0;

  constructor(
    private readonly connection: Connection,
    hostArrays: HostArrays,
  ) {
    this.addon = connection.addon;
    const fillsNeedEvents = driverFaults['fill-without-event'].affects(connection.device);
    this.handle = this.addon.createQueue(connection.context, connection.profiling, fillsNeedEvents);
    this.transfers = new Transfers(connection, this.handle, hostArrays);
    this.throttle = new Throttle(this.addon, this.handle);
    this.images = new ImageCommands(connection, this);
    connection.releaser.queues.add(this);
  }

  isIdle(): boolean {
    if (this.deferredCount > 0) return false;
    if (this.idleMark === undefined || this.markedCount < this.givenCount) {
      if (this.idleMark !== undefined) this.addon.release(this.idleMark);
      this.idleMark = this.addon.mark(this.handle);
      this.markedCount = this.givenCount;
    }
    return this.addon.poll(this.idleMark, 0);
  }

  warmUp(): Promise<void> {
    return this.transfers.warmUp();
  }

  write(region: Region<Allocation>, bytes: Uint8Array): Promise<void> {
    return this.transfer({ direction: 'write', region, bytes });
  }

  copiesWrite(byteLength: number): boolean {
    return this.deferredCount === 0 && this.transfers.copiesWrite(byteLength);
  }

  read(region: Region<Allocation>, bytes: Uint8Array): Promise<void> {
    return this.transfer({ direction: 'read', region, bytes });
  }

  copy(source: Region<Allocation>, { allocation, offset, byteLength }: Region<Allocation>): Completion {
    return this.submit(() =>
      this.addon.copy(this.handle, source.allocation.handle, source.offset, allocation.handle, offset, byteLength),
    );
  }

  fill({ allocation, offset, byteLength }: Region<Allocation>, pattern: Uint8Array): Completion {
    return this.submit(() => this.giveFill(allocation.handle, offset, byteLength, pattern));
  }

  copyRect(source: PitchedRegion<Allocation>, target: PitchedRegion<Allocation>, size: Size3): Completion {
    const rowsOf = ({ allocation, offset, rowPitch, slicePitch }: PitchedRegion<Allocation>) =>
      [allocation.handle, offset, rowPitch, slicePitch] as const;
    return this.submit(() => this.addon.copyRect(this.handle, ...rowsOf(source), ...rowsOf(target), ...size));
  }

  writeImage(target: ImageRegion<ImageAllocation>, bytes: Uint8Array): Promise<void> {
    return this.images.write(target, bytes);
  }

  readImage(source: ImageRegion<ImageAllocation>, bytes: Uint8Array): Promise<void> {
    return this.images.read(source, bytes);
  }

  copyImage(source: ImageRegion<ImageAllocation> | Region<Allocation>, target: typeof source): Completion {
    return this.images.copy(source, target);
  }

  launch(kernel: OpenCLKernel, launch: Launch<Allocation>): Completion {
    if (kernel.imageUses.length === 0) return this.launchAsGiven(kernel, launch);
    return this.images.launch(kernel.imageUses, launch, (adapted) => this.launchAsGiven(kernel, adapted));
  }

  /** Zeroes a new allocation. No deferred command can refer to it, so this goes ahead of them. */
  clear({ handle, byteLength }: Allocation): void {
    const pattern = byteLength % ZERO_WORD.length === 0 ? ZERO_WORD : ZERO_BYTE;
    this.givenCount++;
    const event = this.giveFill(handle, 0, byteLength, pattern);
    if (event !== undefined) this.addon.release(event);
  }

  /** Gives the driver a fill or, where that would fail, copies of a small buffer that it has filled. */
  private giveFill(buffer: Handle, offset: number, byteLength: number, pattern: Uint8Array): Handle | undefined {
    const { addon, connection } = this;
    if (
      offset + byteLength / pattern.length <= MAX_FILL_REACH ||
      !driverFaults['far-fills'].affects(connection.device)
    ) {
      return addon.fill(this.handle, buffer, offset, byteLength, pattern);
    }
    const step = Math.min(byteLength, FILL_SOURCE_BYTES);
    const source = addon.createBuffer(connection.context, step, undefined);
    try {
      let event = addon.fill(this.handle, source, 0, step, pattern);
      for (let done = 0; done < byteLength; done += step) {
        if (event !== undefined) addon.release(event);
        event = addon.copy(this.handle, source, 0, buffer, offset + done, Math.min(step, byteLength - done));
      }
      return event;
    } finally {
      connection.releaser.release(source, step);
    }
  }

  async wait(): Promise<void> {
    const { givenCount } = this;
    try {
      const mark = (): Handle => this.addon.mark(this.handle);
      await this.connection.complete(this.deferredCount > 0 ? await this.defer(mark) : mark(), false);
      this.endedCount = givenCount;
    } catch (error) {
      throw this.connection.explain(error);
    }
  }

  timeLastCommand(): Promise<DeviceTimes> | undefined {
    return this.lastCompletion as Promise<DeviceTimes> | undefined;
  }

  /** Keeps later commands from the driver until `ready`, which must not reject, resolves. */
  holdUntil(ready: Promise<void>): void {
    this.defer(() => ready);
  }

  /** Gives commands that only round off the last one, so that `timeLastCommand` still times that. */
  untimed(give: () => Completion): Completion {
    const { lastCompletion } = this;
    try {
      return give();
    } finally {
      this.lastCompletion = lastCompletion;
    }
  }

  release(): void {
    this.defer(() => {
      this.transfers.close();
      this.images.close();
      this.throttle.close();
      if (this.idleMark !== undefined) this.addon.release(this.idleMark);
      this.addon.release(this.handle);
      this.connection.releaser.queues.delete(this);
    });
  }

  private launchAsGiven(kernel: OpenCLKernel, launch: Launch<Allocation>): Completion {
    const encoded = kernel.encode(this.handle, launch);
    const { record, values } = this.deferredCount > 0 ? encoded.snapshot() : encoded;
    return this.submit(() => this.addon.launch(record, values));
  }

  private transfer(transfer: Transfer): Promise<void> {
    const started = this.startTransfer(transfer);
    const count = ++this.givenCount;
    if (started === ALREADY_DONE) {
      this.endedCount = count;
      return ALREADY_DONE;
    }
    const completion = started.catch((error) => {
      throw this.connection.explain(error);
    });
    if (this.connection.profiling) this.noteEnd(completion);
    return completion.then(() => {
      this.endedCount = count;
    });
  }

  private startTransfer(transfer: Transfer): CommandEnd {
    try {
      const isIdle = this.endedCount === this.givenCount;
      const completion = this.deferredCount > 0 ? undefined : this.transfers.startNow(transfer, isIdle);
      return completion ?? this.defer(() => this.transfers.start(transfer)).then((started) => started.completion);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  submit(command: Command): Completion {
    if (this.deferredCount === 0) {
      const completion = this.give(command);
      if (completion) this.noteEnd(completion);
      return this.completion();
    }
    const turn = this.defer((): Started & { given: Completion } => ({
      completion: this.give(command),
      given: this.completion(),
    }));
    if (this.connection.profiling) this.noteEnd(turn.then((started) => started.completion));
    return turn.then((started) => started.given);
  }

  private give(command: Command): CommandEnd | undefined {
    try {
      this.givenCount++;
      this.throttle.beforeCommand();
      const event = command(this.addon, this.handle);
      if (!this.flushDue) this.scheduleFlush();
      return event === undefined ? undefined : this.connection.complete(event);
    } catch (error) {
      // A driver that has lost its device may answer with any status; waiting tells whether it has.
      if (!this.connection.ended) this.wait().catch(ignore);
      throw this.connection.explain(error);
    }
  }

  /** A direct driver has already accepted the command. Any other is asked once for each batch. */
  private completion(): Completion {
    if (this.connection.device.direct) return undefined;
    this.batchCompletion ??= Promise.resolve().then(() => {
      this.batchCompletion = undefined;
      return this.connection.ask((addon) => addon.verify(this.handle));
    });
    return this.batchCompletion;
  }

  /** Some drivers sit on commands until they are flushed, and a flush after each one would slow the others. */
  private scheduleFlush(): void {
    this.flushDue = true;
    timers.nextTurn().then(() => {
      this.flushDue = false;
      try {
        this.addon.flush(this.handle);
      } catch {
        // The queue is gone, which flushed it, or the device is, which the next wait reports.
      }
    });
  }

  private defer<T>(step: () => T | Promise<T>): Promise<T> {
    const leave = (): void => {
      this.deferredCount--;
    };
    this.deferredCount++;
    const turn = this.lastDeferred.then(shareEventLoop).then(step);
    this.lastDeferred = turn.then(leave, leave);
    this.connection.releaser.holdUntil(this.lastDeferred);
    return turn;
  }

  private noteEnd(completion: CommandEnd): void {
    // The command's own completion reports a failure; nobody need ask for its times.
    completion.catch(ignore);
    this.lastCompletion = completion;
  }
}
