/**
 * The state that a context shares with its buffers, programs and queues. Every command passes through `acquire`, which
 * orders it and brings its data to its device, and `publish`, which marks what it writes as depending on its outcome.
 */
import { eitherSignal } from '../abort.js';
import { checkSignal } from '../checks.js';
import type { Claim } from '../claim.js';
import type { Device } from '../contract/device.js';
import type { Completion, Region } from '../contract/driver.js';
import { describe, listOf } from '../describe.js';
import { ArgumentError, DisposedError } from '../errors.js';
import { ComputeEvent } from '../event.js';
import { type CommandOptions, Queue } from '../queue.js';
import { abortableOutcome, type Cancellation, submitAbortable } from './abortable.js';
import type { OpenDevice } from './open-device.js';
import { join, type Outcome } from './outcome.js';
import type { Replica } from './replica.js';
import type { Mode, Span } from './storage.js';
import type { Stream } from './stream.js';
import { Timing } from './timing.js';
import { Trace } from './trace.js';

type Spans = readonly (Span | undefined)[];

/** A checked launch or transfer. */
export interface Command {
  /** Its name in a trace. */
  readonly name: string;
  /** The memory that it uses, and how. */
  readonly spans: Spans;
  readonly modes: readonly Mode[];
  /** `acquire` puts each span's memory here. */
  readonly regions: (Region | undefined)[];
  /** By default `backlog`. */
  readonly cancellation?: Cancellation;
  run(stream: Stream): Completion;
  /** Called when it must wait for its turn. It gives a command that no longer refers to what the caller may change. */
  capture?(): Command;
}

const NOTHING: Command = { name: 'nothing', spans: [], modes: [], regions: [], run: () => undefined };

/** The signal of a command, which a part of a compound command inherits. It throws if that has aborted. */
export function signalOf({ parent }: Stream, signal: AbortSignal | undefined): AbortSignal | undefined {
  if (signal !== undefined) checkSignal(signal);
  if (parent?.signal === undefined) return signal;
  parent.signal.throwIfAborted();
  return eitherSignal(signal, parent.signal);
}

/**
 * The parts of a compound command are not ordered against other queues, as the command itself is. So they may use only
 * the buffers that it listed or took as scratch, and no other command may use its views of those.
 */
function checkBorrowing(stream: Stream, spans: Spans, modes: readonly Mode[]): void {
  const { parent } = stream;
  for (let i = 0; i < spans.length; i++) {
    const span = spans[i];
    if (span === undefined) continue;
    const lender = span.storage.borrower?.parent;
    if (lender !== parent) {
      throw new ArgumentError(
        lender
          ? `A buffer that ${lender.name} got from view or scratch works only on that command's queue`
          : `The queue of ${parent?.name} takes only buffers from that command's view and scratch`,
      );
    }
    if (parent && modes[i] !== 'read' && !parent.mayWrite(span)) {
      throw new ArgumentError(`A part of ${parent.name} writes a buffer that is listed only in reads`);
    }
  }
}

export class Scheduler {
  disposed = false;
  /** How many compound commands have work that has not ended. */
  pendingWork = 0;
  readonly trace: Trace | undefined;
  readonly claims = new Set<Claim>();
  /** False while there is one device with one queue: nothing then needs ordering or moving. */
  #tracking: boolean;

  constructor(
    readonly openDevices: readonly OpenDevice[],
    profiling: boolean,
  ) {
    this.#tracking = openDevices.length > 1;
    this.trace = profiling ? new Trace() : undefined;
  }

  assertOpen(): void {
    if (this.disposed) throw new DisposedError('The context has been disposed');
  }

  /** After disposal, programs stay usable until every compound command has ended, since one may still have to build. */
  get programsDisposed(): boolean {
    return this.disposed && this.pendingWork === 0;
  }

  assertCanBuild(): void {
    if (this.programsDisposed) this.assertOpen();
  }

  /** The first device that is still alive, or else the first. */
  get primary(): OpenDevice {
    return this.openDevices[0].loss
      ? (this.openDevices.find((openDevice) => !openDevice.loss) ?? this.openDevices[0])
      : this.openDevices[0];
  }

  openDeviceOf(device: Device | undefined): OpenDevice {
    if (device === undefined) return this.primary;
    const id: unknown = device?.id;
    for (const openDevice of this.openDevices) if (openDevice.device.id === id) return openDevice;
    const hint = typeof device === 'string' ? '. Give the device itself, from context.devices' : '';
    const got = typeof id === 'string' ? id : describe(device) + hint;
    throw new ArgumentError(
      `device must be one of the context's devices (${listOf(this.openDevices.map((openDevice) => openDevice.device.id))}); got ${got}`,
    );
  }

  openDevicesOf(devices: readonly Device[]): OpenDevice[] {
    if (!Array.isArray(devices) || devices.length === 0) {
      throw new ArgumentError(`devices must be a list of at least one device; got ${describe(devices)}`);
    }
    return [...new Set(Array.from(devices, (device) => this.openDeviceOf(device ?? null)))];
  }

  /** The stream that options name, if they name one. */
  streamOf({ device, queue }: CommandOptions): Stream | undefined {
    if (queue === undefined) return device === undefined ? undefined : this.openDeviceOf(device).stream;
    if (!(queue instanceof Queue)) throw new ArgumentError(`queue must come from createQueue; got ${describe(queue)}`);
    if (queue.scheduler !== this) throw new ArgumentError('The queue belongs to another context');
    if (device !== undefined && this.openDeviceOf(device) !== queue.stream.openDevice) {
      throw new ArgumentError(`The queue is on ${queue.device.id}, but device is ${device.id}`);
    }
    return queue.stream;
  }

  createQueue(openDevice: OpenDevice): Queue {
    this.#tracking = true;
    return new Queue(this, openDevice.addStream());
  }

  issue(stream: Stream, command: Command, options: CommandOptions): ComputeEvent {
    const { spans, modes } = command;
    const { claim } = options;
    if (this.claims.size > 0 || claim !== undefined) this.#checkClaims(command, claim);
    const signal = signalOf(stream, options.signal);
    let outcome = this.acquire(stream, spans, modes, command.regions, options.waitFor);
    const number = stream.issued;
    const timing = this.trace && new Timing(command.name);
    let completion: Completion;
    if (stream.open && !timing && !signal) {
      stream.throttle.bypassed = true;
      completion = command.run(stream);
    } else {
      completion = this.#submit(stream, command, timing, signal);
    }
    if (completion !== undefined) outcome = join(outcome, stream.outcomeOf(completion));
    if (signal) outcome = abortableOutcome(stream, number, signal, outcome);
    this.publish(stream, spans, modes, outcome);
    return new ComputeEvent(this, stream, number, outcome, timing);
  }

  /** The event of a command that has nothing to do. It still waits for its turn, so its signal can still fail it. */
  issueNothing(stream: Stream, options: CommandOptions): ComputeEvent {
    if (signalOf(stream, options.signal)) return this.issue(stream, NOTHING, options);
    const outcome = this.acquire(stream, [], [], [], options.waitFor);
    return new ComputeEvent(this, stream, stream.issued, outcome);
  }

  /**
   * The first half of `issue`. It numbers a command, puts it behind what it must wait for, brings its data to the
   * device and fills in its regions. It gives the outcome of what the command is computed from.
   */
  acquire(
    stream: Stream,
    spans: Spans,
    modes: readonly Mode[],
    regions: Command['regions'],
    waitFor: CommandOptions['waitFor'],
  ): Outcome | undefined {
    const { openDevice, parent } = stream;
    if (!parent) this.assertOpen();
    openDevice.assertLive();
    if (parent || this.pendingWork > 0) checkBorrowing(stream, spans, modes);
    let outcome = parent?.inputs;
    if (waitFor !== undefined) outcome = join(outcome, this.#await(stream, waitFor));
    const number = ++stream.issued;
    for (let i = 0; i < spans.length; i++) {
      const span = spans[i];
      if (span === undefined) {
        regions[i] = undefined;
        continue;
      }
      const { storage } = span;
      const replica =
        this.#tracking && !parent
          ? storage.acquire(stream, number, modes[i], span.byteLength === storage.byteLength)
          : (storage.replicas[openDevice.index] as Replica);
      regions[i] = span.regionOn(replica);
      if (!replica.outcomes.isEmpty && modes[i] !== 'replace') {
        outcome = join(outcome, replica.outcomes.get(span.offset, span.end));
      }
    }
    return outcome;
  }

  /** The second half of `issue`. It records that what a command writes is now on its device, and depends on `outcome`. */
  publish(stream: Stream, spans: Spans, modes: readonly Mode[], outcome: Outcome | undefined): void {
    const { openDevice, parent } = stream;
    if (parent) parent.parts = join(parent.parts, outcome);
    for (let i = 0; i < spans.length; i++) {
      const span = spans[i];
      if (span === undefined || modes[i] === 'read') continue;
      const replica = span.storage.replicas[openDevice.index] as Replica;
      if (outcome !== undefined || !replica.outcomes.isEmpty) replica.outcomes.set(span.offset, span.end, outcome);
      if (this.#tracking) span.storage.wroteOn(replica);
    }
  }

  #checkClaims({ spans, modes }: Command, own: Claim | undefined): void {
    if (own !== undefined) {
      if (this.claims.has(own)) return;
      throw new ArgumentError(`claim must be one of this context's that has not been disposed; got ${describe(own)}`);
    }
    for (const claim of this.claims) {
      for (const [i, span] of spans.entries()) if (span) claim.assertAllows(span, modes[i]);
    }
  }

  #submit(stream: Stream, given: Command, timing: Timing | undefined, signal: AbortSignal | undefined): Completion {
    const { name, cancellation = 'backlog' } = given;
    const submit = (): Completion => {
      const command = stream.open ? given : (given.capture?.() ?? given);
      return stream.submit(() => {
        if (signal?.aborted) return undefined;
        if (!signal || cancellation !== 'throttled') stream.throttle.bypassed = true;
        stream.timing = timing;
        timing?.begin();
        const completion = command.run(stream);
        if (timing) this.trace?.add(stream, timing);
        return completion;
      });
    };
    return signal ? submitAbortable(stream, name, signal, cancellation, submit) : submit();
  }

  #await(stream: Stream, waitFor: NonNullable<CommandOptions['waitFor']>): Outcome | undefined {
    const events: unknown[] = Array.isArray(waitFor) ? Array.from(waitFor) : [waitFor];
    let outcome: Outcome | undefined;
    for (const event of events) {
      if (!(event instanceof ComputeEvent)) throw new ArgumentError(`waitFor must hold events; got ${describe(event)}`);
      if (event.scheduler !== this) throw new ArgumentError('An event in waitFor belongs to another context');
      if (stream.parent && event.stream !== stream) {
        throw new ArgumentError(`A part of ${stream.parent.name} cannot wait for other work. Give waitFor to enqueue`);
      }
      if (!event.stream.hasRun(event.command)) event.stream.openDevice.assertLive();
      stream.follow(event.stream, event.command);
      outcome = join(outcome, event.outcome);
    }
    return outcome;
  }
}
