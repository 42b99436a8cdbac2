import type { KernelModule, Report } from '../protocol.js';

export interface ChannelListener {
  onReport(report: Report): void;
  /** More commands may have run. */
  onProgress(): void;
  onLoss(reason: string): void;
}

/** How the host reaches the workers and the device's memory. A command's ticket is its number, counting from 1. */
export interface Channel {
  /** The size of the memory, in pages. */
  readonly pages: number;
  /** Makes the memory at least this large. */
  reserve(pages: number): void;
  load(module: KernelModule): void;
  /** No command that uses the module may be pending. */
  unload(id: number): void;
  /** Starts workers until there are this many, if it can have more than one. */
  startWorkers(count: number): void;
  /** Passes on a copy of a command, unless there is no room for it now. */
  trySubmit(command: Uint32Array, abortable: boolean): boolean;
  /** How many commands have run and had all their reports delivered. */
  completed(): number;
  /** Asks for `onProgress` once a command has run, and keeps the process alive till then. Without one, stops asking. */
  watch(ticket: number | undefined): void;
  /** Whether a command has run, after waiting for it very briefly where that can pay. */
  spinFor(ticket: number): boolean;
  /** Stops a launch that was submitted as abortable, running or not. Any other ticket is ignored. */
  abort(ticket: number): void;
  /** The memory itself, where the host can reach it. */
  view?(address: number, byteLength: number): Uint8Array;
  /** These two may be called only while no command is pending, and one at a time. */
  write(address: number, bytes: Uint8Array): Promise<void> | undefined;
  read(address: number, bytes: Uint8Array): Promise<void> | undefined;
  close(): Promise<void>;
}
