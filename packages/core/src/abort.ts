/** Listening to abort signals. One signal may cover thousands of commands, and gets a single listener for them all. */

interface Subscription {
  readonly actions: Set<() => void>;
  readonly listener: () => void;
}

const subscriptions = new WeakMap<AbortSignal, Subscription>();

function subscribe(signal: AbortSignal): Subscription {
  const actions = new Set<() => void>();
  const listener = (): void => {
    for (const action of actions) action();
  };
  signal.addEventListener('abort', listener);
  subscriptions.set(signal, { actions, listener });
  return { actions, listener };
}

/**
 * Calls `action` when a signal that has not yet aborted does, unless the result is called first. Unlike
 * `addEventListener`, it takes constant time however many actions the signal has, and never warns of a leak.
 */
export function onAbort(signal: AbortSignal, action: () => void): () => void {
  const { actions, listener } = subscriptions.get(signal) ?? subscribe(signal);
  const own = (): void => action();
  actions.add(own);
  return () => {
    if (!actions.delete(own) || actions.size > 0) return;
    signal.removeEventListener('abort', listener);
    subscriptions.delete(signal);
  };
}

/** Settles as `work` does, or rejects with the signal's reason if that aborts first. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    work.then(resolve, reject).then(onAbort(signal, abort));
  });
}

/** A signal that aborts when either does. */
export function eitherSignal(first: AbortSignal | undefined, second: AbortSignal | undefined): AbortSignal | undefined {
  return first && second && first !== second ? AbortSignal.any([first, second]) : (first ?? second);
}
