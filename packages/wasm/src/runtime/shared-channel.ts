import { PAGE_BYTES } from '@kernelport/clc/internal/wasm';
import { LimitError } from '@kernelport/core';
import { alignUp, timers } from '@kernelport/core/plugin';
import { threads } from '#threads';
import {
  CONTROL,
  type FromWorker,
  hasReached,
  type KernelModule,
  LAUNCH,
  RING_WORDS,
  RING_WRAPS,
  type Settings,
  type SharedState,
  type ToWorker,
} from '../protocol.js';
import type { Channel, ChannelListener } from './channel.js';
import type { Thread } from './threads/threads.js';
import { workerSource } from './worker-source.js';

/** Growing interrupts every worker, so it goes in steps. */
const GROWTH_PAGES = 256;

/** Spinning until a short command ends saves a worker's message. These limit one spin, and a run of them. */
const SPIN_MILLISECONDS = { each: 0.04, inARow: 4 };

/**
 * Workers that share the device's memory with the host. The host writes commands into a ring buffer; the first worker,
 * the leader, takes them in order and calls in the others for large launches.
 */
export class SharedChannel implements Channel {
  pages: number;
  readonly #settings: Settings;
  readonly #listener: ChannelListener;
  readonly #shared: SharedState;
  readonly #workers: Thread[] = [];
  readonly #modules = new Map<number, KernelModule>();
  /** Where each abortable launch that has not run is in the ring, by ticket. */
  readonly #abortable = new Map<number, number>();
  #submitted = 0;
  #written = 0;
  /** The leader's count when it was last read. Reading it for every command would fight over its cache line. */
  #taken = 0;
  #completed = 0;
  #reportsReceived = 0;
  #lastMessageAt = 0;

  constructor(settings: Settings, listener: ChannelListener, memory: WebAssembly.Memory) {
    this.pages = memory.buffer.byteLength / PAGE_BYTES;
    this.#settings = settings;
    this.#listener = listener;
    this.#shared = {
      memory,
      control: new Int32Array(new SharedArrayBuffer(4 * CONTROL.end)),
      ring: new Uint32Array(new SharedArrayBuffer(4 * RING_WORDS)),
    };
    this.startWorkers(1);
  }

  reserve(pages: number): void {
    if (pages <= this.pages) return;
    const wanted = alignUp(pages, GROWTH_PAGES);
    try {
      this.#shared.memory.grow(wanted - this.pages);
    } catch (cause) {
      throw new LimitError(`The host refused to grow the built-in device's memory to ${wanted * PAGE_BYTES} bytes.`, {
        cause,
      });
    }
    this.pages = wanted;
  }

  load(module: KernelModule): void {
    this.#modules.set(module.id, module);
    this.#broadcast({ kind: 'load', module });
  }

  unload(id: number): void {
    this.#modules.delete(id);
    this.#broadcast({ kind: 'unload', id });
  }

  startWorkers(count: number): void {
    while (this.#workers.length < count) {
      const worker = threads.start(workerSource, {
        onMessage: (message) => this.#receive(message),
        onDeath: this.#listener.onLoss,
      });
      worker.post({
        kind: 'join',
        settings: this.#settings,
        shared: this.#shared,
        index: this.#workers.length,
        modules: [...this.#modules.values()],
        posted: Atomics.load(this.#shared.control, CONTROL.posted),
      });
      this.#workers.push(worker);
    }
  }

  trySubmit(command: Uint32Array, abortable: boolean): boolean {
    const { control, ring } = this.#shared;
    const position = this.#written & (RING_WORDS - 1);
    const skipped = position + command.length > RING_WORDS ? RING_WORDS - position : 0;
    const end = (this.#written + skipped + command.length) | 0;
    if (((end - this.#taken) | 0) > RING_WORDS) {
      this.#taken = Atomics.load(control, CONTROL.taken);
      if (((end - this.#taken) | 0) > RING_WORDS) return false;
    }
    if (skipped > 0) ring[position] = RING_WRAPS;
    const start = skipped > 0 ? 0 : position;
    ring.set(command, start);
    this.#submitted++;
    if (abortable) this.#abortable.set(this.#submitted, start);
    this.#written = end;
    Atomics.store(control, CONTROL.written, end);
    this.#wakeLeader();
    return true;
  }

  completed(): number {
    const { control } = this.#shared;
    const ticket = Atomics.load(control, CONTROL.completed);
    if (Atomics.load(control, CONTROL.reported) !== this.#reportsReceived) return this.#completed;
    const completed = this.#completed + ((ticket - this.#completed) | 0);
    while (this.#abortable.size > 0 && this.#completed < completed) this.#abortable.delete(++this.#completed);
    this.#completed = completed;
    return completed;
  }

  watch(ticket: number | undefined): void {
    const { control } = this.#shared;
    this.#workers[0].keepAlive(ticket !== undefined);
    Atomics.store(control, CONTROL.watched, ticket ?? 0);
    Atomics.store(control, CONTROL.watching, ticket === undefined ? 0 : 1);
  }

  spinFor(ticket: number): boolean {
    const start = timers.now();
    // A loop that awaits quick launches would otherwise never let the event loop run.
    if (start - this.#lastMessageAt > SPIN_MILLISECONDS.inARow) return false;
    while (this.completed() < ticket) {
      if (timers.now() - start > SPIN_MILLISECONDS.each) return false;
    }
    return true;
  }

  abort(ticket: number): void {
    const { ring } = this.#shared;
    const at = this.#abortable.get(ticket);
    // If it has run unnoticed, a later command may have taken its place.
    if (at !== undefined && !hasReached(Atomics.load(this.#shared.control, CONTROL.completed), ticket)) {
      Atomics.store(ring, at + LAUNCH.aborted, 1);
    }
  }

  view(address: number, byteLength: number): Uint8Array {
    return new Uint8Array(this.#shared.memory.buffer, address, byteLength);
  }

  write(address: number, bytes: Uint8Array): undefined {
    this.view(address, bytes.length).set(bytes);
  }

  read(address: number, bytes: Uint8Array): undefined {
    bytes.set(this.view(address, bytes.length));
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.terminate()));
  }

  #receive(message: FromWorker): void {
    this.#lastMessageAt = timers.now();
    if (message.kind === 'report') {
      this.#reportsReceived = (this.#reportsReceived + 1) | 0;
      this.#listener.onReport(message);
    }
    this.#listener.onProgress();
  }

  #broadcast(message: ToWorker): void {
    const { control } = this.#shared;
    for (const worker of this.#workers) worker.post(message);
    Atomics.add(control, CONTROL.posted, 1);
    Atomics.add(control, CONTROL.wakeUps, 1);
    Atomics.notify(control, CONTROL.wakeUps);
    this.#wakeLeader();
  }

  #wakeLeader(): void {
    const { control } = this.#shared;
    if (Atomics.load(control, CONTROL.leaderAsleep) === 0) return;
    Atomics.store(control, CONTROL.leaderAsleep, 0);
    Atomics.notify(control, CONTROL.leaderAsleep);
  }
}
