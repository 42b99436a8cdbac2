/**
 * Every answer that is awaited from a device comes through here, because WebGPU's own promises cannot be trusted: it
 * reports an error only to a caller who has opened an error scope, and on a lost device a promise may resolve as if all
 * were well, or reject without the cause.
 */
import { ComputeError, DeviceLostError, DisposedError, DriverError } from '@kernelport/core';
import { timers } from '@kernelport/core/plugin';
import { ignore } from './ignore.js';
import type { Lifetime, Requester } from './platform/platform.js';

/** How long after a failure a loss may still turn out to be its cause. Firefox looks for one every 100 ms. */
const LOSS_DELAY_MILLISECONDS = 250;
/** How long `close` waits for the device before it abandons what is running. */
const CLOSE_MILLISECONDS = 100;
/** Dawn ends some messages with places in its own source. */
const DAWN_SOURCE_LINE = /\n\s*at \S+ \(.*:\d+\)/g;
/** What went wrong with the application's buffers and textures, by Dawn's and wgpu's words for it. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [
    /is associated with|match.*Device|Device.*match/,
    'A buffer or texture belongs to another device. Give webgpu({ device }) the GPUDevice that made it. ',
  ],
  [/destroyed/i, "A buffer or texture has been destroyed, as a canvas's is once its frame is shown. "],
];

export class Connection {
  readonly device: GPUDevice;
  readonly lost: Promise<string>;
  /** Whether the device is the application's, whose own calls may come between any two of Kernelport's. */
  readonly isLent: boolean;
  readonly throttle: ReturnType<NonNullable<Requester['throttle']>> | undefined;
  readonly #implementation: Requester;
  readonly #lifetime: Lifetime;
  /** The `reject` of each pending request. */
  readonly #pending = new Set<(error: Error) => void>();
  #announceLoss: (cause: string) => void = ignore;
  /** Why the device can no longer be used. */
  #ending: DeviceLostError | DisposedError | undefined;

  constructor(implementation: Requester, device: GPUDevice, lifetime: Lifetime) {
    this.device = device;
    this.#implementation = implementation;
    this.#lifetime = lifetime;
    this.isLent = lifetime.own !== undefined;
    this.throttle = implementation.throttle?.(device);
    this.lost = new Promise((resolve) => {
      this.#announceLoss = resolve;
    });
    Connection.#watchForLoss(device, new WeakRef(this));
  }

  /** A lent device outlives its connections, and must not keep them in memory. */
  static #watchForLoss(device: GPUDevice, reference: WeakRef<Connection>): void {
    device.lost.then(({ reason, message }) => {
      const connection = reference.deref();
      if (!connection || connection.#ending || connection.#lifetime.destroyed) return;
      const cause = tidy(message) || reason;
      connection.#announceLoss(cause);
      connection.#end(new DeviceLostError(`The WebGPU device was lost: ${cause}`));
    });
  }

  get pollsSlowly(): boolean {
    return this.#implementation.pollsSlowly;
  }

  assertOpen(): void {
    if (this.#ending) throw this.#ending;
  }

  /** Sees to it that a buffer or texture is gone once the connection is closed. */
  own<T extends GPUBuffer | GPUTexture>(made: T): T {
    this.#lifetime.own?.(made);
    return made;
  }

  /** Makes a WebGPU call that gives a promise. The result rejects at once if the device is lost or closed. */
  request<T>(call: () => Promise<T>): Promise<T> {
    if (this.#ending) return Promise.reject(this.#ending);
    return this.#implementation.request(
      () =>
        new Promise<T>((resolve, reject) => {
          const settleBy =
            <V>(settle: (value: V) => void) =>
            (value: V): void => {
              this.#pending.delete(reject);
              settle(value);
            };
          call().then(settleBy(resolve), settleBy(reject));
          this.#pending.add(reject);
        }),
    );
  }

  compile(descriptor: GPUComputePipelineDescriptor): Promise<GPUComputePipeline> {
    return this.request(() => this.#lifetime.whileCompiling(this.device.createComputePipelineAsync(descriptor)));
  }

  /** Starts to catch the errors of the calls that follow. */
  beginScope(filter: GPUErrorFilter = 'validation'): void {
    // `endScope` would not close it.
    if (!this.#ending) this.device.pushErrorScope(filter);
  }

  /** Ends the innermost scope. It rejects if a call failed; `action` says what the calls were for. */
  async endScope(action: string, status: GPUErrorFilter = 'validation'): Promise<void> {
    const error = await this.request(() => this.device.popErrorScope());
    if (!error) return;
    const [, hint = ''] = HINTS.find(([pattern]) => pattern.test(error.message)) ?? [];
    throw new DriverError(`WebGPU could not ${action} (${status}): ${hint}${tidy(error.message)}`, { status });
  }

  /** Resolves when the device has run all that has been submitted. */
  workDone(): Promise<void> {
    return this.request(() => this.device.queue.onSubmittedWorkDone()).catch((cause) => this.fail(cause));
  }

  /** Rejects if the device is lost. After a failure it waits to hear, since wgpu fails calls before it says why. */
  async checkForLoss(): Promise<void> {
    this.assertOpen();
    const polled = this.request(() => this.device.queue.onSubmittedWorkDone()).then(timers.nextTurn, ignore);
    await within(LOSS_DELAY_MILLISECONDS, this.pollsSlowly ? this.lost : polled);
    this.assertOpen();
  }

  /** Rejects with the error that the user should see for a failed command. */
  async fail(cause: unknown): Promise<never> {
    await this.checkForLoss();
    if (cause instanceof ComputeError) throw cause;
    throw new DriverError(`WebGPU failed a command: ${tidy((cause as Error).message)}`, { cause });
  }

  /** Gives `finishing` a moment to settle, then rejects what is pending and destroys the device. */
  async close(finishing: Promise<void>): Promise<void> {
    const finished = await within(CLOSE_MILLISECONDS, finishing);
    this.#end(new DisposedError('The WebGPU device was closed'));
    const destroyed = this.#lifetime.destroy();
    if (finished) await within(CLOSE_MILLISECONDS, destroyed);
  }

  #end(error: DeviceLostError | DisposedError): void {
    this.#ending ??= error;
    for (const reject of this.#pending) reject(this.#ending);
    this.#pending.clear();
  }
}

/** Waits for a promise to settle, but no longer than this, and tells whether it did. */
function within(milliseconds: number, promise: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = timers.after(milliseconds, () => resolve(false), { keepAlive: true });
    promise.catch(ignore).then(() => {
      cancel();
      resolve(true);
    });
  });
}

function tidy(message: string): string {
  return message.replace(DAWN_SOURCE_LINE, '').trim();
}
