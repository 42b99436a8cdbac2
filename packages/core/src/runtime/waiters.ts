/** What must end before a device's driver is closed, and how long disposal waits for it. */
import { timers } from '#host';
import { onAbort } from '../abort.js';

/** How long disposal waits for a driver, which may be stuck in a kernel that never ends. */
export const PATIENCE_MILLISECONDS = 3000;

export class Waiters {
  /** Work that ends by itself, such as a build. */
  #finite = 0;
  /** The driver's pending reads, writes and waits, even those whose callers have given up. */
  #atDriver = 0;
  /** How to reject each caller who is still waiting. */
  readonly #callers = new Set<(error: unknown) => void>();
  #onChange: (() => void) | undefined;

  get isDriverIdle(): boolean {
    return this.#atDriver === 0;
  }

  track<T>(promise: Promise<T>): Promise<T> {
    const end = (): void => {
      this.#finite--;
      this.#onChange?.();
    };
    this.#finite++;
    promise.then(end, end);
    return promise;
  }

  watch(promise: Promise<void>): void {
    const end = (): void => {
      this.#atDriver--;
      this.#onChange?.();
    };
    this.#atDriver++;
    promise.then(end, end);
  }

  wait<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        unsubscribe?.();
        this.#callers.delete(fail);
        this.#onChange?.();
      };
      const fail = (error: unknown): void => {
        reject(error);
        leave();
      };
      const unsubscribe = signal && onAbort(signal, () => fail(signal.reason));
      this.#callers.add(fail);
      promise.then((value) => {
        resolve(value);
        leave();
      }, fail);
      if (signal?.aborted) fail(signal.reason);
    });
  }

  /** Resolves once nobody waits, or else a fixed time after the last finite work has ended. */
  async drain(): Promise<void> {
    let deadline = timers.now() + PATIENCE_MILLISECONDS;
    while (this.#finite > 0 || (this.#callers.size > 0 && timers.now() < deadline)) {
      const isTimed = this.#finite === 0;
      await this.#change(isTimed ? deadline - timers.now() : undefined);
      if (!isTimed) deadline = timers.now() + PATIENCE_MILLISECONDS;
    }
  }

  /** Rejects every caller who still waits. */
  abandon(error: unknown): void {
    for (const fail of this.#callers) fail(error);
  }

  /** Resolves once the driver has no read, write or wait pending. */
  async driverIdle(): Promise<void> {
    while (!this.isDriverIdle) await this.#change();
  }

  #change(milliseconds?: number): Promise<void> {
    return new Promise((resolve) => {
      const cancel = milliseconds === undefined ? undefined : timers.after(milliseconds, resolve, { keepAlive: true });
      this.#onChange = () => {
        cancel?.();
        resolve();
      };
    });
  }
}
