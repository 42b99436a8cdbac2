/** An open device: its driver, its streams, and whether it is still alive. It never refers to its context, which may be collected. */
import { ignore } from '../checks.js';
import type { Device } from '../contract/device.js';
import type { Driver } from '../contract/driver.js';
import { messageOf } from '../describe.js';
import { DeviceLostError, DisposedError, DriverError, LimitError } from '../errors.js';
import { Stream } from './stream.js';

/** Each loss belongs to one device: a failed move passes it on to another, which is still alive. */
const losses = new WeakSet<DeviceLostError>();

export class OpenDevice {
  /** The device's default queue. */
  readonly stream: Stream;
  readonly streams = new Set<Stream>();
  loss: DeviceLostError | undefined;
  /** Whether a caller has been told of the loss, or has worked around it. */
  lossSeen = false;

  #streamsMade = 0;
  #busy = 0;
  #onIdle: (() => void) | undefined;
  #closed = false;
  #closing: Promise<void> | undefined;

  constructor(
    readonly device: Device,
    readonly driver: Driver,
    /** Its place among the context's devices. */
    readonly index: number,
    readonly log: (message: string) => void,
  ) {
    this.stream = new Stream(this, driver.queue, this.#streamsMade++);
    this.streams.add(this.stream);
    driver.lost.then((cause) => this.#lose(new DeviceLostError(`${this.label} was lost: ${cause}`)), ignore);
  }

  get label(): string {
    return `${this.device.name} (${this.device.id})`;
  }

  assertLive(): void {
    if (this.loss) throw this.loss;
  }

  /** For work that no context orders, and that may so start after `close`. */
  assertOpen(): void {
    this.assertLive();
    if (this.#closing) throw new DisposedError('The context has been disposed');
  }

  /** The error to report for a driver's failure: once the device is lost, that is the cause of them all. */
  explain(error: unknown): unknown {
    if (error instanceof DeviceLostError && !this.loss && !losses.has(error)) this.#lose(error);
    if (this.loss) return this.loss;
    // The engine's own complaints, such as for an array detached under a driver. An abort's reason passes as it is.
    const isRaw = error instanceof TypeError || error instanceof RangeError;
    return isRaw ? new DriverError(`A command failed on ${this.label}: ${error.message}`, { cause: error }) : error;
  }

  allocate(byteLength: number, contents?: Uint8Array): unknown {
    this.assertLive();
    const limit = this.device.limits.maxBufferBytes;
    if (byteLength > limit) {
      throw new LimitError(`A buffer of ${byteLength} bytes is over the limit of ${limit} bytes on ${this.label}`);
    }
    return this.driver.allocate(byteLength, contents);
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
    const settled = stream.settle().catch(ignore);
    this.stream.waitFor(settled);
    stream.handOverFailures(this.stream);
    await settled;
    stream.completed = stream.issued;
    this.streams.delete(stream);
    this.release(() => {
      for (const { allocation } of stream.probeMemory.values()) this.driver.free(allocation);
      if (stream.queue !== this.driver.queue) stream.queue.release?.();
    });
  }

  /** Releases something of the driver's, once every command that may use it has reached the driver. */
  release(action: () => void): void {
    const run = (): void => {
      try {
        if (!this.#closed) action();
      } catch (error) {
        this.log(`${this.label} failed to release a resource: ${messageOf(error)}`);
      }
    };
    const backlogs = this.#backlogs();
    if (backlogs.length === 0) run();
    else Promise.all(backlogs).then(run);
  }

  /** Marks the start of something that `close` waits for. */
  begin(): void {
    this.#busy++;
  }

  end(): void {
    if (--this.#busy === 0) this.#onIdle?.();
  }

  /** Makes `close` wait for a promise. */
  track<T>(promise: Promise<T>): Promise<T> {
    const end = (): void => this.end();
    this.begin();
    promise.then(end, end);
    return promise;
  }

  /** Lets whatever a caller is waiting for finish, then closes the driver. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    await Promise.all(this.#backlogs());
    while (this.#busy > 0) {
      await new Promise<void>((resolve) => {
        this.#onIdle = resolve;
      });
    }
    this.#closed = true;
    try {
      await this.driver.close();
    } catch (error) {
      this.log(`${this.label} failed to close: ${messageOf(error)}`);
    }
  }

  #backlogs(): Promise<void>[] {
    return [...this.streams].flatMap((stream) => stream.submitted() ?? []);
  }

  #lose(loss: DeviceLostError): void {
    if (this.loss || this.#closed) return;
    this.loss = loss;
    losses.add(loss);
    this.log(loss.message);
  }
}
