/**
 * What compiled kernels and the runtime agree on.
 *
 * A kernel's module exports `run(context, x, y, z, count)`, which runs `count` work-groups from the one at x, y, z.
 * `context` is the address of the calling thread's own memory, which holds in turn: the header below, the arguments,
 * the kernel's local variables and static frames, the local arguments, and a frame for each batch of work-items.
 */
import type { ImageMistake } from '../../ir/index.js';

export const PAGE_BYTES = 65536;

/** All that 32-bit addresses reach. */
export const MAX_PAGES = 65536;

/**
 * No allocation lies this close to either end of the memory. Vector loads may therefore read a little past their data,
 * and a small constant can be split off an address without making the rest negative.
 */
export const GUARD_BYTES = PAGE_BYTES;

export const MAX_GROUP_ITEMS = 1024;

/** Enough for every type, and for threads to keep off one another's cache lines. */
export const ALIGNMENT = 128;

/** Where each `uint` of the context's header lies, in the device's byte order. Sizes and ids take three. */
export const HEADER = {
  dimensions: 0,
  globalSize: 4,
  localSize: 16,
  groupCount: 28,
  globalOffset: 40,
  /** Where the work-items' frames start, counted from the context. */
  frames: 52,
  // The kernel itself writes the next four.
  groupId: 56,
  /** The barrier that the group's items have reached, or 0. */
  barrier: 68,
  /** Counts loop iterations, to look for an abort now and then. */
  iterations: 72,
  /** The running item's place in its group, when checked. */
  item: 76,
  /** What an argument that is `null` has for its address. */
  nullAddress: 80,
} as const;

/** A pointer argument is two `uint`s: its address (for local memory, counted from the context) and its byte length. */
export function pointerArgumentOffset(parameterIndex: number): number {
  return ALIGNMENT + 8 * parameterIndex;
}

/** Where the by-value arguments start. */
export function valuesOffset(parameterCount: number): number {
  return Math.ceil(pointerArgumentOffset(parameterCount) / ALIGNMENT) * ALIGNMENT;
}

export interface SourcePosition {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** A variable or argument that a checked pointer can point into. */
export interface MemoryObject {
  readonly name: string;
  readonly space: 'private' | 'local' | 'global' | 'constant';
  /** The unit in which findings count. */
  readonly elementBytes: number;
  /** The size of a variable, or the position of the parameter whose argument it is. */
  readonly extent: { readonly bytes: number } | { readonly parameter: number };
}

/** Checked pointers name an object by its place in `objects`, counted from here. */
export const FIRST_OBJECT = 2;
export const NULL_OBJECT = 0;
/** Of a pointer made from an integer that lies in no known object. It goes unchecked. */
export const UNKNOWN_OBJECT = 1;

/** A load, store or atomic update in checked code. */
export interface AccessSite {
  readonly position: SourcePosition;
  readonly access: 'read' | 'write' | 'atomic';
  readonly bytes: number;
  /** A struct or an array, some of whose bytes may never have been written. */
  readonly aggregate: boolean;
  /** An atomic exchange whose result is not used, and which so reads nothing. */
  readonly onlyStores: boolean;
  readonly volatile: boolean;
}

/** A subscript of an array that is part of a larger object. */
export interface SubscriptSite {
  readonly position: SourcePosition;
  readonly access: AccessSite['access'];
  readonly name: string;
  /** Unknown for an array that is reached through a generic pointer. */
  readonly space: MemoryObject['space'] | undefined;
  readonly length: number;
}

export interface BarrierSite {
  readonly position: SourcePosition;
  /** Whether it orders accesses to local memory. */
  readonly local: boolean;
  /** Whether it orders a group's accesses to global memory. */
  readonly global: boolean;
}

export interface ImageSite extends ImageMistake {
  readonly position: SourcePosition;
}

/** What the numbers that checked code passes to its host functions stand for. */
export interface CheckTables {
  readonly objects: MemoryObject[];
  readonly accesses: AccessSite[];
  readonly subscripts: SubscriptSite[];
  readonly barriers: BarrierSite[];
  readonly images: ImageSite[];
  /** The calls of `async_work_group_copy` and its strided form. */
  readonly copies: SourcePosition[];
  /** The positions of the buffer parameters that may be written. */
  readonly writableParameters: number[];
  /** Whether the kernel has a `mem_fence` for global memory. */
  hasFence: boolean;
}

/** The functions that a module may import. An `int` from a kernel is signed, so addresses need `>>> 0`. */
export interface HostFunctions {
  /** Throws if the launch has been aborted. */
  poll(): void;
  /** The arguments of a `printf` lie at the address. */
  print(site: number, address: number, bytes: number): void;
  /** Gives the address to use: the one that was meant, or a harmless one if that is out of bounds. */
  access(site: number, object: number, base: number, offset: number): number;
  /** Gives the index to use. */
  subscript(site: number, index: number): number;
  /** A pointer into this object is becoming a plain number. */
  expose(object: number, base: number): void;
  /** Gives the object at an address in the high half, and its base in the low half. */
  identify(address: number): bigint;
  /** The numbers are three coordinates of a pixel, and then the image's size. */
  misuseImage(site: number, ...numbers: number[]): void;
  /** The running item starts an asynchronous copy. The arguments are those of the strided form, with plain addresses. */
  copy(site: number, ...args: number[]): void;
  /** The running item has reached a barrier. */
  arrive(site: number): void;
  /** Every item of the group has reached a barrier or its end. */
  release(): void;
}
