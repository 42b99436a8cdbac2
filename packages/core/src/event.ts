import type { Device } from './contract/device.js';
import type { DeviceTimes } from './contract/driver.js';
import { inspectAs } from './inspect.js';
import type { Lane } from './runtime/lane.js';
import type { Outcome } from './runtime/outcome.js';
import type { Session } from './runtime/session.js';
import type { Stamp } from './runtime/stamp.js';

/** A command that was given to a queue. It holds nothing of the driver's, so it needs no disposal. */
export class ComputeEvent {
  /** @internal */
  readonly session: Session;
  /** @internal */
  readonly lane: Lane;
  /** @internal */
  readonly command: number;
  /** @internal */
  readonly outcome: Outcome | undefined;
  /** @internal */
  readonly stamp: Stamp | undefined;

  static {
    inspectAs(ComputeEvent, ({ device, times }) => ({ device: device.id, times }));
  }

  /** @internal */
  constructor(session: Session, lane: Lane, command: number, outcome: Outcome | undefined, stamp?: Stamp) {
    this.session = session;
    this.lane = lane;
    this.command = command;
    this.outcome = outcome;
    this.stamp = stamp;
  }

  /** The device that runs the command. */
  get device(): Device {
    return this.lane.port.device;
  }

  /** When the command ran on the device. It is there after `wait()`, in a profiling context whose driver can time it. */
  get times(): DeviceTimes | undefined {
    return this.stamp?.times;
  }

  /**
   * Resolves once the command has run, and rejects if it, or what it was computed from, failed. It may also wait for
   * commands given to the same queue between this one and the call.
   */
  async wait(): Promise<void> {
    if (this.command > this.lane.completed) {
      this.session.assertOpen();
      await this.lane.settle();
    }
    await this.outcome?.settled;
    this.outcome?.report();
    await this.stamp?.taken;
  }
}
