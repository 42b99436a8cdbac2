import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { ConformanceError } from '../assert.js';
import type { Fixture } from '../fixture.js';
import type { Job } from './scenarios.js';

const CHILD = fileURLToPath(new URL('./child.js', import.meta.url));

/** Shorter than the suite's own limit, so that a hung process is ended and not left behind. */
const HANG_MILLISECONDS = 500_000;

/** Runs a scenario in a new process, which must reach the scenario's end and then exit with status 0. */
export function runInProcess(fixture: Fixture, task: Omit<Job, 'module'>): Promise<void> {
  const job = JSON.stringify({ ...task, module: fixture.target.module });
  const options = { timeout: HANG_MILLISECONDS, killSignal: 'SIGKILL' } as const;
  return new Promise((resolve, reject) => {
    execFile(process.execPath, ['--expose-gc', CHILD, job], options, (error, stdout, stderr) => {
      if (!error && stdout.includes(`${task.scenario} ended`)) return resolve();
      const ending = error?.killed ? 'hung' : `exited with ${error?.signal ?? error?.code ?? 'work still to do'}`;
      reject(new ConformanceError(`The process ${ending}\n${stdout}${stderr}`));
    });
  });
}
