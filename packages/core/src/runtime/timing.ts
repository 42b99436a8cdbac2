import { timers } from '#host';
import type { DeviceTimes, DriverQueue } from '../contract/driver.js';

/** The timing of one command in a profiling context. */
export class Timing {
  /** Host times in milliseconds: when the driver got the command, and when it was known to be done. */
  submitted = 0;
  finished: number | undefined;
  /** Absent where the driver could not time the command. */
  times: DeviceTimes | undefined;
  /** Settles once the times are in; absent until the driver has the command. */
  taken: Promise<void> | undefined;

  constructor(readonly name: string) {}

  /** Call it just before the driver gets the command. */
  begin(): void {
    this.submitted = timers.now();
  }

  /** Call it just after. Only the first call counts, so a launch is timed without the copies that follow it. */
  take(queue: DriverQueue): Promise<void> {
    this.taken ??= (queue.timeLastCommand?.() ?? queue.wait()).then(
      (times) => {
        this.times = times || undefined;
        this.finished = timers.now();
      },
      () => {
        // A failed command has no times, and its failure is reported through its outcome.
      },
    );
    return this.taken;
  }
}
