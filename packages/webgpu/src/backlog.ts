import { ignore } from './ignore.js';

/** Keeps commands in the order of their calls while a long transfer is handed to the device piece by piece. */
export class Backlog {
  #held = false;
  #waiting: (() => void)[] = [];
  #next = 0;

  /** Whether a command given now would have to wait. */
  get held(): boolean {
    return this.#held;
  }

  /** Runs a command now, or when its turn comes. */
  run<T>(command: () => Promise<T>): Promise<T> {
    if (!this.#held) return command();
    return new Promise((resolve, reject) => {
      this.#waiting.push(() => {
        try {
          resolve(command());
        } catch (error) {
          reject(error);
        }
      });
    });
  }

  /** Makes later commands wait until `work` settles. Only the command whose turn it is may call it. */
  holdFor(work: Promise<void>): Promise<void> {
    this.#held = true;
    work.catch(ignore).then(() => this.#release());
    return work;
  }

  #release(): void {
    this.#held = false;
    while (!this.#held && this.#next < this.#waiting.length) {
      const command = this.#waiting[this.#next];
      this.#waiting[this.#next++] = ignore;
      command();
    }
    // Dropping the front at every release would cost the whole backlog's length each time.
    if (this.#next * 2 < this.#waiting.length) return;
    this.#waiting = this.#waiting.slice(this.#next);
    this.#next = 0;
  }
}
