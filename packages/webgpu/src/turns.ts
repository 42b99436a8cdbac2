import { ignore } from './errors.js';

/** Keeps commands in the order of their calls while a long one is handed to the device piece by piece. */
export class Turns {
  #held = false;
  #waiting: (() => void)[] = [];

  /** Whether a command given now would have to wait. */
  get held(): boolean {
    return this.#held;
  }

  /** Runs a command now, or when its turn comes. */
  take<T>(command: () => Promise<T>): Promise<T> {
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

  /** Makes later commands wait until `work` settles. Call it in a command's turn. */
  holdFor(work: Promise<void>): Promise<void> {
    this.#held = true;
    work.catch(ignore).then(() => this.#release());
    return work;
  }

  #release(): void {
    this.#held = false;
    let started = 0;
    while (!this.#held && started < this.#waiting.length) this.#waiting[started++]();
    this.#waiting = this.#waiting.slice(started);
  }
}
