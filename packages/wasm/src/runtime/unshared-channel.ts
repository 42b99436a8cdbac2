import { threads } from '#threads';
import type { FromWorker, KernelModule, Settings, ToWorker } from '../protocol.js';
import type { Channel, ChannelListener } from './channel.js';
import type { Thread } from './threads/threads.js';
import { workerSource } from './worker-source.js';

/** Commands on their way to the worker at one time. */
const WINDOW = 1024;

/**
 * One worker that has the device's memory to itself, for a page that is not cross-origin isolated. Everything goes by
 * message except an abort, which a busy worker would never read. Instead each abortable launch has the URL of a blob,
 * which the worker tries now and then, and the host revokes.
 */
export class UnsharedChannel implements Channel {
  pages = 0;
  readonly #listener: ChannelListener;
  readonly #worker: Thread;
  readonly #abortUrls = new Map<number, string>();
  #submitted = 0;
  #completed = 0;
  #onTransferred: (bytes: Uint8Array | undefined) => void = () => {};

  constructor(settings: Settings, listener: ChannelListener) {
    this.#listener = listener;
    this.#worker = threads.start(workerSource, {
      onMessage: (message) => this.#receive(message),
      onDeath: listener.onLoss,
    });
    this.#worker.post({ kind: 'start unshared', settings });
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

  startWorkers(): void {}

  trySubmit(command: Uint32Array, abortable: boolean): boolean {
    if (this.#submitted - this.#completed >= WINDOW) return false;
    const abortUrl = abortable ? URL.createObjectURL(new Blob()) : undefined;
    this.#submitted++;
    if (abortUrl) this.#abortUrls.set(this.#submitted, abortUrl);
    this.#worker.post({ kind: 'run', command: command.slice(), abortUrl });
    return true;
  }

  completed(): number {
    return this.#completed;
  }

  /** The worker reports the end of every command anyway. */
  watch(): void {}

  spinFor(): boolean {
    return false;
  }

  abort(ticket: number): void {
    const abortUrl = this.#abortUrls.get(ticket);
    if (abortUrl) URL.revokeObjectURL(abortUrl);
    this.#abortUrls.delete(ticket);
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
    for (const ticket of this.#abortUrls.keys()) this.abort(ticket);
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
