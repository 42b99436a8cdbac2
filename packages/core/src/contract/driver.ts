/**
 * What a backend implements. Core has checked every argument by the time it arrives: ranges are inside their
 * allocation and, launch arguments aside, never empty; nothing is used after it is freed. Drivers see untyped bytes
 * in their device's own order. Any method may throw; the error reaches the user.
 */
import type { Bindings } from './binding.js';
import type { Size3 } from './device.js';
import type { Canvas, ImageDescription, Picture } from './image.js';
import type { CompilerMessage, Source } from './language.js';
import type { KernelSignature } from './signature.js';

/** A range of bytes in an allocation. `A` is the driver's own record of one. Offset and length can be any number of bytes. */
export interface Region<A = unknown> {
  readonly allocation: A;
  readonly offset: number;
  readonly byteLength: number;
}

/** Rows of bytes in an allocation. The region runs from the start of the first row to the end of the last. */
export interface PitchedRegion<A = unknown> extends Region<A> {
  /** Bytes from one row to the next. */
  readonly rowPitch: number;
  /** Bytes from one slice to the next: a multiple of `rowPitch`. */
  readonly slicePitch: number;
}

/** A box of pixels in an image. As bytes, its pixels are tightly packed, row after row and slice after slice. */
export interface ImageRegion<A = unknown> {
  readonly allocation: A;
  readonly image: ImageDescription;
  readonly origin: Size3;
  readonly size: Size3;
}

/** One run of a kernel. Core reuses this object and its arrays, so copy what must outlive the call. Regions are immutable. */
export interface Launch<A = unknown> {
  /**
   * What each argument is; read it through `bindingsOf`. The list is never changed, only replaced. It is a getter on
   * core's launches, so that a contract 1 plugin's `{ ...launch, sizes }` does not carry bindings that contradict it.
   */
  readonly bindings?: Bindings | undefined;
  /** The by-value arguments, each at its parameter's `offset`. */
  readonly values: Uint8Array<ArrayBuffer>;
  /** For each parameter by position: the device memory behind its argument. An optional parameter and `null` have none. */
  readonly regions: readonly (Region<A> | undefined)[];
  /**
   * Contract 1's form of `bindings`. For each parameter by position: its bytes if it is a local pointer or a value of
   * unknown type, else 0.
   */
  readonly sizes: readonly number[];
  /** How many sizes the user gave: 1, 2 or 3. */
  readonly dimensions: number;
  /** Work-items: at least 1 along each dimension, and a multiple of `local`. */
  readonly global: Size3;
  /** Absent when the driver should choose. */
  readonly local: Size3 | undefined;
  readonly offset: Size3 | undefined;
  /** A driver that can stop a running kernel does so when this aborts, and fails the launch with its reason. */
  readonly signal: AbortSignal | undefined;
}

/**
 * How a driver reports a command's end. Nothing, if it can now fail only by losing the device. Otherwise a promise
 * that settles by itself soon after the command has run, and rejects if it failed; commands of one batch should
 * share one promise.
 */
export type Completion = Promise<void> | undefined;

/** @deprecated The same as `Completion`. */
export type Verdict = Completion;

/** When a command ran, in nanoseconds on a clock of the device's own. */
export interface DeviceTimes {
  readonly start: number;
  readonly end: number;
}

/** Runs commands in the order of the calls, whether or not their promises are awaited, and never blocks for long. */
export interface DriverQueue<A = unknown, K extends DriverKernel<A> = DriverKernel<A>> {
  /** Borrows `bytes`, which is as long as the region, until the promise settles. */
  write(target: Region<A>, bytes: Uint8Array): Promise<void>;
  /** Whether a `write` of this length, given now, would be done with its bytes on return. It saves core a copy. */
  copiesWrite?(byteLength: number): boolean;
  /** Resolves once `bytes`, which is as long as the region, holds the data. */
  read(source: Region<A>, bytes: Uint8Array): Promise<void>;
  /** The regions are equally long. They may share an allocation, but never overlap. */
  copy(source: Region<A>, target: Region<A>): Completion;
  /**
   * Repeats `pattern`, which the driver may keep. Its length is a power of two up to 128 that divides the region's
   * offset and length.
   */
  fill(target: Region<A>, pattern: Uint8Array): Completion;
  /**
   * Copies `size[2]` slices of `size[1]` rows of `size[0]` bytes between two different allocations. Without it, core
   * copies row by row.
   */
  copyRect?(source: PitchedRegion<A>, target: PitchedRegion<A>, size: Size3): Completion;
  /** As `write`. A driver that has `allocateImage` has this and the next two methods. */
  writeImage?(target: ImageRegion<A>, bytes: Uint8Array): Promise<void>;
  /** As `read`. */
  readImage?(source: ImageRegion<A>, bytes: Uint8Array): Promise<void>;
  /**
   * Copies between two different images of one format and dimension, or between an image and bytes, which start at a
   * multiple of a pixel's size. Only an `ImageRegion` has the property `image`.
   */
  copyImage?(source: ImageRegion<A> | Region<A>, target: ImageRegion<A> | Region<A>): Completion;
  /**
   * Copies the top left of a picture into one layer of a 2D image of a `unorm` or `float` format, with alpha not
   * premultiplied. It borrows the picture as `write` does its bytes. Without it, core reads the pixels on the host.
   */
  writePicture?(target: ImageRegion<A>, picture: Picture): Promise<void>;
  /** As the image's `drawTo`. Where it is absent or gives nothing, core reads the pixels and draws them itself. */
  drawImage?(source: ImageRegion<A>, canvas: Canvas): Promise<void> | undefined;
  launch(kernel: K, launch: Launch<A>): Completion;
  /** Resolves when every earlier command has run. Only a pending promise may keep the process alive. */
  wait(): Promise<void>;
  /**
   * Hands on the commands that it is holding, so that they come before what the application gives the device next. It
   * gives a promise if that cannot be done at once.
   */
  flush?(): Promise<void> | undefined;
  /** The times of the command just given, or nothing for one that it cannot time. Called only when profiling. */
  timeLastCommand?(): Promise<DeviceTimes> | undefined;
  /** Gives up a queue from `createQueue`. Its commands still complete. */
  release?(): void;
}

/** What a kernel's buffer arguments must satisfy. Core passes a view that does not through a temporary copy. */
export interface RegionRules {
  /** One for all parameters, or one for each by position. */
  readonly offsetAlignment: number | readonly number[];
  /** It holds for views that stop short of their allocation's end; the driver pads allocations itself. */
  readonly lengthAlignment: number;
  /** Whether an allocation that a launch writes may be given only once. */
  readonly exclusiveWrites: boolean;
}

/** How a kernel can be grouped on one device. */
export interface WorkGroupInfo {
  /** The most work-items in one group of this kernel. */
  readonly maxItems: number;
  /** Groups run best at a multiple of this. */
  readonly preferredMultiple: number;
  /** The size that the source fixes, if it does. */
  readonly requiredSize: Size3 | undefined;
  /** The local memory that the kernel itself declares. */
  readonly localMemoryBytes: number;
}

/** A compiled kernel. It keeps no arguments between launches that a caller could notice, since users share it. */
export interface DriverKernel<A = unknown> {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  /**
   * Set where `workGroupInfo.maxItems` is only what the driver guarantees. Core then holds groups to the device's
   * limit alone, and the driver refuses one that does not fit.
   */
  readonly triesLargerGroups?: boolean;
  /** Set where a buffer parameter may be given `null`. A launch then has no region for it. */
  readonly takesNull?: boolean;
  /** Absent when any region will do. */
  readonly regionRules?: RegionRules;
  /** The backend's own object, for users who need it. */
  readonly handle?: unknown;
  /**
   * Called before each launch. A kernel that must first compile a variant for it returns a promise, as
   * `VariantCache.prepare` gives one: core then holds the queue until it settles, and fails the launch if it rejects.
   */
  prepare?(launch: Launch<A>): Promise<void> | undefined;
  /** Where the uniform block that carries the by-value arguments is bound, in a language that has one. */
  readonly bindingPoint?: number;
  /** The same kernel with that block bound elsewhere. It is released with its program. */
  withBindingPoint?(bindingPoint: number): DriverKernel<A>;
}

/** A compiled program. */
export interface DriverProgram<K = DriverKernel> {
  readonly kernels: readonly K[];
  /** The backend's own object, for users who need it. */
  readonly handle?: unknown;
  /** Bytes that `loadBinary` takes, in this and every later release. A driver offers both or neither. */
  getBinary?(): Promise<Uint8Array>;
  /** Releases it with its kernels. Launches already given still complete. */
  release(): void;
}

/** A kernel that the device cannot run, in a program whose other kernels it can. */
export interface FailedKernel {
  readonly name: string;
  /** Its place among all the kernels of the source, counted from 0. */
  readonly position: number;
  /** The build shows it as a warning, and it is thrown when the kernel is used. */
  readonly error: CompilerMessage;
}

/** How a compilation ended. A mistake in the source is a result, not an exception. */
export interface Compilation<P> {
  /** Absent when it failed. */
  readonly program: P | undefined;
  readonly messages: readonly CompilerMessage[];
  /** The compiler's own words, where they say more than the messages. */
  readonly log?: string;
  /** The kernels that `program` leaves out, in the order of the source. */
  readonly failedKernels?: readonly FailedKernel[];
}

/** An open device. */
export interface Driver<A = unknown, K extends DriverKernel<A> = DriverKernel<A>> {
  readonly queue: DriverQueue<A, K>;
  /** Resolves, with the cause, if the device is ever lost. Pending commands must then reject. */
  readonly lost: Promise<string>;
  /** The backend's own object, for users who need it. */
  readonly handle?: unknown;
  /**
   * Memory that holds `contents`, copied before the call returns, or else zeros, as `queue`'s later commands see it.
   * The length may be 0. `usage` is what the user gave `createBuffer`: flags of the backend's own API, if it has any.
   */
  allocate(byteLength: number, contents?: Uint8Array, usage?: number): A;
  /**
   * As `allocate`, for an image within the device's limits; `free` frees it. Core uses it only in launches and
   * in the queue's image methods. A device with the feature `images` has this method.
   */
  allocateImage?(image: ImageDescription, contents?: Uint8Array): A;
  /** All of a buffer of the application's, which core never frees. It gives nothing for an object of another API. */
  importBuffer?(handle: unknown): Region<A> | undefined;
  /** The same for an image. */
  importImage?(handle: unknown): Pick<ImageRegion<A>, 'allocation' | 'image'> | undefined;
  /** The backend's own object for a buffer, a view or an image. */
  handleOf?(region: Region<A>): unknown;
  /** Commands already given that use the allocation still complete. */
  free(allocation: A): void;
  /** `signatures` are what the language reflected, if it could. Where the kernels' own signatures differ, they count. */
  compile(source: Source, signatures: readonly KernelSignature[] | undefined): Promise<Compilation<DriverProgram<K>>>;
  /**
   * Loads what `getBinary` gave, with the signatures that its kernels had. `source` is there when the binary comes
   * from the program cache, and absent when it comes from the user.
   */
  loadBinary?(
    binary: Uint8Array,
    signatures: readonly KernelSignature[],
    flags: readonly string[],
    source?: Source,
  ): Promise<Compilation<DriverProgram<K>>>;
  /** Set where the driver keeps a disk cache of its own and `getBinary` is slow. Core then keeps none for it. */
  readonly cachesPrograms?: boolean;
  /** Zeroed host memory that transfers at full speed. It stays valid, even after `close`, until it is collected. */
  allocateHost?(byteLength: number): ArrayBuffer;
  /** A queue that may run beside the others. Core orders commands across queues. */
  createQueue?(): DriverQueue<A, K>;
  /**
   * Set where a launch stops when its signal aborts, queued or running, and always has a completion. Core keeps such a
   * launch from any other driver until the work before it has ended.
   */
  readonly cancelsLaunches?: boolean;
  /** Set where `close` settles promptly even while reads, writes or waits are pending behind a kernel that never ends. */
  readonly closesWhileBusy?: boolean;
  /** Releases everything; commands may be dropped. Unless `closesWhileBusy` is set, no read, write or wait is pending. */
  close(): Promise<void>;
}
