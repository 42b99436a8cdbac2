import { DeviceLostError } from '@kernelport/core';
import { COMMAND, COMMAND_KINDS, FILL, type Report, type Settings } from '../protocol.js';
import type { Channel, ChannelListener } from './channel.js';
import { Fifo } from './fifo.js';
import { SharedChannel } from './shared-channel.js';
import { UnsharedChannel } from './unshared-channel.js';

/** Someone who wants to know how some consecutive commands went. */
export interface Observer {
  /** Their tickets. */
  readonly first: number;
  readonly last: number;
  settle(reports: readonly Report[]): void;
  fail(error: Error): void;
}

interface QueuedCommand {
  readonly command: Uint32Array;
  readonly abortable: boolean;
}

/** Something that the host does itself, once all before it is done. */
interface HostTask {
  run(): Promise<void> | void;
  resolve(): void;
  reject(error: unknown): void;
}

/** An empty fill with a command's ticket, since every ticket must run. */
function doingNothing(command: Uint32Array): Uint32Array {
  const fill = command.slice(0, FILL.pattern + 1).fill(0, FILL.target);
  fill[COMMAND.words] = fill.length;
  fill[COMMAND.kind] = COMMAND_KINDS.fill;
  return fill;
}

/** Keeps the workers' commands and the host's tasks in one order, and tells who is waiting when they are done. */
export class Scheduler {
  readonly channel: Channel;
  readonly lost: Promise<string>;
  /** The ticket of the last command given. */
  issued = 0;
  #submitted = 0;
  readonly #backlog = new Fifo<QueuedCommand | HostTask>();
  readonly #observers = new Fifo<Observer>();
  /** By the low 32 bits of their tickets, which is all that the workers know. */
  readonly #reports = new Map<number, Report[]>();
  /** The tickets of aborted launches that are still in the backlog. */
  readonly #aborted = new Set<number>();
  #isTaskRunning = false;
  #isReviewDue = false;
  #failure: Error | undefined;

  /** Without `memory` to share, one worker makes its own. */
  constructor(settings: Settings, memory: WebAssembly.Memory | undefined) {
    let onLoss: ChannelListener['onLoss'] = () => {};
    this.lost = new Promise((resolve) => {
      onLoss = (reason) => {
        resolve(reason);
        this.#stop(new DeviceLostError(`The built-in device was lost: ${reason}`));
      };
    });
    const listener = {
      onLoss,
      onReport: (report: Report) => this.#file(report),
      onProgress: () => this.#review(),
    };
    this.channel = memory ? new SharedChannel(settings, listener, memory) : new UnsharedChannel(settings, listener);
  }

  /** Whether all that was given is done. */
  get isIdle(): boolean {
    return !this.#failure && !this.#backlog.first && this.channel.completed() === this.issued;
  }

  /** Queues a copy of a command, and gives its ticket. */
  submit(command: Uint32Array, abortable = false): number {
    if (this.#failure) throw this.#failure;
    command[COMMAND.words] = command.length;
    command[COMMAND.ticket] = ++this.issued;
    command[COMMAND.memoryPages] = this.channel.pages;
    this.#submitBacklog();
    if (!this.#backlog.first && this.channel.trySubmit(command, abortable)) {
      this.#submitted++;
    } else {
      this.#backlog.push({ command: command.slice(), abortable });
      this.#reviewSoon();
    }
    return this.issued;
  }

  /** Observers are added in the order of their commands. */
  observe(observer: Observer): void {
    this.#observers.push(observer);
    this.#reviewSoon();
  }

  /** Runs a task when all before it is done, and holds back all after it until it is. */
  perform(run: HostTask['run']): Promise<void> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#backlog.push({ run, resolve, reject });
      this.#reviewSoon();
    });
  }

  abort(ticket: number): void {
    if (ticket > this.#submitted) this.#aborted.add(ticket);
    else this.channel.abort(ticket);
  }

  close(): Promise<void> {
    this.#stop(new DeviceLostError('The built-in device was closed.'));
    return this.channel.close();
  }

  #stop(failure: Error): void {
    this.#failure ??= failure;
    for (const observer of this.#observers.drain()) observer.fail(failure);
    for (const entry of this.#backlog.drain()) if ('reject' in entry) entry.reject(failure);
    this.channel.watch(undefined);
  }

  #submitBacklog(): void {
    for (let entry = this.#backlog.first; entry && 'command' in entry; entry = this.#backlog.first) {
      const ticket = this.#submitted + 1;
      const command = this.#aborted.has(ticket) ? doingNothing(entry.command) : entry.command;
      if (!this.channel.trySubmit(command, entry.abortable && command === entry.command)) return;
      this.#aborted.delete(ticket);
      this.#submitted++;
      this.#backlog.shift();
    }
  }

  #reviewSoon(): void {
    if (this.#isReviewDue) return;
    this.#isReviewDue = true;
    Promise.resolve().then(() => {
      this.#isReviewDue = false;
      this.#review();
    });
  }

  /** Does all that can be done now, and asks to be called again when more can. */
  #review(): void {
    while (!this.#failure) {
      const completed = this.channel.completed();
      this.#settleObservers(completed);
      this.#submitBacklog();
      if (completed === this.#submitted && this.#startTask()) continue;
      const awaited = this.#awaitedTicket(completed);
      if (awaited !== undefined && this.channel.spinFor(awaited)) continue;
      this.channel.watch(awaited);
      // It may have run just before the watch was set.
      if (awaited === undefined || this.channel.completed() < awaited) return;
    }
  }

  #file(report: Report): void {
    this.#reports.set(report.ticket, [...(this.#reports.get(report.ticket) ?? []), report]);
  }

  #takeReports({ first, last }: Observer): Report[] {
    const reports: Report[] = [];
    for (let ticket = first; ticket <= last && this.#reports.size > 0; ticket++) {
      reports.push(...(this.#reports.get(ticket >>> 0) ?? []));
      this.#reports.delete(ticket >>> 0);
    }
    return reports;
  }

  #settleObservers(completed: number): void {
    for (let next = this.#observers.first; next && next.last <= completed; next = this.#observers.first) {
      this.#observers.shift();
      next.settle(this.#takeReports(next));
    }
  }

  /** Gives whether it ran a task to its end. */
  #startTask(): boolean {
    const task = this.#backlog.first;
    if (!task || 'command' in task || this.#isTaskRunning) return false;
    const end = (settle: () => void) => {
      this.#isTaskRunning = false;
      this.#backlog.shift();
      settle();
    };
    try {
      const pending = task.run();
      if (!pending) {
        end(task.resolve);
        return true;
      }
      this.#isTaskRunning = true;
      pending
        .then(
          () => end(task.resolve),
          (error) => end(() => task.reject(error)),
        )
        .then(() => this.#review());
      return false;
    } catch (error) {
      end(() => task.reject(error));
      return true;
    }
  }

  /** The first command whose end lets something happen. */
  #awaitedTicket(completed: number): number | undefined {
    const blocked = this.#backlog.first;
    const observed = this.#observers.first?.last;
    if (!blocked || this.#isTaskRunning) return this.#isTaskRunning ? undefined : observed;
    // A full channel is refilled when half empty, so that the workers never run dry.
    const unblocking = 'command' in blocked ? Math.ceil((completed + this.#submitted) / 2) : this.#submitted;
    return Math.min(unblocking, observed ?? unblocking);
  }
}
