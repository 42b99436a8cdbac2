/**
 * Dawn settles its promises from a callback that it passes to the global `setImmediate`, again and again while any is
 * pending. Left to itself it would hang under a test's fake timers, keep a core busy for as long as a kernel runs, and
 * keep the process alive for work that has been abandoned. So during each call that can start the polling, the global
 * is swapped for a function that takes the callback, and it is scheduled here.
 */
import { timers } from '@kernelport/core/plugin';

/** A short command ends within this time. Polling for it without a turn of the event loop saves a fifth of the wait. */
const SPIN_MILLISECONDS = 0.15;
/** However many such commands follow one another, the event loop turns this often. */
const SLICE_MILLISECONDS = 2;
/** For this long after a request, the event loop keeps turning to poll. A pause after that adds about 1% to the wait. */
const BUSY_MILLISECONDS = 100;
/** Within that time, the longest gap between two polls is this, and this share of the wait so far. */
const GAP_MILLISECONDS = 0.02;
const GAP_SHARE = 1 / 64;
const PAUSE_MILLISECONDS = 1;
const BACKGROUND_PAUSE_MILLISECONDS = 50;

/** The callbacks that Dawn wants run: at most one for each of its instances. */
const polls: (() => void)[] = [];
const pending = { awaited: 0, background: 0 };
let lastRequestAt = 0;
/** How long the last request took, and when the present one is next worth a poll. */
let lastWait = 0;
let nextPollAt = 0;
let sliceEnd = 0;
let isPollDue = false;
let cancelPause: (() => void) | undefined;

/** Runs `action` once the caller's code yields. */
export function whenCallerYields(action: () => void): void {
  // A tick that a microtask asks for follows all microtasks, so an `await` of something settled does not count. The
  // fake `nextTick` of Jest, Vitest and Sinon, known by its `clock`, would never call back.
  Promise.resolve().then(() => ('clock' in process.nextTick ? action() : process.nextTick(action)));
}

/** Makes a call that gives a promise, and polls until that settles. */
export function request<T>(call: () => Promise<T>): Promise<T> {
  lastRequestAt = timers.now();
  nextPollAt = 0;
  return track('awaited', call);
}

/** Like `request`, but it does not keep the process alive. */
export function requestInBackground<T>(call: () => Promise<T>): Promise<T> {
  return track('background', call);
}

/** Lets Dawn settle what has finished, and tells whether it is still waiting for anything. */
export function pollNow(): boolean {
  takingPolls(() => {
    for (const poll of polls.splice(0)) poll();
  });
  return polls.length > 0;
}

function track<T>(kind: keyof typeof pending, call: () => Promise<T>): Promise<T> {
  const promise = takingPolls(call);
  const untrack = (): void => {
    if (--pending[kind] === 0 && kind === 'awaited') lastWait = timers.now() - lastRequestAt;
  };
  pending[kind]++;
  promise.then(untrack, untrack);
  schedule();
  return promise;
}

function takePoll(poll: () => void): void {
  polls.push(poll);
}

function takingPolls<T>(action: () => T): T {
  const scope: { setImmediate: unknown } = globalThis;
  const { setImmediate } = scope;
  scope.setImmediate = takePoll;
  try {
    return action();
  } finally {
    scope.setImmediate = setImmediate;
  }
}

function schedule(): void {
  if (isPollDue || polls.length === 0) return;
  cancelPause?.();
  cancelPause = undefined;
  const now = timers.now();
  // With no request of either kind, Dawn is waiting for one that the user made through a handle.
  if (pending.awaited === 0 && pending.background > 0) {
    cancelPause = timers.after(BACKGROUND_PAUSE_MILLISECONDS, pollAndSchedule);
  } else if (now - lastRequestAt > BUSY_MILLISECONDS) {
    cancelPause = timers.after(PAUSE_MILLISECONDS, pollAndSchedule, { keepAlive: true });
  } else {
    isPollDue = true;
    if (now - lastRequestAt < SPIN_MILLISECONDS && now < sliceEnd) whenCallerYields(pollAndSchedule);
    else timers.nextTurn().then(startSlice);
  }
}

function startSlice(): void {
  sliceEnd = timers.now() + SLICE_MILLISECONDS;
  pollAndSchedule();
}

/**
 * Each poll leaves an object with a finalizer, and collecting thousands of those stalls the thread. So polls are close
 * together only around the time that the last request took.
 */
function pollAndSchedule(): void {
  isPollDue = false;
  const now = timers.now();
  if (now >= nextPollAt) {
    const waited = now - lastRequestAt;
    nextPollAt =
      now + Math.min(Math.abs(lastWait - waited) / 4, GAP_MILLISECONDS + waited * GAP_SHARE, PAUSE_MILLISECONDS / 2);
    pollNow();
  }
  schedule();
}
