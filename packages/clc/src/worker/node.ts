import { Worker } from 'node:worker_threads';
import { packageRequire, timers } from '@kernelport/core/plugin';
import type { Host } from './host.js';
import type { CompilerModule } from './protocol.js';

/** It throws in a bundle that runs without this package installed, and programs are then compiled without a worker. */
const ownRequire = () => packageRequire('@kernelport/clc', import.meta.url);

export const host: Host = {
  async start({ name }, { onReply, onFailure }) {
    // Making a worker takes a few milliseconds, which should not add to those of loading this module.
    await timers.nextTurn();
    // The application's own loaders and preloaded modules, from its arguments or NODE_OPTIONS, would only slow the start.
    const options = { workerData: name, execArgv: [], env: {} };
    const worker = new Worker(ownRequire().resolve('#worker-main'), options);
    worker.on('message', onReply).on('messageerror', onFailure).on('error', onFailure).on('exit', onFailure);
    return {
      post: (call) => worker.postMessage(call),
      keepAlive: (keep) => (keep ? worker.ref() : worker.unref()),
      terminate: () => worker.off('exit', onFailure).terminate(),
    };
  },

  loadNow: ({ name }) => ownRequire()(`#compilers/${name}`) as CompilerModule,
};
