/** What passes between a driver and the thread that makes its OpenGL calls. */
import type { Size3 } from '@kernelport/core/plugin';
import type { Session } from './thread/session.js';

export type Method = keyof Session;
export type Command = readonly [method: Method, ...operands: unknown[]];

/** A part of a buffer, which the driver has numbered. */
export interface Range {
  readonly buffer: number;
  readonly offset: number;
  readonly byteLength: number;
}

/** What a kernel must know of its context. */
export interface KernelLimits {
  readonly offsetAlignment: number;
  readonly uniformBindingPoints: number;
  /** The most groups of one dispatch. */
  readonly maxGroups: Size3;
}

/** An error as it crosses threads. */
export interface Failure {
  readonly message: string;
  readonly routine?: string;
  readonly status?: string;
}

/** Each batch of commands gets one reply, with its last command's result or its first failure. */
export type Reply =
  | { readonly kind: 'done'; readonly result: unknown; readonly failure: Failure | undefined }
  /** The thread waits for the driver to move this part of a long transfer into or out of the window. */
  | { readonly kind: 'piece'; readonly start: number; readonly byteLength: number };

/** Memory that both threads see. */
export interface Shared {
  readonly counters: Int32Array;
  readonly window: Uint8Array;
}

/** Indices in `counters`. */
export const BATCHES_DONE = 0;
export const PIECE_MOVED = 1;
/** Set to 1 to have the thread skip the commands that it has not started. */
export const CLOSING = 2;

/** The status of a failure after which a context is of no more use. */
export const CONTEXT_LOST = 'GL_CONTEXT_LOST';

/** OpenGL ES binds a storage block to whole words, so buffers are padded to them. */
export const WORD = 4;
