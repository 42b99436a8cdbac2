/** The command's handle on one worker process, which is started when first needed, and again after a crash. */
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { Jobs } from './worker.js';

/** How a process ended in the middle of a job. */
export class Crash {
  constructor(readonly cause: string) {}
}

export class WorkerProcess {
  #running: { readonly child: ChildProcess; readonly ended: Promise<Crash> } | undefined;

  constructor(private readonly args: readonly string[]) {}

  async run<Job extends keyof Jobs>(
    job: Job,
    input: Parameters<Jobs[Job]>[0],
  ): Promise<Awaited<ReturnType<Jobs[Job]>> | Crash> {
    this.#running ??= await this.#start();
    const { child, ended } = this.#running;
    child.send({ job, input });
    const answer = await Promise.race([once(child, 'message'), ended]);
    if (!(answer instanceof Crash)) return answer[0];
    this.#running = undefined;
    return answer;
  }

  stop(): void {
    this.#running?.child.kill();
  }

  async #start(): Promise<{ child: ChildProcess; ended: Promise<Crash> }> {
    const child = fork(new URL('worker.js', import.meta.url), this.args, { serialization: 'advanced' });
    const ended = once(child, 'exit').then(([code, signal]) => new Crash(signal ?? `status ${code}`));
    const first = await Promise.race([once(child, 'message'), ended]);
    if (first instanceof Crash)
      throw new Error(`The devices could not be opened: the process ended with ${first.cause}`);
    return { child, ended };
  }
}
