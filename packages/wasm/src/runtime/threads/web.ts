import type { Threads } from './threads.js';

let scriptUrl: string | undefined;

export const threads: Threads = {
  shareMemory: globalThis.crossOriginIsolated === true,
  cores: globalThis.navigator?.hardwareConcurrency ?? 1,

  start(workerSource, { onMessage, onDeath }) {
    scriptUrl ??= URL.createObjectURL(new Blob([workerSource, 'worker.serve(self);'], { type: 'text/javascript' }));
    const worker = new Worker(scriptUrl);
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onerror = ({ message }) =>
      onDeath(
        `a worker failed: ${message ?? "it could not start; a content security policy must allow 'blob:' workers"}`,
      );
    return {
      post: (message, transfer = []) => worker.postMessage(message, transfer),
      keepAlive() {},
      terminate: async () => worker.terminate(),
    };
  },
};
