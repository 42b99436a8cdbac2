/**
 * Compound commands: one command made of several, which a function gives when the command's turn comes. To the rest of
 * the queue it is a command like any other. Its parts go to a child stream, while the stream that it is on is held.
 */
import { untilAborted } from './abort.js';
import { ComputeBuffer } from './buffer.js';
import { checkOptions, ignore } from './checks.js';
import { type CompoundCommand, Scope, type Uses } from './compound-scope.js';
import type { ComputeContext } from './context.js';
import { describe } from './describe.js';
import { ArgumentError, DisposedError } from './errors.js';
import { ComputeImage } from './image.js';
import type { CommandOptions } from './queue.js';
import { abortableOutcome } from './runtime/abortable.js';
import { commandPromise } from './runtime/command-promise.js';
import { type Failure, join } from './runtime/outcome.js';
import { signalOf } from './runtime/scheduler.js';
import type { Mode } from './runtime/storage.js';

/** The buffers and images that some work will read and write. */
export interface BufferUses {
  readonly reads?: readonly (ComputeBuffer | ComputeImage)[];
  /** It may read these too, or leave parts of them as they are. */
  readonly writes?: readonly (ComputeBuffer | ComputeImage)[];
}

/** Options of `enqueue`. By default the command runs on the device that holds the first buffer listed. */
export interface EnqueueOptions extends BufferUses, Omit<CommandOptions, 'claim'> {
  /** Buffers whose every element it replaces. What they held is not brought to the device, and may be spoilt. */
  readonly overwrites?: readonly (ComputeBuffer | ComputeImage)[];
}

const OPTIONS = ['reads', 'writes', 'overwrites', 'device', 'queue', 'waitFor', 'signal'];

export function checkBuffers(
  context: ComputeContext,
  buffers: unknown = [],
  method: string,
): (ComputeBuffer | ComputeImage)[] {
  const isForeign = (buffer: unknown): boolean =>
    !((buffer instanceof ComputeBuffer || buffer instanceof ComputeImage) && buffer.context === context);
  if (Array.isArray(buffers) && buffers.findIndex(isForeign) < 0) return buffers;
  throw new ArgumentError(`${method} takes lists of this context's buffers; got ${describe(buffers)}`);
}

function usesOf(context: ComputeContext, name: string, { reads, writes, overwrites }: EnqueueOptions): Uses {
  const uses: Uses = { spans: [], modes: [], regions: [] };
  const add = (buffers: unknown, list: string, mode: Mode): void => {
    if (buffers === undefined) return;
    for (const { span, disposed } of checkBuffers(context, buffers, 'enqueue')) {
      if (disposed) throw new DisposedError(`A buffer that ${name} ${list} has been disposed`);
      uses.spans.push(span);
      uses.modes.push(mode);
    }
  };
  add(reads, 'reads', 'read');
  add(writes, 'writes', 'update');
  add(overwrites, 'overwrites', 'replace');
  return uses;
}

export function enqueue<T>(
  context: ComputeContext,
  name: string,
  options: EnqueueOptions,
  work: (command: CompoundCommand) => T | Promise<T>,
): Promise<T> {
  const { scheduler } = context;
  scheduler.assertCanBuild();
  if (typeof name !== 'string') throw new ArgumentError(`enqueue takes a name first; got ${describe(name)}`);
  checkOptions(options, OPTIONS, 'enqueue');
  if (typeof work !== 'function') throw new ArgumentError(`The work must be a function; got ${describe(work)}`);
  const uses = usesOf(context, name, options);
  const stream = scheduler.streamOf(options) ?? (uses.spans[0]?.storage.source?.openDevice ?? scheduler.primary).stream;
  const signal = signalOf(stream, options.signal);
  const inputs = scheduler.acquire(stream, uses.spans, uses.modes, uses.regions, options.waitFor);
  const command = stream.issued;

  let value: T;
  let scope: Scope | undefined;
  let partsEnded: Promise<Failure | undefined> | undefined;
  const perform = async (): Promise<void> => {
    // The work starts once the caller has its promise, whether or not the stream was open.
    await undefined;
    scope = new Scope(context, { name, stream, command, signal, inputs }, uses, outcome);
    try {
      if (!signal?.aborted) value = await untilAborted(Promise.resolve(work(scope)), signal);
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      const backlog = scope.close();
      if (backlog) await backlog;
      scope.returnScratch();
    }
    partsEnded = scope.outcome();
  };
  const performed = stream.submit(() => {
    const performing = perform();
    stream.hold(performing);
    return performing;
  });
  const queued = performed.then(ignore, (error) => scope?.fail(error) ?? stream.failures.add({ error, seen: false }));
  const own = join(inputs, stream.failures.expect(queued.then((failure) => failure ?? partsEnded)));
  const outcome = signal ? abortableOutcome(stream, command, signal, own) : own;
  scheduler.publish(stream, uses.spans, uses.modes, outcome);
  scheduler.pendingWork++;
  const ended = stream.openDevice.wait(signal && outcome ? outcome.settled : queued);
  const endWork = (): void => {
    scheduler.pendingWork--;
  };
  ended.then(endWork, endWork);
  return commandPromise(ended, () => value);
}
