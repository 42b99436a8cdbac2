import type { Timers } from './timers.js';

export const timers: Timers = {
  // The browser stamps an event from its own clock, whatever `performance` has been replaced with.
  now: () => new Event('').timeStamp,

  // Unlike a timer, a message is neither delayed by 4 ms nor throttled in a hidden tab.
  nextTurn: () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(undefined);
    }),

  after(milliseconds, action) {
    const signal = AbortSignal.timeout(milliseconds);
    signal.addEventListener('abort', action);
    return () => signal.removeEventListener('abort', action);
  },
};
