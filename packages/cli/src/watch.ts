/** Runs jobs again whenever a file that they read changes. */
import { existsSync, type FSWatcher, watch } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { ComputeError } from '@kernelport/core';

export interface Job {
  readonly name: string;
  /** The absolute paths that it has read or looked for. Each run may add to them. */
  readonly inputs: ReadonlySet<string>;
  run(): Promise<void>;
}

/** An editor's save is often several events. */
const SETTLING_MILLISECONDS = 50;

function nearestFolder(path: string): string {
  const folder = dirname(path);
  return existsSync(folder) || folder === path ? folder : nearestFolder(folder);
}

/** Reports each result on standard error, and ends only with the process. */
export async function keepCurrent(jobs: readonly Job[]): Promise<never> {
  const stale = new Set(jobs);
  const watchers = new Map<string, FSWatcher>();
  let wake = (): void => {};

  function noteChange(event: string, folder: string, name: string): void {
    // A folder that is itself renamed or deleted reports its own name.
    const changed = name === basename(folder) ? folder : join(folder, name);
    const isChanged = (input: string): boolean =>
      input === changed || (event === 'rename' && input.startsWith(changed + sep));
    for (const job of jobs) if ([...job.inputs].some(isChanged)) stale.add(job);
    wake();
  }

  // Folders are watched, since editors replace a file when they save it, and a missing include may yet be made.
  function watchInputs({ inputs }: Job): void {
    for (const folder of new Set([...inputs].map(nearestFolder))) {
      const watcher = watch(folder, (event, name) => noteChange(event, folder, name ?? ''));
      // An older watcher may be of a folder that has since been deleted and made again.
      watchers.get(folder)?.close();
      watchers.set(
        folder,
        watcher.on('error', () => watcher.close()),
      );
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
      console.error(error ? error.message : `Wrote the module of ${job.name}`);
    }
    while (stale.size === 0) await new Promise<void>((resolve) => (wake = resolve));
    await new Promise((resolve) => setTimeout(resolve, SETTLING_MILLISECONDS));
  }
}
