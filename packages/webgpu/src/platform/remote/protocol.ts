/**
 * Dawn aborts the whole process if a worker thread is terminated inside one of its calls or while it has a promise
 * pending, and nothing in the worker can put that off. So for a worker, Dawn runs in a child process, as WebGPU does
 * for a page: the worker holds stand-ins for Dawn's objects, and sends their calls over in batches.
 */
import type { Unavailable } from '@kernelport/core/plugin';

/** Objects, promises and functions cross as numbers. The worker's are positive, and the child's negative. */
export type Id = number;

/** Stands for one of Dawn's objects, among a call's arguments. */
export interface Reference {
  readonly $object: Id;
}

/** Stands for a function among a call's arguments. */
export interface Callback {
  readonly $callback: Id;
}

/** A value from Dawn. An object comes with its attributes, and has an id if it has methods. */
export type Snapshot =
  | { readonly value: unknown }
  | { readonly items: readonly Snapshot[] }
  | { readonly promise: Id }
  | { readonly attributes: Readonly<Record<string, Snapshot>>; readonly id?: Id };

/** `result` names the object or the promise that the method gives, if it gives one. */
export type Call = readonly [target: Id, method: string, args: readonly unknown[], result?: Id];

/** Calls of the protocol's own. */
export const RELEASE = '$release';
export const WRITE_MAPPED = '$writeMapped';

/** The child's first message: its `GPU` object and the names of all WebGPU's methods, or why it has none. */
export type Greeting = { readonly gpu: Snapshot; readonly methods: readonly string[] } | Omit<Unavailable, 'backend'>;

/** The outcome of a promise, or the argument for a callback. */
export type Reply =
  | { readonly id: Id; readonly result: Snapshot }
  | { readonly id: Id; readonly error: { readonly name: string; readonly message: string } };

/** The id of a reply that tells why the child is ending. */
export const FATAL = 0;

export function givesPromise(method: string): boolean {
  return /^request|Async$|^(popErrorScope|getCompilationInfo|onSubmittedWorkDone)$/.test(method);
}
