/** What the transfer methods of buffers and images share: choosing the queue, the byte order, and awaiting the result. */
import { ignore } from './checks.js';
import type { DataType } from './contract/data-type.js';
import { ArgumentError } from './errors.js';
import type { ComputeEvent } from './event.js';
import { arrayClassOf, bytesFor, newHostArray, type TypedArray } from './layout/arrays.js';
import { countElements, packAll } from './layout/pack.js';
import { HOST_ORDER, inOrder, swapElements } from './layout/swap.js';
import type { CommandOptions } from './queue.js';
import { commandPromise } from './runtime/command-promise.js';
import type { OpenDevice } from './runtime/open-device.js';
import type { Command, Scheduler } from './runtime/scheduler.js';
import type { Span } from './runtime/storage.js';
import type { Stream } from './runtime/stream.js';
import { copyCommand, readCommand, stillWhole, writeCommand } from './runtime/transfers.js';

/** The bytes of data for elements of `type`, in host order: an array's own, or a list's packed. */
export function hostBytes(type: DataType | undefined, data: unknown): Uint8Array {
  const bytes = type && Array.isArray(data) ? packAll(type, data, HOST_ORDER) : bytesFor(type, data, 'The data');
  countElements(bytes.length, type);
  return bytes;
}

/** The device that holds a span's data now. */
export function homeOf(scheduler: Scheduler, { storage }: Span): OpenDevice {
  return storage.source?.openDevice ?? scheduler.primary;
}

function issue(
  scheduler: Scheduler,
  stream: Stream,
  span: Span,
  options: CommandOptions,
  command: Command,
): ComputeEvent {
  return span.byteLength === 0 ? scheduler.issueNothing(stream, options) : scheduler.issue(stream, command, options);
}

/** Where a change goes: every copy of a shared buffer, unless the options name a place. */
function targetStreams(scheduler: Scheduler, target: Span, options: CommandOptions, source = target): Stream[] {
  const chosen = scheduler.streamOf(options);
  if (chosen || !target.storage.access) return [chosen ?? homeOf(scheduler, source).stream];
  const live = scheduler.openDevices.filter((openDevice) => !openDevice.loss);
  return live.length > 0 ? live.map((openDevice) => openDevice.stream) : [homeOf(scheduler, source).stream];
}

/** Issues a command that changes `target`, by default on the device that holds `source`. */
export function changeSpan(
  scheduler: Scheduler,
  target: Span,
  options: CommandOptions,
  commandFor: (stream: Stream) => Command,
  source?: Span,
): ComputeEvent {
  const events = targetStreams(scheduler, target, options, source).map((stream) =>
    issue(scheduler, stream, target, options, commandFor(stream)),
  );
  return events.length === 1 ? events[0] : scheduler.issueNothing(events[0].stream, { waitFor: events });
}

export function copySpan(scheduler: Scheduler, source: Span, target: Span, options: CommandOptions): ComputeEvent {
  return changeSpan(scheduler, target, options, () => copyCommand(source, target), source);
}

export async function readSpan(
  scheduler: Scheduler,
  span: Span,
  type: DataType | undefined,
  options: CommandOptions & { readonly into?: TypedArray },
): Promise<TypedArray> {
  const stream = scheduler.streamOf(options) ?? homeOf(scheduler, span).stream;
  const { into } = options;
  const ArrayClass = arrayClassOf(type);
  const array = into ?? newHostArray(ArrayClass, span.dataBytes / ArrayClass.BYTES_PER_ELEMENT);
  const bytes = array === into ? bytesFor(type, into, 'into') : new Uint8Array(array.buffer);
  if (bytes.length !== span.dataBytes) {
    throw new ArgumentError(`into must hold exactly ${span.dataBytes} bytes; it holds ${bytes.length}`);
  }
  const { outcome, command } = issue(scheduler, stream, span, options, readCommand(span, bytes, array === into));
  const { openDevice } = stream;
  const own = bytes.length > 0 ? stream.lastOutcome : undefined;
  if (outcome) await openDevice.wait(outcome.settled);
  // Reading spoilt memory may fail in the driver too, which is nothing new for `finish` to report.
  if (outcome?.failure) own?.settled.then((failure) => failure !== outcome.failure && own.report()).catch(ignore);
  // A failure can be known before the driver is done with the caller's array.
  if (outcome?.failure && array === into) await openDevice.wait(stream.settle(), options.signal).catch(ignore);
  outcome?.report(stream.parent);
  if (bytes.length > 0) stream.markRun(command);
  stillWhole(bytes, span);
  if (type && openDevice.device.byteOrder !== HOST_ORDER) swapElements(bytes, type);
  return array;
}

/** `bytes` are in host order. */
export function writeSpan(
  scheduler: Scheduler,
  span: Span,
  type: DataType | undefined,
  bytes: Uint8Array,
  isCallersArray: boolean,
  options: CommandOptions,
): Promise<void> {
  const events = targetStreams(scheduler, span, options).map((stream) => {
    const ordered = inOrder(bytes, type, stream.openDevice.device.byteOrder);
    return issue(scheduler, stream, span, options, writeCommand(span, ordered, ordered === bytes && isCallersArray));
  });
  return completionOf(events);
}

/** The promise of a write that could not be issued. */
export function refusedWrite(error: unknown, options: CommandOptions | undefined): Promise<void> {
  const refused = Promise.reject(error);
  // An abort is no mistake, so it must not end a process that does not await its writes.
  if (options?.signal?.aborted && error === options.signal.reason) refused.catch(ignore);
  return refused;
}

/** The writes of one batch have one outcome, and share a promise too, so that each takes little memory while it waits. */
export function completionOf(events: readonly ComputeEvent[]): Promise<void> {
  if (events.length > 1) {
    const written = events.map(({ stream, outcome }) => outcome && stream.openDevice.wait(outcome.settled));
    return commandPromise(
      Promise.all(written).then((failures) => failures.find(Boolean)),
      ignore,
    );
  }
  const [{ stream, outcome }] = events;
  if (!outcome) return Promise.resolve();
  if (stream.lastWrite?.outcome !== outcome) {
    stream.lastWrite = { outcome, promise: commandPromise(stream.openDevice.wait(outcome.settled), ignore) };
  }
  return stream.lastWrite.promise;
}
