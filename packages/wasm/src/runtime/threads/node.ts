import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Threads } from './threads.js';

export const threads: Threads = {
  shareMemory: true,
  cores: availableParallelism(),

  start(workerSource, { onMessage, onDeath }) {
    // The program's own loaders and preloaded modules, from its arguments or NODE_OPTIONS, would only slow the start.
    const worker = new Worker(`${workerSource}worker.serve(require('node:worker_threads').parentPort);`, {
      eval: true,
      execArgv: [],
      env: {},
    });
    worker.on('message', onMessage);
    worker.on('error', (error) => onDeath(`a worker thread failed: ${error}`));
    worker.unref();
    return {
      post: (message, transfer) => worker.postMessage(message, transfer),
      keepAlive: (keep) => (keep ? worker.ref() : worker.unref()),
      async terminate() {
        await worker.terminate();
      },
    };
  },
};
