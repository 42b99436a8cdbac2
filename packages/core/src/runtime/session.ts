/**
 * The working half of a context, which its buffers, programs and queues share. Every command passes through `issue`,
 * the one place that orders it, brings its data to its device and spreads its failure.
 */
import type { Claim } from '../claim.js';
import type { Device } from '../contract/device.js';
import type { Region, Verdict } from '../contract/driver.js';
import { describe, listOf } from '../describe.js';
import { ArgumentError, DisposedError } from '../errors.js';
import { ComputeEvent } from '../event.js';
import { type CommandOptions, Queue } from '../queue.js';
import type { Lane } from './lane.js';
import { join, type Outcome } from './outcome.js';
import type { Port } from './port.js';
import type { Replica } from './replica.js';
import { Stamp } from './stamp.js';
import type { Mode, Span } from './storage.js';
import { Trace } from './trace.js';

/** A checked launch or transfer. */
export interface Command {
  /** Its name in a trace. */
  readonly name: string;
  readonly spans: readonly (Span | undefined)[];
  readonly modes: readonly Mode[];
  /** `issue` puts each span's memory here. */
  readonly regions: (Region | undefined)[];
  run(lane: Lane): Verdict;
  /** A copy that stays as it is, for a command whose object is reused. */
  capture?(): Command;
}

export class Session {
  disposed = false;
  readonly trace: Trace | undefined;
  readonly claims = new Set<Claim>();
  /** False while there is one device with one queue: nothing then needs ordering or moving. */
  #tracking: boolean;

  constructor(
    readonly ports: readonly Port[],
    profiling: boolean,
  ) {
    this.#tracking = ports.length > 1;
    this.trace = profiling ? new Trace() : undefined;
  }

  assertOpen(): void {
    if (this.disposed) throw new DisposedError('The context has been disposed');
  }

  /** The first device that is still alive, or else the first. */
  get primary(): Port {
    return this.ports[0].loss ? (this.ports.find((port) => !port.loss) ?? this.ports[0]) : this.ports[0];
  }

  portOf(device: Device | undefined): Port {
    if (device === undefined) return this.primary;
    const id: unknown = device?.id;
    for (const port of this.ports) if (port.device.id === id) return port;
    const hint = typeof device === 'string' ? '. Give the device itself, from context.devices' : '';
    const got = typeof id === 'string' ? id : describe(device) + hint;
    throw new ArgumentError(
      `device must be one of the context's devices (${listOf(this.ports.map((port) => port.device.id))}); got ${got}`,
    );
  }

  portsOf(devices: readonly Device[]): Port[] {
    if (!Array.isArray(devices) || devices.length === 0) {
      throw new ArgumentError(`devices must be a list of at least one device; got ${describe(devices)}`);
    }
    return [...new Set(Array.from(devices, (device) => this.portOf(device ?? null)))];
  }

  /** The lane that options name, if they name one. */
  laneOf({ device, queue }: CommandOptions): Lane | undefined {
    if (queue === undefined) return device === undefined ? undefined : this.portOf(device).lane;
    if (!(queue instanceof Queue)) throw new ArgumentError(`queue must come from createQueue; got ${describe(queue)}`);
    if (queue.session !== this) throw new ArgumentError('The queue belongs to another context');
    if (device !== undefined && this.portOf(device) !== queue.lane.port) {
      throw new ArgumentError(`The queue is on ${queue.device.id}, but device is ${device.id}`);
    }
    return queue.lane;
  }

  createQueue(port: Port): Queue {
    this.#tracking = true;
    return new Queue(this, port.addLane());
  }

  issue(lane: Lane, command: Command, { waitFor, claim }: CommandOptions): ComputeEvent {
    const { port } = lane;
    const { spans, modes, regions } = command;
    port.assertLive();
    if (this.claims.size > 0 || claim !== undefined) this.#checkClaims(command, claim);
    let outcome = waitFor === undefined ? undefined : this.#await(lane, waitFor);
    const number = ++lane.issued;
    for (let i = 0; i < spans.length; i++) {
      const span = spans[i];
      if (span === undefined) {
        regions[i] = undefined;
        continue;
      }
      const { storage } = span;
      const replica = this.#tracking
        ? storage.acquire(lane, number, modes[i], span.byteLength === storage.byteLength)
        : (storage.replicas[0] as Replica);
      regions[i] = span.regionOn(replica);
      if (replica.doubts.length > 0 && modes[i] !== 'replace') {
        outcome = join(outcome, replica.outcomeOf(span.offset, span.end));
      }
    }

    const stamp = this.trace && new Stamp(command.name);
    const verdict = lane.open && !stamp ? command.run(lane) : this.#submit(lane, command, stamp);
    if (verdict !== undefined) outcome = join(outcome, lane.outcomeOf(verdict));

    for (let i = 0; i < spans.length; i++) {
      const span = spans[i];
      if (span === undefined || modes[i] === 'read') continue;
      const replica = span.storage.replicas[port.index] as Replica;
      if (outcome !== undefined || replica.doubts.length > 0) replica.assign(span.offset, span.end, outcome);
      if (this.#tracking) span.storage.wroteOn(replica);
    }
    return new ComputeEvent(this, lane, number, outcome, stamp);
  }

  /** The event of a command that has nothing to do. */
  issueNothing(lane: Lane, waitFor: CommandOptions['waitFor']): ComputeEvent {
    lane.port.assertLive();
    const outcome = waitFor === undefined ? undefined : this.#await(lane, waitFor);
    return new ComputeEvent(this, lane, ++lane.issued, outcome);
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

  #submit(lane: Lane, given: Command, stamp: Stamp | undefined): Verdict {
    const command = lane.open ? given : (given.capture?.() ?? given);
    return lane.submit(() => {
      lane.stamp = stamp;
      stamp?.begin();
      const verdict = command.run(lane);
      if (stamp) this.trace?.add(lane, stamp);
      return verdict;
    });
  }

  #await(lane: Lane, waitFor: NonNullable<CommandOptions['waitFor']>): Outcome | undefined {
    const events: unknown[] = Array.isArray(waitFor) ? Array.from(waitFor) : [waitFor];
    let outcome: Outcome | undefined;
    for (const event of events) {
      if (!(event instanceof ComputeEvent)) throw new ArgumentError(`waitFor must hold events; got ${describe(event)}`);
      if (event.session !== this) throw new ArgumentError('An event in waitFor belongs to another context');
      if (event.command > event.lane.completed) event.lane.port.assertLive();
      lane.follow(event.lane, event.command);
      outcome = join(outcome, event.outcome);
    }
    return outcome;
  }
}
