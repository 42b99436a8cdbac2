/** Runs jobs again whenever a file that they read changes. */
import { existsSync, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { ComputeError } from '@kernelport/core';

export interface Job {
  readonly name: string;
  /** The absolute paths that it has read. Each run may add to them. */
  readonly inputs: ReadonlySet<string>;
  run(): Promise<void>;
}

/** An editor's save is often several events. */
const SETTLING_MILLISECONDS = 50;

/** Reports each result on standard error, and ends only with the process. */
export async function keepCurrent(jobs: readonly Job[]): Promise<never> {
  const stale = new Set(jobs);
  const failed = new Set<Job>();
  const folders = new Set<string>();
  let wake = (): void => {};

  // Folders are watched, since editors replace a file when they save it, and a missing include may yet be made.
  function watchInputs({ inputs }: Job): void {
    for (const folder of [...inputs].map(dirname)) {
      if (folders.has(folder) || !existsSync(folder)) continue;
      folders.add(folder);
      watch(folder, (event, name) => {
        const path = join(folder, name ?? '');
        for (const job of jobs) if (job.inputs.has(path) || (event === 'rename' && failed.has(job))) stale.add(job);
        wake();
      }).on('error', () => folders.delete(folder));
    }
  }

  for (;;) {
    for (const job of [...stale]) {
      stale.delete(job);
      watchInputs(job);
      const error = await job
        .run()
        .catch((thrown) => (thrown instanceof ComputeError ? thrown : Promise.reject(thrown)));
      watchInputs(job);
      if (error) failed.add(job);
      else failed.delete(job);
      console.error(error ? error.message : `Wrote the module of ${job.name}`);
    }
    while (stale.size === 0) await new Promise<void>((resolve) => (wake = resolve));
    await new Promise((resolve) => setTimeout(resolve, SETTLING_MILLISECONDS));
  }
}
