/** An open device: its driver, its streams, and whether it is still alive. It never refers to its context, which may be collected. */
import { timers } from '#host';
import { onAbort } from '../abort.js';
import { ignore } from '../checks.js';
import type { Device } from '../contract/device.js';
import type { Driver } from '../contract/driver.js';
import type { ImageDescription } from '../contract/image.js';
import { messageOf } from '../describe.js';
import { DeviceLostError, DisposedError, DriverError, LimitError } from '../errors.js';
import { checkImageLimits } from './image-limits.js';
import { MemoryPressure } from './memory-pressure.js';
import { ScratchPool } from './scratch-pool.js';
import type { Storage } from './storage.js';
import { Stream } from './stream.js';
import { PATIENCE_MILLISECONDS, Waiters } from './waiters.js';

/** The errors of lost devices. One can reach a live device through a failed move, and must not mark that as lost too. */
const losses = new WeakSet<DeviceLostError>();

const abandonment = (): DisposedError => new DisposedError('The context was disposed before the work had ended');

export class OpenDevice {
  /** The device's default queue. */
  readonly stream: Stream;
  readonly streams = new Set<Stream>();
  readonly memory: MemoryPressure;
  readonly scratch = new ScratchPool(this);
  /** Data that the application uses on this device, and that another device has written since the last `flush`. */
  readonly writtenElsewhere = new Set<Storage>();
  loss: DeviceLostError | undefined;
  /** Whether a caller has been told of the loss, or has worked around it. */
  lossSeen = false;

  #streamsMade = 0;
  readonly #waiters = new Waiters();
  /** The streams that have deferred a command which `#earlierBacklogs` does not cover. */
  readonly #newBacklogs = new Set<Stream>();
  #earlierBacklogs: Promise<unknown> | undefined;
  /** The latest result of `conclude`, while it is pending. */
  #concluding: Promise<unknown> | undefined;
  readonly #closeCalled = new AbortController();
  #closed = false;
  #closing: Promise<void> | undefined;

  constructor(
    readonly device: Device,
    readonly driver: Driver,
    /** Its place among the context's devices. */
    readonly index: number,
    readonly log: (message: string) => void,
  ) {
    this.memory = new MemoryPressure(device.limits.memoryBytes);
    this.stream = new Stream(this, driver.queue, this.#streamsMade++);
    this.streams.add(this.stream);
    driver.lost.then((cause) => this.#lose(new DeviceLostError(`${this.label} was lost: ${cause}`)), ignore);
  }

  get label(): string {
    return `${this.device.name} (${this.device.id})`;
  }

  assertLive(): void {
    if (this.loss) throw this.loss;
    if (this.#closed) throw abandonment();
  }

  /** The error to report for a driver's failure: once the device is lost, that is the cause of them all. */
  explain(error: unknown): unknown {
    if (error instanceof DeviceLostError && !this.loss && !losses.has(error)) this.#lose(error);
    if (this.loss) return this.loss;
    // The engine's own complaints, such as for an array detached under a driver. An abort's reason passes as it is.
    const isRaw = error instanceof TypeError || error instanceof RangeError;
    return isRaw ? new DriverError(`A command failed on ${this.label}: ${error.message}`, { cause: error }) : error;
  }

  allocate(byteLength: number, contents?: Uint8Array, image?: ImageDescription, usage?: number): unknown {
    this.assertLive();
    if (image) checkImageLimits(this, image);
    const limit = this.device.limits.maxBufferBytes;
    if (byteLength > limit) {
      const subject = image ? 'An image' : 'A buffer';
      throw new LimitError(`${subject} of ${byteLength} bytes is over the limit of ${limit} bytes on ${this.label}`);
    }
    const { driver } = this;
    const allocate = (): unknown =>
      image ? driver.allocateImage?.(image, contents) : driver.allocate(byteLength, contents, usage);
    try {
      return allocate();
    } catch (error) {
      // Idle scratch memory may be what fills the device.
      if (!(error instanceof LimitError) || this.scratch.clear() === 0) throw error;
      return allocate();
    }
  }

  addStream(): Stream {
    this.assertLive();
    const stream = new Stream(this, this.driver.createQueue?.() ?? this.driver.queue, this.#streamsMade++);
    this.streams.add(stream);
    // Uses of buffers go unrecorded while a context has one queue, so the new one starts behind all of them.
    stream.follow(this.stream, this.stream.issued);
    return stream;
  }

  /** Releases an extra stream once its commands have run. */
  async removeStream(stream: Stream): Promise<void> {
    if (this.#closing) return;
    if (stream.queue === this.driver.queue) {
      // Asking the driver to wait would stall its one queue, and a later wait on the default stream tells as much.
      const pending = stream.open
        ? stream.failures.settled()
        : stream.submitted()?.then(() => stream.failures.settled());
      if (pending) await this.wait(pending).catch(ignore);
      stream.mergeInto(this.stream);
    } else {
      await this.wait(stream.conclude()).catch(ignore);
      stream.markRun(stream.issued);
    }
    stream.failures.handOver(this.stream.failures);
    this.streams.delete(stream);
    this.release(() => {
      for (const { allocation } of stream.probeMemory.values()) this.driver.free(allocation);
      if (stream.queue !== this.driver.queue) stream.queue.release?.();
    });
  }

  /** `conclude` for all of its streams. An extra one with no new command is left to the call that already waits for it. */
  conclude(): Promise<unknown> {
    if (this.streams.size === 1) return this.stream.conclude();
    const waits = [this.#concluding];
    for (const stream of this.streams) {
      if (stream === this.stream || stream.awaited < stream.issued) waits.push(stream.conclude());
      stream.awaited = stream.issued;
    }
    const all = Promise.all(waits).then(ignore);
    const forget = (): void => {
      if (this.#concluding === all) this.#concluding = undefined;
    };
    all.then(forget, forget);
    this.#concluding = all;
    return all;
  }

  /** Releases something of the driver's, once every command that may use it has reached the driver. */
  release(action: () => void): void {
    const backlogs = this.#backlogs();
    if (backlogs) backlogs.then(() => this.releaseNow(action));
    else this.releaseNow(action);
  }

  /** The same, for something that no command in a backlog uses. */
  releaseNow(action: () => void): void {
    try {
      if (!this.#closed) action();
    } catch (error) {
      this.log(`${this.label} failed to release a resource: ${messageOf(error)}`);
    }
  }

  noteBacklog(stream: Stream): void {
    this.#newBacklogs.add(stream);
  }

  /** Makes `close` wait, however long it takes, for work that ends by itself, such as a build. */
  track<T>(promise: Promise<T>): Promise<T> {
    return this.#waiters.track(promise);
  }

  /** Notes a read, write or wait of the driver's, which most drivers must not have pending when they are closed. */
  watch(promise: Promise<void>): Promise<void> {
    if (!this.driver.closesWhileBusy) this.#waiters.watch(promise);
    return promise;
  }

  /** Waits for work on the device, which may never end. It rejects when `signal` aborts, or `close` gives up. */
  wait<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
    if (!this.#closed) return this.#waiters.wait(this.memory.yieldAfter(promise), signal);
    promise.catch(ignore);
    return Promise.reject(abandonment());
  }

  /** The same as `wait`, within a build. `close` waits for builds without limit, so this wait has a limit of its own. */
  waitInBuild<T>(promise: Promise<T>): Promise<T> {
    const limit = new AbortController();
    const start = (): unknown => timers.after(PATIENCE_MILLISECONDS, () => limit.abort(abandonment()));
    const { signal } = this.#closeCalled;
    if (signal.aborted) start();
    return this.wait(promise, limit.signal).finally(onAbort(signal, start));
  }

  /** Gives whatever a caller is waiting for some time to finish, abandons the rest, and closes the driver. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    this.#closeCalled.abort();
    const backlogs = this.#backlogs();
    if (backlogs) this.wait(backlogs).catch(ignore);
    await this.#waiters.drain();
    this.#closed = true;
    this.#waiters.abandon(abandonment());
    const closed = this.#closeDriver();
    // A driver that cannot abandon its work is left to close once that has ended.
    if (!this.#waiters.isDriverIdle) return;
    await new Promise<void>((resolve) => {
      closed.then(resolve).then(timers.after(PATIENCE_MILLISECONDS, resolve, { keepAlive: true }));
    });
  }

  async #closeDriver(): Promise<void> {
    await this.#waiters.driverIdle();
    try {
      await this.driver.close();
    } catch (error) {
      this.log(`${this.label} failed to close: ${messageOf(error)}`);
    }
  }

  /** Resolves once every command so far has reached the driver. It visits only the streams whose backlog has grown. */
  #backlogs(): Promise<unknown> | undefined {
    if (this.#newBacklogs.size === 0) return this.#earlierBacklogs;
    const backlogs = [...this.#newBacklogs].flatMap((stream) => stream.submitted() ?? []);
    this.#newBacklogs.clear();
    if (backlogs.length === 0) return this.#earlierBacklogs;
    const all: Promise<void> = Promise.all([this.#earlierBacklogs, ...backlogs]).then(() => {
      if (this.#earlierBacklogs === all) this.#earlierBacklogs = undefined;
    });
    this.#earlierBacklogs = all;
    return all;
  }

  #lose(loss: DeviceLostError): void {
    if (this.loss || this.#closed) return;
    this.loss = loss;
    losses.add(loss);
    this.log(loss.message);
  }
}
