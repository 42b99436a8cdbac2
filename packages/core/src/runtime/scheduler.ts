/**
 * The working half of a context, which its buffers, programs and queues share. Every command passes through `issue`,
 * the one place that orders it, brings its data to its device and spreads its failure.
 */
import type { Claim } from '../claim.js';
import type { Device } from '../contract/device.js';
import type { Completion, Region } from '../contract/driver.js';
import { describe, listOf } from '../describe.js';
import { ArgumentError, DisposedError } from '../errors.js';
import { ComputeEvent } from '../event.js';
import { type CommandOptions, Queue } from '../queue.js';
import type { OpenDevice } from './open-device.js';
import { join, type Outcome } from './outcome.js';
import type { Replica } from './replica.js';
import type { Mode, Span } from './storage.js';
import type { Stream } from './stream.js';
import { Timing } from './timing.js';
import { Trace } from './trace.js';

/** A checked launch or transfer. */
export interface Command {
  /** Its name in a trace. */
  readonly name: string;
  readonly spans: readonly (Span | undefined)[];
  readonly modes: readonly Mode[];
  /** `issue` puts each span's memory here. */
  readonly regions: (Region | undefined)[];
  run(stream: Stream): Completion;
  /** A copy that stays as it is, for a command whose object is reused. */
  capture?(): Command;
}

export class Scheduler {
  disposed = false;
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

  issue(stream: Stream, command: Command, { waitFor, claim }: CommandOptions): ComputeEvent {
    const { openDevice } = stream;
    const { spans, modes, regions } = command;
    openDevice.assertLive();
    if (this.claims.size > 0 || claim !== undefined) this.#checkClaims(command, claim);
    let outcome = waitFor === undefined ? undefined : this.#await(stream, waitFor);
    const number = ++stream.issued;
    for (let i = 0; i < spans.length; i++) {
      const span = spans[i];
      if (span === undefined) {
        regions[i] = undefined;
        continue;
      }
      const { storage } = span;
      const replica = this.#tracking
        ? storage.acquire(stream, number, modes[i], span.byteLength === storage.byteLength)
        : (storage.replicas[0] as Replica);
      regions[i] = span.regionOn(replica);
      if (replica.doubts.length > 0 && modes[i] !== 'replace') {
        outcome = join(outcome, replica.outcomeOf(span.offset, span.end));
      }
    }

    const timing = this.trace && new Timing(command.name);
    const completion = stream.open && !timing ? command.run(stream) : this.#submit(stream, command, timing);
    if (completion !== undefined) outcome = join(outcome, stream.outcomeOf(completion));

    for (let i = 0; i < spans.length; i++) {
      const span = spans[i];
      if (span === undefined || modes[i] === 'read') continue;
      const replica = span.storage.replicas[openDevice.index] as Replica;
      if (outcome !== undefined || replica.doubts.length > 0) replica.assign(span.offset, span.end, outcome);
      if (this.#tracking) span.storage.wroteOn(replica);
    }
    return new ComputeEvent(this, stream, number, outcome, timing);
  }

  /** The event of a command that has nothing to do. */
  issueNothing(stream: Stream, waitFor: CommandOptions['waitFor']): ComputeEvent {
    stream.openDevice.assertLive();
    const outcome = waitFor === undefined ? undefined : this.#await(stream, waitFor);
    return new ComputeEvent(this, stream, ++stream.issued, outcome);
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

  #submit(stream: Stream, given: Command, timing: Timing | undefined): Completion {
    const command = stream.open ? given : (given.capture?.() ?? given);
    return stream.submit(() => {
      stream.timing = timing;
      timing?.begin();
      const completion = command.run(stream);
      if (timing) this.trace?.add(stream, timing);
      return completion;
    });
  }

  #await(stream: Stream, waitFor: NonNullable<CommandOptions['waitFor']>): Outcome | undefined {
    const events: unknown[] = Array.isArray(waitFor) ? Array.from(waitFor) : [waitFor];
    let outcome: Outcome | undefined;
    for (const event of events) {
      if (!(event instanceof ComputeEvent)) throw new ArgumentError(`waitFor must hold events; got ${describe(event)}`);
      if (event.scheduler !== this) throw new ArgumentError('An event in waitFor belongs to another context');
      if (event.command > event.stream.completed) event.stream.openDevice.assertLive();
      stream.follow(event.stream, event.command);
      outcome = join(outcome, event.outcome);
    }
    return outcome;
  }
}
