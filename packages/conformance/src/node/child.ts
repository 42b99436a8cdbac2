/** The main module of the processes and workers that cases start. */
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { equal, series } from '../assert.js';
import { Fixture } from '../fixture.js';
import { type Job, SCENARIOS } from './scenarios.js';

const job: Job = isMainThread ? JSON.parse(process.argv[2]) : workerData;

async function runScenario(): Promise<void> {
  const { default: target } = await import(job.module);
  await SCENARIOS[job.scenario](await Fixture.open(target), job);
}

async function runInWorker(): Promise<void> {
  const worker = new Worker(new URL(import.meta.url), { workerData: job });
  const [[message], [status]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
  equal([message, status], ['ended', 0], "The worker's message and status");
}

if (isMainThread) {
  await Promise.all(series(job.workers ?? 0, runInWorker));
  // Run after the workers, to show that their exit did not break the backend for the main thread.
  await runScenario();
  writeSync(process.stdout.fd, `${job.scenario} ended\n`);
  if (job.forceExit) process.exit();
} else {
  await runScenario();
  parentPort?.postMessage('ended');
}
