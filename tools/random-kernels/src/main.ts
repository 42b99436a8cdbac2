/** The command: hands batches of seeds to worker processes, and adds up their reports. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { type Options, readOptions } from './options.js';
import type { Report } from './worker.js';

const PROGRAMS_PER_BUILD = 10;
const PROGRAMS_PER_PROGRESS_LINE = 500;

class Run {
  private handedOut = 0;
  private compared = 0;
  private failed = 0;
  private crashed = false;
  private readonly deviceSeconds = new Map<string, number>();

  constructor(
    private readonly options: Options,
    private readonly args: string[],
  ) {}

  /** Whether every program that was compared agreed. */
  async complete(): Promise<boolean> {
    const { jobs, count } = this.options;
    await Promise.all(Array.from({ length: Math.min(jobs, Math.ceil(count / PROGRAMS_PER_BUILD)) }, () => this.work()));
    this.printTotals();
    for (const [name, seconds] of this.deviceSeconds) {
      console.log(`  ${name}: ${Math.round((1000 * seconds) / this.compared)} ms a program`);
    }
    return this.failed === 0 && !this.crashed;
  }

  private nextBatch(): number[] {
    const { seed, count, seconds } = this.options;
    const length = process.uptime() < seconds ? Math.min(PROGRAMS_PER_BUILD, count - this.handedOut) : 0;
    return Array.from({ length }, () => seed + this.handedOut++);
  }

  private async work(): Promise<void> {
    const worker = fork(new URL('worker.js', import.meta.url), this.args);
    const ended = once(worker, 'exit').then(([code, signal]) => String(signal ?? `status ${code}`));
    for (let seeds = this.nextBatch(); seeds.length > 0; seeds = this.nextBatch()) {
      worker.send(seeds);
      const answer = await Promise.race([once(worker, 'message'), ended]);
      if (typeof answer === 'string') {
        console.log(`seeds ${seeds[0]} to ${seeds.at(-1)}: the process ended with ${answer}`);
        this.crashed = true;
        return;
      }
      this.record(seeds.length, answer[0]);
    }
    worker.kill();
  }

  private record(count: number, { failedSeeds, devices }: Report): void {
    this.compared += count;
    this.failed += failedSeeds.length;
    for (const { name, seconds } of devices)
      this.deviceSeconds.set(name, (this.deviceSeconds.get(name) ?? 0) + seconds);
    if (this.compared % PROGRAMS_PER_PROGRESS_LINE === 0 && this.compared < this.options.count) this.printTotals();
  }

  private printTotals(): void {
    const { compared, failed, options } = this;
    console.log(
      `${compared - failed} of ${compared} ${options.size} programs agree (${Math.round(process.uptime())} s)`,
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
