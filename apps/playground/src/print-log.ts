const FIRST_LINES = 200;
const LATEST_LINES = 20;
/** The line with which a device ends the output of `printf` if it had no room for more. It gives no count. */
const PRINTF_OVERFLOW = /\n\[draw: (only the first \d+ calls of printf|printf's buffer of \d+ bytes is full).*\]\n$/;

/** What a run has printed: its first lines, however long it goes on, and the start of the latest frame that printed. */
export class PrintLog {
  readonly #first: string[] = [];
  #latest: string[] = [];
  #firstCount = 0;
  #count = 0;
  #countIsExact = true;
  #frame = 0;
  #linesOfFrame = 0;
  #frameIsAmongFirst = true;

  startFrame(frame: number): void {
    this.#frame = frame;
    this.#linesOfFrame = 0;
    this.#frameIsAmongFirst = this.#count < FIRST_LINES;
  }

  add(text: string): void {
    const kept = text.replace(PRINTF_OVERFLOW, '');
    if (kept !== text) this.#countIsExact = false;
    for (const line of kept.replace(/\n$/, '').split('\n')) this.#addLine(line);
  }

  /** Counts prints that the device had no room for. */
  addDropped(count: number): void {
    this.#count += count;
  }

  get text(): string {
    const latestCount = Math.max(this.#latest.length - 1, 0);
    const hidden = this.#count - this.#firstCount - latestCount;
    const amount = `${this.#countIsExact ? '' : 'at least '}${hidden} more ${hidden === 1 ? 'line' : 'lines'}`;
    const gap = hidden > 0 || !this.#countIsExact ? [`… and ${amount}`] : [];
    return [...this.#first, ...gap, ...this.#latest].join('\n');
  }

  #addLine(line: string): void {
    if (this.#linesOfFrame === 0 && this.#frame > 0) {
      const heading = `Frame ${this.#frame}:`;
      if (this.#frameIsAmongFirst) this.#first.push(heading);
      else this.#latest = [heading];
    }
    if (this.#firstCount < FIRST_LINES) {
      this.#first.push(line);
      this.#firstCount++;
    } else if (!this.#frameIsAmongFirst && this.#linesOfFrame < LATEST_LINES) {
      this.#latest.push(line);
    }
    this.#linesOfFrame++;
    this.#count++;
  }
}
