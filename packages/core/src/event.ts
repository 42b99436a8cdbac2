import type { Device } from './contract/device.js';
import type { DeviceTimes } from './contract/driver.js';
import { inspectAs } from './inspect.js';
import { type WaitOptions, waitSignal } from './queue.js';
import type { Outcome } from './runtime/outcome.js';
import type { Scheduler } from './runtime/scheduler.js';
import type { Stream } from './runtime/stream.js';
import type { Timing } from './runtime/timing.js';

/** A command that was given to a queue. It holds nothing of the driver's, so it needs no disposal. */
export class ComputeEvent {
  /** @internal */
  readonly scheduler: Scheduler;
  /** @internal */
  readonly stream: Stream;
  /** @internal */
  readonly command: number;
  /** @internal */
  readonly outcome: Outcome | undefined;
  /** @internal */
  readonly timing: Timing | undefined;

  static {
    inspectAs(ComputeEvent, ({ device, times }) => ({ device: device.id, times }));
  }

  /** @internal */
  constructor(scheduler: Scheduler, stream: Stream, command: number, outcome: Outcome | undefined, timing?: Timing) {
    this.scheduler = scheduler;
    this.stream = stream;
    this.command = command;
    this.outcome = outcome;
    this.timing = timing;
  }

  /** The device that runs the command. */
  get device(): Device {
    return this.stream.openDevice.device;
  }

  /** When the command ran on the device. It is there after `wait()`, in a profiling context whose driver can time it. */
  get times(): DeviceTimes | undefined {
    return this.timing?.times;
  }

  /**
   * Resolves once the command has run, and rejects if it, or what it was computed from, has failed. It may also
   * wait for commands given to the same queue between this one and the call.
   */
  async wait(options?: WaitOptions): Promise<void> {
    const signal = waitSignal(options, 'wait');
    const { stream, outcome, timing } = this;
    const hasRun = stream.hasRun(this.command);
    outcome?.report(stream.parent);
    if (hasRun && !outcome?.pending && (!timing || this.scheduler.disposed)) return;
    if (!hasRun && !stream.parent) this.scheduler.assertOpen();
    const ran = hasRun ? Promise.resolve() : stream.settle();
    const succeeded = outcome ? Promise.all([ran, outcome.settled.then(() => outcome.report(stream.parent))]) : ran;
    await stream.openDevice.wait<unknown>(timing ? succeeded.then(() => timing.taken) : succeeded, signal);
  }
}
