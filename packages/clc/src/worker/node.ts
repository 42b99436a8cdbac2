import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { timers } from '@kernelport/core/plugin';
import type { Host } from './host.js';

export const host: Host = {
  async start({ name }, { onReply, onFailure }) {
    // Making a worker takes a few milliseconds, which should not add to those of loading this module.
    await timers.nextTurn();
    // The application's own loaders and preloaded modules, from its arguments or NODE_OPTIONS, would only slow the start.
    const options = { workerData: name, execArgv: [], env: {} };
    const worker = new Worker(new URL(import.meta.resolve('#worker-main')), options);
    worker.on('message', onReply).on('messageerror', onFailure).on('error', onFailure).on('exit', onFailure);
    return {
      post: (call) => worker.postMessage(call),
      keepAlive: (keep) => (keep ? worker.ref() : worker.unref()),
      terminate: () => worker.off('exit', onFailure).terminate(),
    };
  },

  loadNow: ({ name }) => createRequire(import.meta.url)(`#compilers/${name}`),
};
