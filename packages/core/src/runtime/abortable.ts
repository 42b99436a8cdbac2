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
 * How a command's signal reaches it. The `driver` stops it by itself. Otherwise it is dropped if it aborts while in
 * the backlog, and a `throttled` one stays there until the work before it has ended.
 */
export type Cancellation = 'driver' | 'throttled' | 'backlog';

/**
 * Gives a command to its stream with `submit`, which must skip it if the signal has aborted by its turn. The result
 * settles once the command has run, since only until then can an abort spoil what it wrote. An abort does not reject it.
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
  const watch = (): Completion => {
    if (!signal.aborted) return stream.wait();
    throttle.bypassed = true;
    return undefined;
  };
  if (cancellation === 'throttled') stream.submit(holdBack)?.catch(ignore);
  const completion = submit();
  if (cancellation !== 'driver') ran = stream.submit(watch);
  return Promise.all([completion, ran && openDevice.wait(ran, signal)]).then(ignore, (error) => {
    if (!signal.aborted) throw error;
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
  return stream.awaitOutcome(
    new Promise((resolve) => {
      const unsubscribe = onAbort(signal, () => {
        if (!stream.hasRun(command)) resolve(stream.failures.add(failureOf(signal)));
      });
      outcome.settled.then(resolve).then(unsubscribe);
    }),
  );
}
