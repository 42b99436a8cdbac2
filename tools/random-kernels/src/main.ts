/** The command: shares the seeds among worker processes, adds up their reports, and then reduces what differed. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Options, readOptions } from './options.js';
import { generate } from './program.js';
import type { Finding, Report } from './worker.js';
import { Crash, WorkerProcess } from './worker-process.js';

const PROGRAMS_PER_BUILD = 10;
const PROGRAMS_PER_PROGRESS_LINE = 500;

class Run {
  readonly #workers: WorkerProcess[];
  readonly #deadline: number;
  readonly #failedSeeds = new Set<number>();
  readonly #toReduce: Finding[] = [];
  readonly #deviceSeconds = new Map<string, number>();
  #handedOut = 0;
  #compared = 0;

  constructor(
    private readonly options: Options,
    args: readonly string[],
  ) {
    this.#workers = Array.from({ length: Math.min(options.jobs, options.count) }, () => new WorkerProcess(args));
    this.#deadline = Date.now() + 1000 * options.seconds;
  }

  /** Whether every program that was compared agreed. */
  async complete(): Promise<boolean> {
    if (this.options.save) mkdirSync(this.options.save, { recursive: true });
    try {
      await Promise.all(this.#workers.map((worker) => this.#compareBatches(worker)));
      this.#printTotals();
      for (const [name, seconds] of this.#deviceSeconds) {
        console.log(`  ${name}: ${Math.round((1000 * seconds) / this.#compared)} ms a program`);
      }
      await Promise.all(this.#workers.map((worker) => this.#reduceFindings(worker)));
    } finally {
      for (const worker of this.#workers) worker.stop();
    }
    return this.#failedSeeds.size === 0;
  }

  async #compareBatches(worker: WorkerProcess): Promise<void> {
    const { seed, count } = this.options;
    while (this.#handedOut < count && Date.now() < this.#deadline) {
      const length = Math.min(PROGRAMS_PER_BUILD, count - this.#handedOut);
      const seeds = Array.from({ length }, () => seed + this.#handedOut++);
      await this.#compare(worker, seeds);
    }
  }

  /** After a crash each seed is tried alone, to find which is to blame. */
  async #compare(worker: WorkerProcess, seeds: readonly number[]): Promise<void> {
    const answer = await worker.run('compare', seeds);
    if (answer instanceof Crash && seeds.length > 1) {
      for (const seed of seeds) await this.#compare(worker, [seed]);
      return;
    }
    if (answer instanceof Crash) this.#fail(seeds[0], `seed ${seeds[0]}: the process ended with ${answer.cause}`);
    else this.#record(answer);
    for (const _ of seeds) {
      if (++this.#compared % PROGRAMS_PER_PROGRESS_LINE === 0 && this.#compared < this.options.count)
        this.#printTotals();
    }
  }

  #record({ findings, devices }: Report): void {
    for (const finding of findings) this.#fail(finding.seed, finding.description);
    if (this.options.reduce) this.#toReduce.push(...findings);
    for (const { name, seconds } of devices)
      this.#deviceSeconds.set(name, (this.#deviceSeconds.get(name) ?? 0) + seconds);
  }

  #fail(seed: number, description: string): void {
    this.#failedSeeds.add(seed);
    this.#show(`${seed}.cl`, description, generate(seed, this.options.size, this.options.floats).source);
  }

  async #reduceFindings(worker: WorkerProcess): Promise<void> {
    while (this.#toReduce.length > 0 && Date.now() < this.#deadline) {
      const finding = this.#toReduce.shift() as Finding;
      const { seed, device, description } = finding;
      const source = await worker.run('reduce', { ...finding, deadline: this.#deadline });
      if (source instanceof Crash) console.log(`seed ${seed}: while reducing, the process ended with ${source.cause}`);
      else this.#show(`${seed}-reduced-${device}.cl`, `reduced from ${description}`, source);
    }
  }

  #show(fileName: string, description: string, source: string): void {
    const { save, quiet } = this.options;
    console.log(description);
    if (save) writeFileSync(join(save, fileName), source);
    else if (!quiet) console.log(source);
  }

  #printTotals(): void {
    const agreed = this.#compared - this.#failedSeeds.size;
    console.log(
      `${agreed} of ${this.#compared} ${this.options.size} programs agree (${Math.round(process.uptime())} s)`,
    );
  }
}

try {
  const args = process.argv.slice(2);
  process.exitCode = (await new Run(readOptions(args), args).complete()) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
