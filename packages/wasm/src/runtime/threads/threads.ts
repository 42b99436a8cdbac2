import type { FromWorker, ToWorker } from '../../protocol.js';

/** A running worker. */
export interface Thread {
  post(message: ToWorker, transfer?: ArrayBuffer[]): void;
  /** Whether it keeps the process from exiting. At first it does not. */
  keepAlive(keep: boolean): void;
  terminate(): Promise<void>;
}

export interface ThreadListener {
  onMessage(message: FromWorker): void;
  onDeath(reason: string): void;
}

/** What differs between Node and browsers. */
export interface Threads {
  /** Whether threads can share memory. */
  readonly shareMemory: boolean;
  readonly cores: number;
  /** `workerSource` is passed in so that listing the device need not load it. */
  start(workerSource: string, listener: ThreadListener): Thread;
}
