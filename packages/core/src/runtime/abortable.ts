/** What a signal adds to a command. */
import { onAbort } from '../abort.js';
import { ignore } from '../checks.js';
import type { Completion } from '../contract/driver.js';
import type { Failure, Outcome } from './outcome.js';
import type { Stream } from './stream.js';

/** An abort is one failure however many commands it ends, so a caller who has seen it once is not told again. */
const failures = new WeakMap<AbortSignal, Failure>();

function failureOf(signal: AbortSignal): Failure {
  const failure = failures.get(signal) ?? { error: signal.reason, seen: false };
  failures.set(signal, failure);
  return failure;
}

/**
 * How an abort stops a command:
 * - `backlog`: it is dropped if it is still in its stream's backlog.
 * - `throttled`: the same, and it is kept in the backlog until the work before it has ended.
 * - `driver`: the driver also stops it later.
 */
export type Cancellation = 'driver' | 'throttled' | 'backlog';

/**
 * Gives a command to its stream with `submit`, which must skip it if the signal has aborted by its turn. The result
 * settles once the command has run, since only until then can an abort spoil what it wrote. It rejects only for the
 * command's own failure: `abortableOutcome` reports an abort.
 */
export function submitAbortable(
  stream: Stream,
  name: string,
  signal: AbortSignal,
  cancellation: Cancellation,
  submit: () => Completion,
): Promise<void> {
  const { openDevice, throttle } = stream;
  let ran: Completion;
  const holdBack = (): undefined => {
    if (signal.aborted) return;
    const admitted = throttle.admit(name, signal, async () => ran);
    stream.hold(openDevice.wait(admitted, signal));
  };
  const waitUntilRun = (): Completion => {
    if (!signal.aborted) return stream.wait();
    // It was dropped, so its end says nothing of the work before it.
    throttle.bypassed = true;
    return undefined;
  };
  if (cancellation === 'throttled') stream.submit(holdBack)?.catch(ignore);
  const completion = submit();
  if (cancellation !== 'driver') ran = stream.submit(waitUntilRun);
  return Promise.all([completion, ran]).then(ignore, (error) => {
    if (!signal.aborted || error !== signal.reason) throw error;
  });
}

/** The outcome of a stream's command, which also fails as soon as the signal aborts, unless the command has run. */
export function abortableOutcome(
  stream: Stream,
  command: number,
  signal: AbortSignal,
  outcome: Outcome | undefined,
): Outcome | undefined {
  if (outcome === undefined) return undefined;
  return stream.failures.expect(
    new Promise((resolve) => {
      const unsubscribe = onAbort(signal, () => {
        if (!stream.hasRun(command)) resolve(stream.failures.add(failureOf(signal)));
      });
      outcome.settled.then(resolve).then(unsubscribe);
    }),
  );
}
