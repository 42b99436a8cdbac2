/**
 * How the host talks to its workers.
 *
 * Commands are numbered from 1 by tickets, and run in order. Where memory can be shared they go through a ring, from
 * which the first worker, the leader, takes them; it opens a launch to the others, the helpers, if that is worth it.
 * Ring and control words lie outside the device's memory, where no kernel's stray store can reach them.
 */
import type { CheckTables } from '@kernelport/clc/internal/wasm-abi';
import type { Finding } from './errors.js';

export const COMMAND_KINDS = { launch: 1, copy: 2, fill: 3, copyRect: 4 } as const;

/** The 32-bit words of a command. Tickets wrap. */
export const COMMAND = { words: 0, kind: 1, ticket: 2, memoryPages: 3 } as const;
export const COPY = { target: 4, bytes: 5, source: 6, end: 7 } as const;
/** A copy of `bytes` from each row. Each of the pitches is a row's, then a slice's. */
export const COPY_RECT = { rows: 7, slices: 8, targetPitches: 9, sourcePitches: 11, end: 13 } as const;
/** The pattern fills the rest. */
export const FILL = { target: 4, bytes: 5, pattern: 6 } as const;
/** Thread `i` has its context at `contexts + i * contextBytes`, and starts it with the bytes that fill the rest. */
export const LAUNCH = {
  module: 4,
  contexts: 5,
  contextBytes: 6,
  threads: 7,
  groupCount: 8,
  groupItems: 11,
  /** 0, until the host sets it in the ring to stop the launch. */
  aborted: 12,
  image: 13,
} as const;

export const RING_WORDS = 1 << 18;

/** In place of a command's length: the next one is at the start of the ring. */
export const RING_WRAPS = 0;

const CACHE_LINE_WORDS = 16;

/** The control words, on separate cache lines according to who writes them. */
export const CONTROL = {
  /** Words written to the ring. */
  written: 0,
  /** Messages posted to every worker. One that has had fewer must go back to its event loop for them. */
  posted: CACHE_LINE_WORDS,
  /** Words taken from the ring. */
  taken: 2 * CACHE_LINE_WORDS,
  /** The ticket of the last command that has run. */
  completed: 2 * CACHE_LINE_WORDS + 1,
  /** Reports that workers have posted. A command is not over for the host until it has them all. */
  reported: 2 * CACHE_LINE_WORDS + 2,
  /** While `watching` is 1, the host wants a message once `watched` has run. */
  watching: 3 * CACHE_LINE_WORDS,
  watched: 3 * CACHE_LINE_WORDS + 1,
  /** 1 while the leader sleeps. */
  leaderAsleep: 3 * CACHE_LINE_WORDS + 2,
  /** Changes whenever the helpers should look around. */
  wakeUps: 4 * CACHE_LINE_WORDS,
  /** Odd while a launch is open to helpers, and different for each. */
  job: 4 * CACHE_LINE_WORDS + 1,
  /** Where that launch is in the ring. */
  jobPosition: 4 * CACHE_LINE_WORDS + 2,
  /** The next of its chunks of groups that nobody has taken. */
  nextChunk: 5 * CACHE_LINE_WORDS,
  /** Helpers at work on it. */
  helping: 5 * CACHE_LINE_WORDS + 1,
  end: 6 * CACHE_LINE_WORDS,
} as const;

/** Whether a ticket that wraps has reached another. */
export function hasReached(ticket: number, goal: number): boolean {
  return ((ticket - goal) | 0) >= 0;
}

export interface KernelModule {
  readonly id: number;
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly checks: CheckTables | undefined;
}

export interface Settings {
  readonly littleEndian: boolean;
  /** When profiling: the host's `performance.timeOrigin`, from which times are counted. */
  readonly timeOrigin: number | undefined;
}

export interface SharedState {
  readonly memory: WebAssembly.Memory;
  readonly control: Int32Array;
  readonly ring: Uint32Array;
}

export type ToWorker =
  | { readonly kind: 'load'; readonly module: KernelModule }
  | { readonly kind: 'unload'; readonly id: number }
  | {
      readonly kind: 'join';
      readonly settings: Settings;
      readonly shared: SharedState;
      /** 0 for the leader. */
      readonly index: number;
      readonly modules: readonly KernelModule[];
      readonly posted: number;
    }
  // The rest are for a lone worker, which has the memory to itself.
  | { readonly kind: 'start unshared'; readonly settings: Settings }
  /** The launch is aborted when `abortUrl`, the URL of a blob, is revoked. */
  | { readonly kind: 'run'; readonly command: Uint32Array; readonly abortUrl: string | undefined }
  | { readonly kind: 'write'; readonly address: number; readonly bytes: Uint8Array; readonly memoryPages: number }
  | { readonly kind: 'read'; readonly address: number; readonly byteLength: number; readonly memoryPages: number };

/** The bytes of one `printf`'s arguments. */
export interface Printed {
  readonly group: number;
  readonly site: number;
  readonly bytes: Uint8Array;
}

/** What one thread has to say of a command. */
export interface Report {
  readonly kind: 'report';
  readonly ticket: number;
  /** Which kernel stopped, and why. */
  readonly trap?: string;
  readonly printed?: readonly Printed[];
  readonly findings?: readonly Finding[];
  readonly times?: { readonly start: number; readonly end: number };
}

export type FromWorker =
  | Report
  | { readonly kind: 'progress' }
  /** A lone worker's answer to a read, or with no bytes to a write. */
  | { readonly kind: 'transferred'; readonly bytes?: Uint8Array };

/** The most `printf` calls that are kept of one launch. */
export const MAX_PRINTS = 100_000;
