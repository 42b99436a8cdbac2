/// <reference lib="es2024.sharedmemory" />
import { performance } from 'node:perf_hooks';
import { scheduler } from 'node:timers/promises';
import type { MessagePort } from 'node:worker_threads';
import type { Timers } from './timers.js';

/** The engine's timer does not keep a process alive, so a port that nobody writes to does. */
let idlePort: MessagePort | undefined;
let holds = 0;

function holdProcess(change: 1 | -1): void {
  // The global, because `node:worker_threads` takes long to load.
  idlePort ??= Object.assign(new MessageChannel().port1, { onmessage() {} }) as unknown as MessagePort;
  holds += change;
  if (holds > 0) idlePort.ref();
  else idlePort.unref();
}

export const timers: Timers = {
  now: () => performance.now(),

  // This is `setImmediate` under a name that fake timers leave alone.
  nextTurn: () => scheduler.yield(),

  // Each of Node's own timers is faked by some framework. A wait on shared memory is timed by the engine itself.
  after(milliseconds, action, { keepAlive = false } = {}) {
    const cell = new Int32Array(new SharedArrayBuffer(4));
    let pending = true;
    const cancel = (): void => {
      if (pending && keepAlive) holdProcess(-1);
      pending = false;
      Atomics.notify(cell, 0);
    };
    if (keepAlive) holdProcess(1);
    Promise.resolve(Atomics.waitAsync(cell, 0, 0, Math.max(milliseconds, 1)).value).then(() => {
      if (!pending) return;
      cancel();
      action();
    });
    return cancel;
  },
};
