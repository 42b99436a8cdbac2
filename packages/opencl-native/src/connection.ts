import { type ComputeError, DeviceLostError, DisposedError } from '@kernelport/core';
import { type DeviceTimes, timers } from '@kernelport/core/plugin';
import type { Addon, Build, DeviceFacts, Handle } from './addon.js';
import { messageOf, showsLoss, toComputeError } from './errors.js';
import { driverFaults } from './faults/driver-faults.js';
import { Heartbeat } from './heartbeat.js';
import { Releaser } from './releaser.js';
import { microsecondsLeft, shareEventLoop } from './time-slice.js';

const WATCHDOG_MILLISECONDS = 250;

/** How long to spin for a command before a thread takes over. On a CPU device, spinning takes a core from the kernel. */
const SPIN_MICROSECONDS = { cpu: 100, other: 1000 };

/** Device clocks may count from 1970, which leaves a double no room for nanoseconds. This is about 18 minutes. */
const CLOCK_HEADROOM = 1n << 40n;

const NANOSECONDS_PER_APPLE_TICK = 1000 / 24;

type Waiter = (error: ComputeError) => void;

/** A native context, with all waiting on it: every wait ends when the device is lost, whatever the driver does. */
export class Connection {
  readonly lost: Promise<string>;
  readonly releaser: Releaser;
  private announceLoss!: (cause: string) => void;
  /** Set for good once the device is lost or closed. */
  private ending: ComputeError | undefined;
  private readonly waiters = new Set<Waiter>();
  /** The watchdog runs only while someone waits, and is what keeps the process alive meanwhile. */
  private stopWatchdog: (() => void) | undefined;
  private readonly spinMicroseconds: number;
  private readonly heartbeat: Heartbeat | undefined;
  private clockOrigin: bigint | undefined;

  constructor(
    readonly addon: Addon,
    readonly context: Handle,
    readonly device: DeviceFacts,
    readonly profiling: boolean,
  ) {
    this.spinMicroseconds = device.type === 'cpu' ? SPIN_MICROSECONDS.cpu : SPIN_MICROSECONDS.other;
    this.heartbeat = device.remote ? new Heartbeat(addon, context) : undefined;
    this.releaser = new Releaser(addon, device);
    this.lost = new Promise((resolve) => {
      this.announceLoss = resolve;
    });
  }

  get ended(): boolean {
    return this.ending !== undefined;
  }

  /** The error to throw for one from the addon. */
  explain(error: unknown): ComputeError {
    if (showsLoss(error)) {
      this.lose(`${messageOf(error)}. A kernel that reads or writes outside its buffers is the usual cause`);
    }
    return this.ending ?? toComputeError(error);
  }

  /** Calls one of the addon's functions that give a promise, and waits for it. */
  async ask<T>(question: (addon: Addon) => Promise<T>): Promise<T> {
    if (this.ending) throw this.ending;
    let waiter!: Waiter;
    try {
      return await new Promise<T>((resolve, reject) => {
        waiter = reject;
        this.waiters.add(waiter);
        if (!this.stopWatchdog) this.startWatchdog();
        question(this.addon).then(resolve, reject);
      });
    } catch (error) {
      throw this.explain(error);
    } finally {
      this.forget(waiter);
    }
  }

  /** `ask`, for something that runs the driver's compiler. */
  askCompiler<T>(question: (addon: Addon) => Promise<T>): Promise<T> {
    return Heartbeat.whileBuilding(this.ask(question));
  }

  buildSource(text: string, flags: readonly string[]): Promise<Build> {
    return this.askCompiler((addon) => addon.buildSource(this.context, text, ...flags));
  }

  /** Makes a call to the addon, and explains its failure. */
  explained<T>(call: () => T): T {
    try {
      return call();
    } catch (error) {
      throw this.explain(error);
    }
  }

  /** Releases a program with its kernels. */
  discard({ program, kernels }: Pick<Build, 'program' | 'kernels'>): void {
    for (const { handle } of kernels) this.releaser.release(handle);
    if (program !== undefined) this.releaser.release(program);
  }

  /** Waits for a command and releases its event. It gives the command's times if they are wanted. */
  async complete(event: Handle, timed = this.profiling): Promise<DeviceTimes | undefined> {
    try {
      let hasRun = false;
      // A spin that the end of a slice cuts short goes on in the next, since waking a thread takes far longer than a turn.
      for (let left = this.spinMicroseconds; left > 0 && !hasRun; ) {
        // Even a microtask's delay lets the caller give other queues their work before this one spins.
        await shareEventLoop();
        if (this.waiters.size > 0) left = 0;
        const spin = Math.min(left, microsecondsLeft());
        hasRun = this.addon.poll(event, spin);
        left -= spin;
      }
      if (!hasRun) await this.ask((addon) => addon.wait(event));
      return timed ? this.timesOf(event) : undefined;
    } catch (error) {
      throw this.explain(error);
    } finally {
      this.addon.release(event);
    }
  }

  /** Rejects every wait. The addon keeps what the driver may still use until the driver is done, if it ever is. */
  close(): void {
    this.end(new DisposedError('The context was disposed'));
    this.addon.release(this.context);
  }

  private timesOf(event: Handle): DeviceTimes {
    const { start, end } = this.addon.getTimes(event);
    this.clockOrigin ??= start > CLOCK_HEADROOM ? start - CLOCK_HEADROOM : 0n;
    const unit = driverFaults['times-in-ticks'].affects(this.device) ? NANOSECONDS_PER_APPLE_TICK : 1;
    return { start: unit * Number(start - this.clockOrigin), end: unit * Number(end - this.clockOrigin) };
  }

  private startWatchdog(): void {
    const check = (): void => {
      this.startWatchdog();
      this.checkDevice();
    };
    this.stopWatchdog = timers.after(WATCHDOG_MILLISECONDS, check, { keepAlive: true });
  }

  private checkDevice(): void {
    try {
      if (!this.addon.isAvailable(this.context)) this.lose('its driver reports that it is no longer available');
      else if (this.heartbeat?.tick() === false) this.lose('its server has stopped answering');
    } catch (error) {
      this.lose(messageOf(error));
    }
  }

  private lose(cause: string): void {
    if (this.ending) return;
    this.announceLoss(cause);
    this.end(new DeviceLostError(`${this.device.name} was lost: ${cause}`));
  }

  private end(error: ComputeError): void {
    this.ending ??= error;
    this.releaser.queues.clear();
    for (const reject of this.waiters) reject(this.ending);
  }

  private forget(waiter: Waiter): void {
    this.waiters.delete(waiter);
    if (this.waiters.size > 0) return;
    this.stopWatchdog?.();
    this.stopWatchdog = undefined;
  }
}
