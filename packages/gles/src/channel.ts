/**
 * A thread that owns one OpenGL context and runs commands in order. OpenGL calls block (a software driver even runs
 * the kernel inside its dispatch call), so none is made on the caller's thread.
 */
import { Worker } from 'node:worker_threads';
import { DeviceLostError, DisposedError, DriverError } from '@kernelport/core';
import { packageRequire, timers } from '@kernelport/core/plugin';
import {
  BATCHES_DONE,
  CLOSING,
  CONTEXT_LOST,
  type Command,
  type Method,
  PIECE_MOVED,
  type Reply,
  type Shared,
} from './protocol.js';
import type { Session } from './thread/session.js';

/** Copied in well under a millisecond. */
const WINDOW_BYTES = 2 << 20;
const MAX_BATCH_COMMANDS = 256;
/** A loop that never yields is slowed to the device's pace once it is this many batches ahead. */
const MAX_BATCHES_AHEAD = 64;
const MAX_PAUSE_MILLISECONDS = 1000;
/** A driver cannot be stopped inside a call, so `close` waits no longer than this for the thread to end. */
const MAX_CLOSE_MILLISECONDS = 100;

/** Moves one piece of a long transfer into or out of `window`, which is as long as the piece. */
export type PieceMover = (window: Uint8Array, start: number) => void;

class Batch {
  readonly commands: Command[] = [];
  readonly transfers: ArrayBuffer[] = [];
  readonly result: Promise<unknown>;
  resolve!: (result: unknown) => void;
  reject!: (error: unknown) => void;
  movePiece: PieceMover | undefined;

  constructor() {
    this.result = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
    // Some commands, such as a deletion, are never awaited, and their failure must not be an unhandled rejection.
    this.result.catch(() => {});
  }
}

export class Channel {
  /** Resolves with the cause if the context or its thread is lost. */
  readonly lost: Promise<string>;
  readonly #shared: Shared = {
    counters: new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT)),
    window: new Uint8Array(new SharedArrayBuffer(WINDOW_BYTES)),
  };
  readonly #worker: Worker;
  /** Batches that await their reply, oldest first. */
  readonly #sent = new Set<Batch>();
  #sentCount = 0;
  #lastNumber = 0;
  #longTransfers = 0;
  #open: Batch | undefined;
  /** Why no more commands can run. */
  #ended: DeviceLostError | DisposedError | undefined;
  #reportLoss!: (cause: string) => void;

  constructor() {
    this.lost = new Promise((resolve) => {
      this.#reportLoss = resolve;
    });
    const path = packageRequire('@kernelport/gles', import.meta.url).resolve('./dist/thread/main.js');
    // The caller's own Node options, such as --input-type, need not suit the thread.
    this.#worker = new Worker(path, { workerData: this.#shared, execArgv: [] });
    this.#worker.on('message', (reply: Reply) => this.#receive(reply));
    this.#worker.on('error', (error: Error) => this.#lose(error.message));
    this.#worker.unref();
  }

  /** A number for a new buffer or program. It is chosen here, so that making one need not wait for the thread. */
  nextNumber(): number {
    return ++this.#lastNumber;
  }

  /** Adds a command to the open batch, and gives the batch's completion. Byte arrays are transferred, not copied. */
  post<M extends Method>(method: M, ...operands: Parameters<Session[M]>): Promise<void> {
    if (!this.#open) Promise.resolve().then(() => this.#flush());
    this.#open ??= new Batch();
    const { commands, transfers, result } = this.#open;
    for (const operand of operands) if (operand instanceof Uint8Array) transfers.push(operand.buffer as ArrayBuffer);
    commands.push([method, ...operands]);
    if (commands.length === MAX_BATCH_COMMANDS) {
      this.#flush();
      this.#waitIfFarAhead();
    }
    return result as Promise<void>;
  }

  /** Sends a command by itself, and gives its result. */
  call<M extends Method>(method: M, ...operands: Parameters<Session[M]>): Promise<ReturnType<Session[M]>> {
    return this.#send([method, ...operands]) as Promise<ReturnType<Session[M]>>;
  }

  /** Sends a command that passes its data through the shared window. */
  async transfer(method: 'upload' | 'download', range: Parameters<Session['upload']>[0], movePiece: PieceMover) {
    let failure: unknown;
    this.#longTransfers++;
    try {
      await this.#send([method, range], (window, start) => {
        try {
          movePiece(window, start);
        } catch (error) {
          failure ??= error;
        }
      });
    } finally {
      this.#longTransfers--;
    }
    if (failure) throw failure;
  }

  /** Rejects the pending commands. The thread destroys its context and ends once it has finished its current call. */
  close(): Promise<void> {
    this.#end(new DisposedError('The OpenGL ES context was closed'));
    Atomics.store(this.#shared.counters, CLOSING, 1);
    this.#worker.postMessage([['close']] satisfies Command[]);
    return new Promise((resolve) => {
      const cancel = timers.after(MAX_CLOSE_MILLISECONDS, resolve, { keepAlive: true });
      this.#worker.once('exit', () => {
        cancel();
        resolve();
      });
    });
  }

  #send(command: Command, movePiece?: PieceMover): Promise<unknown> {
    this.#flush();
    const batch = new Batch();
    batch.commands.push(command);
    batch.movePiece = movePiece;
    this.#open = batch;
    this.#flush();
    return batch.result;
  }

  #flush(): void {
    const batch = this.#open;
    this.#open = undefined;
    if (!batch) return;
    if (this.#ended) {
      batch.reject(this.#ended);
      return;
    }
    this.#worker.postMessage(batch.commands.splice(0), batch.transfers);
    if (this.#sent.size === 0) this.#worker.ref();
    this.#sent.add(batch);
    this.#sentCount++;
  }

  #waitIfFarAhead(): void {
    const { counters } = this.#shared;
    const done = Atomics.load(counters, BATCHES_DONE);
    // During a long transfer the thread may itself be waiting for this one.
    if (this.#longTransfers === 0 && !this.#ended && ((this.#sentCount - done) | 0) > MAX_BATCHES_AHEAD) {
      Atomics.wait(counters, BATCHES_DONE, done, MAX_PAUSE_MILLISECONDS);
    }
  }

  #receive(reply: Reply): void {
    const [batch] = this.#sent;
    const { counters, window } = this.#shared;
    if (reply.kind === 'piece') {
      batch?.movePiece?.(window.subarray(0, reply.byteLength), reply.start);
      Atomics.store(counters, PIECE_MOVED, 1);
      Atomics.notify(counters, PIECE_MOVED);
      return;
    }
    const { result, failure } = reply;
    if (failure?.status === CONTEXT_LOST) this.#lose(failure.message);
    else if (failure) batch?.reject(new DriverError(failure.message, failure));
    else batch?.resolve(result);
    this.#sent.delete(batch);
    if (this.#sent.size === 0) this.#worker.unref();
  }

  #lose(cause: string): void {
    this.#reportLoss(cause);
    this.#end(new DeviceLostError(`The OpenGL ES context was lost: ${cause}`, { cause }));
  }

  #end(reason: DeviceLostError | DisposedError): void {
    this.#ended ??= reason;
    for (const batch of this.#sent) batch.reject(this.#ended);
    this.#sent.clear();
    this.#worker.unref();
  }
}
