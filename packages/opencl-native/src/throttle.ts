import type { Addon, Handle } from './addon.js';

const COMMANDS_PER_MARK = 4096;
const MAX_MARKS = 2;
const PAUSE_MILLISECONDS = 0.2;

const sleeper = new Int32Array(new SharedArrayBuffer(4));

/**
 * Keeps memory flat when commands come faster than the device runs them, since some drivers queue without limit. Far
 * ahead of the device, each command costs a short pause; no call waits for the device itself, which may never answer.
 */
export class Throttle {
  private readonly marks: Handle[] = [];
  private untilMark = COMMANDS_PER_MARK;

  constructor(
    private readonly addon: Addon,
    private readonly queue: Handle,
  ) {}

  beforeCommand(): void {
    if (--this.untilMark <= 0) {
      this.marks.push(this.addon.mark(this.queue));
      this.untilMark = COMMANDS_PER_MARK;
    }
    if (this.marks.length <= MAX_MARKS) return;
    if (this.addon.poll(this.marks[0], 0)) this.addon.release(this.marks.shift() as Handle);
    else Atomics.wait(sleeper, 0, 0, PAUSE_MILLISECONDS);
  }

  close(): void {
    for (const mark of this.marks.splice(0)) this.addon.release(mark);
  }
}
