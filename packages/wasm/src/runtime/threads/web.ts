import { workerSource } from '../worker-source.js';
import type { Threads } from './threads.js';

let scriptUrl: string | undefined;

export const threads: Threads = {
  shareMemory: globalThis.crossOriginIsolated === true,
  cores: globalThis.navigator?.hardwareConcurrency ?? 1,

  start({ onMessage, onDeath }) {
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

  // Unlike a timer, a message is neither delayed by 4 ms nor throttled in a hidden tab.
  nextTurn: () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(undefined);
    }),
};
