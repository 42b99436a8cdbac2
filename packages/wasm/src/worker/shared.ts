/**
 * The loop of a worker that shares the device's memory. The first worker, the leader, takes commands from the ring in
 * order. It offers a long launch to the others, the helpers, as a *job*, whose groups they all take in chunks.
 */
import {
  COMMAND,
  COMMAND_KINDS,
  CONTROL,
  type FromWorker,
  hasReached,
  LAUNCH,
  type Report,
  RING_WORDS,
  RING_WRAPS,
  type SharedState,
} from '../protocol.js';
import type { Executor } from './executor.js';
import { groupCountOf } from './launch.js';

/** Milliseconds for which a thread with nothing to do spins before it sleeps. Waking one takes about as long. */
const SPIN = 0.1;

/** A launch is opened to the helpers if it is expected to take this many milliseconds, or once it has. */
const WORTH_SHARING = 0.04;

/** Each thread takes a launch's groups in about so many chunks, so that they finish together. */
const CHUNKS_PER_THREAD = 16;

export class SharedMemoryWorker {
  readonly #executor: Executor;
  readonly #control: Int32Array;
  readonly #ring: Uint32Array;
  readonly #index: number;
  readonly #post: (message: FromWorker) => void;
  /** For each module, the milliseconds of one thread that an item took at its last launch. */
  readonly #itemTimes = new WeakMap<object, number>();
  #taken = 0;
  #lastJob = 0;
  /** Where the running launch is in the ring. */
  #launchAt = 0;
  readonly #isAborted = () => Atomics.load(this.#ring, this.#launchAt + LAUNCH.aborted) !== 0;

  constructor(executor: Executor, { control, ring }: SharedState, index: number, post: (message: FromWorker) => void) {
    this.#executor = executor;
    this.#control = control;
    this.#ring = ring;
    this.#index = index;
    this.#post = post;
  }

  /** Works and sleeps until the host has posted more messages than were `received`. */
  work(received: number): void {
    if (this.#index === 0) this.#lead(received);
    else this.#help(received);
  }

  #hasMessages(received: number): boolean {
    return !hasReached(received, Atomics.load(this.#control, CONTROL.posted));
  }

  /** Gives whether a control word changed from a value within a short while. */
  #spinWhile(word: number, value: number): boolean {
    const start = performance.now();
    while (Atomics.load(this.#control, word) === value) {
      if (performance.now() - start > SPIN) return false;
    }
    return true;
  }

  #lead(received: number): void {
    const control = this.#control;
    for (;;) {
      // A command's module is posted before the command is written, so messages are looked for second.
      const hasCommand = Atomics.load(control, CONTROL.written) !== this.#taken;
      if (this.#hasMessages(received)) return;
      if (hasCommand) {
        this.#runNextCommand();
      } else if (!this.#spinWhile(CONTROL.written, this.#taken)) {
        Atomics.store(control, CONTROL.leaderAsleep, 1);
        const isIdle = Atomics.load(control, CONTROL.written) === this.#taken && !this.#hasMessages(received);
        if (isIdle) Atomics.wait(control, CONTROL.leaderAsleep, 1);
        Atomics.store(control, CONTROL.leaderAsleep, 0);
      }
    }
  }

  #runNextCommand(): void {
    const [control, ring, executor] = [this.#control, this.#ring, this.#executor];
    let at = this.#taken & (RING_WORDS - 1);
    if (ring[at + COMMAND.words] === RING_WRAPS) {
      this.#taken += RING_WORDS - at;
      at = 0;
    }
    const ticket = ring[at + COMMAND.ticket];
    const start = executor.isProfiling ? performance.now() : 0;
    executor.ensurePages(ring[at + COMMAND.memoryPages]);
    if (ring[at + COMMAND.kind] === COMMAND_KINDS.launch) this.#leadLaunch(at);
    else executor.copyOrFill(ring, at);
    this.#report(executor.timesReport(ticket, start));

    this.#taken = (this.#taken + ring[at + COMMAND.words]) | 0;
    // In this order, the host knows that a command has run before it can reuse the command's words.
    Atomics.store(control, CONTROL.completed, ticket);
    Atomics.store(control, CONTROL.taken, this.#taken);
    const isWatched =
      Atomics.load(control, CONTROL.watching) === 1 && hasReached(ticket, Atomics.load(control, CONTROL.watched));
    if (isWatched && Atomics.exchange(control, CONTROL.watching, 0) === 1) this.#post({ kind: 'progress' });
  }

  #leadLaunch(at: number): void {
    const [control, ring] = [this.#control, this.#ring];
    Atomics.store(control, CONTROL.nextChunk, 0);
    if (ring[at + LAUNCH.threads] === 1) {
      this.#runChunks(at);
      return;
    }
    const module = this.#executor.moduleOf(ring[at + LAUNCH.module]);
    const items = groupCountOf(ring, at) * ring[at + LAUNCH.groupItems];
    const start = performance.now();
    let isOpen = false;
    const openAfter = (milliseconds: number) => {
      if (isOpen || milliseconds < WORTH_SHARING) return;
      isOpen = true;
      Atomics.store(control, CONTROL.jobPosition, at);
      Atomics.add(control, CONTROL.job, 1);
      Atomics.add(control, CONTROL.wakeUps, 1);
      Atomics.notify(control, CONTROL.wakeUps);
    };
    openAfter(items * (this.#itemTimes.get(module) ?? Number.POSITIVE_INFINITY));
    const ownGroups = this.#runChunks(at, () => openAfter(performance.now() - start));
    if (ownGroups > 0)
      this.#itemTimes.set(module, (performance.now() - start) / (ownGroups * ring[at + LAUNCH.groupItems]));
    if (isOpen) this.#closeJob();
  }

  #closeJob(): void {
    const control = this.#control;
    Atomics.add(control, CONTROL.job, 1);
    for (
      let helping = Atomics.load(control, CONTROL.helping);
      helping > 0;
      helping = Atomics.load(control, CONTROL.helping)
    ) {
      if (!this.#spinWhile(CONTROL.helping, helping)) Atomics.wait(control, CONTROL.helping, helping);
    }
  }

  #help(received: number): void {
    const control = this.#control;
    for (;;) {
      const wakeUps = Atomics.load(control, CONTROL.wakeUps);
      const job = Atomics.load(control, CONTROL.job);
      if (this.#hasMessages(received)) return;
      if (job % 2 !== 0 && job !== this.#lastJob) this.#join(job);
      else if (!this.#spinWhile(CONTROL.wakeUps, wakeUps)) Atomics.wait(control, CONTROL.wakeUps, wakeUps);
    }
  }

  /** The leader closes a job before it waits for its helpers, so a helper counts itself in before it checks the job. */
  #join(job: number): void {
    const [control, ring] = [this.#control, this.#ring];
    this.#lastJob = job;
    Atomics.add(control, CONTROL.helping, 1);
    const at = Atomics.load(control, CONTROL.jobPosition);
    if (Atomics.load(control, CONTROL.job) === job && this.#index < ring[at + LAUNCH.threads]) {
      this.#executor.ensurePages(ring[at + COMMAND.memoryPages]);
      this.#runChunks(at);
    }
    if (Atomics.sub(control, CONTROL.helping, 1) === 1) Atomics.notify(control, CONTROL.helping);
  }

  /** Takes chunks until none is left, and gives how many groups this thread ran. */
  #runChunks(at: number, afterEach?: () => void): number {
    const [control, ring] = [this.#control, this.#ring];
    const groups = groupCountOf(ring, at);
    const size = Math.min(Math.ceil(groups / (ring[at + LAUNCH.threads] * CHUNKS_PER_THREAD)), 2 ** 30);
    const chunks = Math.ceil(groups / size);
    this.#launchAt = at;
    const launch = this.#executor.begin(ring, at, this.#index, this.#isAborted);
    let ran = 0;
    for (
      let chunk = Atomics.add(control, CONTROL.nextChunk, 1);
      chunk < chunks;
      chunk = Atomics.add(control, CONTROL.nextChunk, 1)
    ) {
      const count = Math.min(size, groups - chunk * size);
      if (!launch.run(chunk * size, count)) Atomics.store(control, CONTROL.nextChunk, chunks);
      ran += count;
      afterEach?.();
    }
    this.#report(launch.end());
    return ran;
  }

  #report(report: Report | undefined): void {
    if (!report) return;
    Atomics.add(this.#control, CONTROL.reported, 1);
    this.#post(report);
  }
}
