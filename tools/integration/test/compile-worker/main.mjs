/** Prints the outcome of the scenario on the backend that the argument names. It must then exit by itself. */
import { Worker, workerData } from 'node:worker_threads';
import { run } from './scenario.mjs';

const [backend, place] = workerData ?? process.argv.slice(2);
if (place === 'in-a-worker') new Worker(new URL(import.meta.url), { workerData: [backend] });
else console.log(JSON.stringify(await run(backend, Worker)));
