import { threads } from '#threads';
import type { FromWorker, KernelModule, Settings, ToWorker } from '../protocol.js';
import type { Channel, ChannelListener } from './channel.js';
import type { Thread } from './threads/threads.js';

/** Commands on their way to the worker at one time. */
const WINDOW = 1024;

/**
 * One worker that has the device's memory to itself, for a page that is not cross-origin isolated. All goes by message,
 * but for an abort, which a busy worker would never read: it can see instead that a blob's URL has been revoked.
 */
export class LoneChannel implements Channel {
  pages = 0;
  readonly #listener: ChannelListener;
  readonly #worker: Thread;
  readonly #lifelines = new Map<number, string>();
  #submitted = 0;
  #completed = 0;
  #onTransferred: (bytes: Uint8Array | undefined) => void = () => {};

  constructor(settings: Settings, listener: ChannelListener) {
    this.#listener = listener;
    this.#worker = threads.start({ onMessage: (message) => this.#receive(message), onDeath: listener.onLoss });
    this.#worker.post({ kind: 'work alone', settings });
  }

  reserve(pages: number): void {
    this.pages = Math.max(this.pages, pages);
  }

  load(module: KernelModule): void {
    this.#worker.post({ kind: 'load', module });
  }

  unload(id: number): void {
    this.#worker.post({ kind: 'unload', id });
  }

  hire(): void {}

  trySubmit(command: Uint32Array, abortable: boolean): boolean {
    if (this.#submitted - this.#completed >= WINDOW) return false;
    const lifeline = abortable ? URL.createObjectURL(new Blob()) : undefined;
    this.#submitted++;
    if (lifeline) this.#lifelines.set(this.#submitted, lifeline);
    this.#worker.post({ kind: 'run', command: command.slice(), lifeline });
    return true;
  }

  completed(): number {
    return this.#completed;
  }

  /** The worker tells of every command unasked. */
  watch(): void {}

  lingerFor(): boolean {
    return false;
  }

  abort(ticket: number): void {
    const lifeline = this.#lifelines.get(ticket);
    if (lifeline) URL.revokeObjectURL(lifeline);
    this.#lifelines.delete(ticket);
  }

  async write(address: number, bytes: Uint8Array): Promise<void> {
    const copy = new Uint8Array(bytes);
    await this.#transfer({ kind: 'write', address, bytes: copy, memoryPages: this.pages }, [copy.buffer]);
  }

  async read(address: number, bytes: Uint8Array): Promise<void> {
    bytes.set(
      (await this.#transfer({
        kind: 'read',
        address,
        byteLength: bytes.length,
        memoryPages: this.pages,
      })) as Uint8Array,
    );
  }

  close(): Promise<void> {
    for (const ticket of this.#lifelines.keys()) this.abort(ticket);
    return this.#worker.terminate();
  }

  #transfer(message: ToWorker, transfer?: ArrayBuffer[]): Promise<Uint8Array | undefined> {
    this.#worker.post(message, transfer);
    return new Promise((resolve) => {
      this.#onTransferred = resolve;
    });
  }

  #receive(message: FromWorker): void {
    if (message.kind === 'transferred') {
      this.#onTransferred(message.bytes);
    } else if (message.kind === 'report') {
      this.#listener.onReport(message);
    } else {
      this.abort(++this.#completed);
      this.#listener.onProgress();
    }
  }
}
