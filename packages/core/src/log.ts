/** Past this many lines, the oldest go. */
const KEPT_LINES = 1000;

/** What a context has to say that is not an error. */
export class Log {
  #lines: string[] = [];

  readonly add = (message: string): void => {
    if (this.#lines.push(message) > KEPT_LINES) this.#lines.shift();
  };

  get text(): string {
    return this.#lines.map((line) => `${line}\n`).join('');
  }

  take(): string {
    const { text } = this;
    this.#lines = [];
    return text;
  }
}
