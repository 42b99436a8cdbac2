import type { ComputeBuffer } from './buffer.js';
import type { ProgramCache } from './build/cache.js';
import {
  inputFromBinaries,
  inputFromFile,
  inputFromSource,
  type ProgramOptions,
  type ProgramSource,
} from './build/inputs.js';
import type { BuildOptions } from './build/settings.js';
import { ByteBuffer, type ByteBufferOptions } from './byte-buffer.js';
import { checkOptions, ignore } from './checks.js';
import { type Claim, claimBuffers } from './claim.js';
import { type BufferUses, type EnqueueOptions, enqueue } from './compound.js';
import type { CompoundCommand } from './compound-scope.js';
import type { Layout, LayoutRules, ScalarName, StructType, TypeName } from './contract/data-type.js';
import type { Device, DeviceFilter } from './contract/device.js';
import type { ImageFormat } from './contract/image.js';
import {
  type BufferOptions,
  createBuffer,
  createHostArray,
  createSharedBuffer,
  type SharedBufferOptions,
} from './create-buffer.js';
import { type ArrayForFormat, createImage, type ImageOptions, type PictureImageOptions } from './create-image.js';
import { ArgumentError, DisposedError } from './errors.js';
import { flushDevice } from './handles.js';
import type { ComputeImage } from './image.js';
import { type ImportOptions, importBuffer, importImage } from './import.js';
import { inspectAs } from './inspect.js';
import type { Arguments, Kernel } from './kernel.js';
import { type KernelModule, type LoadedKernels, loadModule } from './kernel-module.js';
import type { ArrayFor, HalfArray, PlainArray, ScalarArrays, TypedArray } from './layout/arrays.js';
import type { TypeLike } from './layout/types.js';
import type { ScalarOf, StructInput } from './layout/typing.js';
import type { Value } from './layout/values.js';
import type { Log } from './log.js';
import { Program } from './program.js';
import { type Queue, type WaitOptions, waitSignal } from './queue.js';
import { FailureLog } from './runtime/failure-log.js';
import type { OpenDevice } from './runtime/open-device.js';
import { Scheduler } from './runtime/scheduler.js';
import type { Batch, DeviceShare, SplitOptions } from './split.js';
import type { Toolchain } from './toolchain.js';

/** @internal */
export interface ContextParts {
  readonly toolchain: Toolchain;
  /** One for each device, in the context's order. */
  readonly caches: readonly ProgramCache[];
  readonly filter: DeviceFilter;
  readonly debug: boolean;
  readonly profiling: boolean;
  readonly log: Log;
}

/** A buffer's length in elements, or its elements. */
export type BufferContents<Item = Value> = number | ArrayBufferView | ArrayBufferLike | readonly Item[];

const BYTE_BUFFER_OPTIONS = ['layout'];

const finalizers = /* @__PURE__ */ new FinalizationRegistry<readonly OpenDevice[]>((openDevices) => {
  for (const openDevice of openDevices) openDevice.close();
});

/** Open devices, with the buffers, programs and queues made on them. A registry makes it. */
export class ComputeContext {
  /** In the order that the filter gave. */
  readonly devices: readonly Device[];
  readonly filter: DeviceFilter;
  readonly debug: boolean;
  readonly profiling: boolean;
  /** @internal */
  readonly parts: ContextParts;
  /** @internal */
  readonly scheduler: Scheduler;
  readonly #lifetime = new AbortController();

  static {
    inspectAs(ComputeContext, ({ devices, debug, profiling, valid }) => ({
      devices: devices.map(({ id, name }) => `${name} (${id})`),
      debug,
      profiling,
      valid,
    }));
  }

  /** @internal */
  constructor(parts: ContextParts) {
    const openDevices = parts.caches.map(({ openDevice }) => openDevice);
    this.devices = Object.freeze(openDevices.map(({ device }) => device));
    this.filter = parts.filter;
    this.debug = parts.debug;
    this.profiling = parts.profiling;
    this.parts = parts;
    this.scheduler = new Scheduler(openDevices, parts.profiling);
    finalizers.register(this.scheduler, openDevices, this);
  }

  /** Where work goes by default: the first device that has not been lost. */
  get primaryDevice(): Device {
    return this.scheduler.primary.device;
  }

  /** False once it is disposed, or one of its devices is lost. The other devices then still work. */
  get valid(): boolean {
    return !this.scheduler.disposed && this.scheduler.openDevices.every(({ loss }) => !loss);
  }

  get hasLittleEndian(): boolean {
    return this.devices.some(({ byteOrder }) => byteOrder === 'little');
  }

  get hasBigEndian(): boolean {
    return this.devices.some(({ byteOrder }) => byteOrder === 'big');
  }

  /** Aborts when the context is disposed. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** What discovery found and chose, and what the cache and the drivers have said since. */
  get log(): string {
    return this.parts.log.text;
  }

  /** Gives the log and clears it. */
  acquireLog(): string {
    return this.parts.log.take();
  }

  isLost(device: Device): boolean {
    return this.scheduler.openDeviceOf(device).loss !== undefined;
  }

  /** The backend's own object for a device's context, if there is one. */
  getHandle(device?: Device): unknown {
    this.scheduler.assertOpen();
    return this.scheduler.openDeviceOf(device).driver.handle;
  }

  createProgram(source: ProgramSource, options: ProgramOptions = {}): Program {
    this.scheduler.assertCanBuild();
    return new Program(this, inputFromSource(this.parts.toolchain, source, options));
  }

  /** Reads a program from a path or URL. Its extension gives the language. */
  async loadProgram(pathOrUrl: string | URL, options: ProgramOptions = {}): Promise<Program> {
    this.scheduler.assertCanBuild();
    return new Program(this, await inputFromFile(this.parts.toolchain, pathOrUrl, options));
  }

  /** Takes what `getBinaries` gave: a binary for each device, by default the context's. Build the program before use. */
  createProgramFromBinaries(
    binaries: readonly (Uint8Array | ArrayBuffer)[],
    devices: readonly Device[] = this.devices,
  ): Program {
    this.scheduler.assertOpen();
    return new Program(this, inputFromBinaries(binaries, this.scheduler.openDevicesOf(devices)));
  }

  /** Loads a file, builds it and takes one kernel from it. A string stands for `{ options }`. */
  async createKernel<Args extends object = Arguments>(
    pathOrUrl: string | URL,
    name: string,
    options: string | BuildOptions = {},
  ): Promise<Kernel<Args>> {
    const program = await this.loadProgram(pathOrUrl);
    try {
      await program.build(typeof options === 'string' ? { options } : options);
      const kernel = program.createKernel<Args>(name);
      kernel.ownsProgram = true;
      return kernel;
    } catch (error) {
      program.dispose();
      throw error;
    }
  }

  /** Builds a kernel file that was imported as a module, and gives its kernels by name. */
  load<Kernels extends Record<keyof Kernels, object>>(
    module: KernelModule<Kernels>,
    options: BuildOptions = {},
  ): Promise<LoadedKernels<Kernels>> {
    return loadModule(this, module as KernelModule, options) as Promise<LoadedKernels<Kernels>>;
  }

  /** A buffer with a copy of a typed array. */
  createBuffer<T extends TypedArray>(data: T, options?: BufferOptions): ComputeBuffer<PlainArray<T>, ScalarOf<T>>;
  /** A buffer of `half` with a copy of a `Float16Array`. */
  createBuffer(data: HalfArray, options?: BufferOptions): ComputeBuffer<ScalarArrays['half']>;
  /** An untyped buffer, which any pointer takes, with a copy of some bytes. */
  createBuffer(data: ArrayBufferLike | DataView, options?: BufferOptions): ComputeBuffer<Uint8Array<ArrayBuffer>>;
  /** A buffer of a type: zeroed at a length, or with a copy of values. */
  createBuffer<Name extends TypeName>(
    type: Name,
    contents: BufferContents,
    options?: BufferOptions,
  ): ComputeBuffer<ArrayFor<Name>, Name>;
  createBuffer<Fields = never, Item extends Value = Value>(
    type: StructType<Fields>,
    contents: BufferContents<StructInput<Fields, Item>>,
    options?: BufferOptions,
  ): ComputeBuffer<Uint8Array<ArrayBuffer>, Fields>;
  createBuffer<Fields = never, Item extends Value = Value>(
    type: TypeLike | StructType<Fields>,
    contents: BufferContents<StructInput<Fields, Item>>,
    options?: BufferOptions,
  ): ComputeBuffer;
  createBuffer(first: unknown, second?: unknown, third?: unknown): ComputeBuffer {
    return createBuffer(this, first, second, third);
  }

  /** An image, on a device that has the feature `images`: zeroed, or with a copy of `data`. */
  createImage<Format extends ImageFormat>(
    options: ImageOptions<Format> | PictureImageOptions<Format>,
  ): ComputeImage<ArrayForFormat<Format>> {
    return createImage(this, options) as ComputeImage<ArrayForFormat<Format>>;
  }

  /** The application's own buffer, such as a `GPUBuffer`, with no copy. Disposing of the result leaves that as it is. */
  importBuffer<Name extends TypeName>(
    handle: object,
    type: Name,
    options?: ImportOptions,
  ): ComputeBuffer<ArrayFor<Name>, Name>;
  importBuffer<Fields = never>(
    handle: object,
    type?: StructType<Fields>,
    options?: ImportOptions,
  ): ComputeBuffer<Uint8Array<ArrayBuffer>, Fields>;
  importBuffer(handle: object, type: TypeLike, options?: ImportOptions): ComputeBuffer;
  importBuffer(handle: object, type?: TypeLike, options: ImportOptions = {}): ComputeBuffer {
    return importBuffer(this, handle, type, options);
  }

  /** The same for an image, such as a `GPUTexture`. */
  importImage(handle: object, options: ImportOptions = {}): ComputeImage {
    return importImage(this, handle, options);
  }

  /** A zeroed array that a device transfers at full speed: pinned memory, where its driver has that. */
  createHostArray<Name extends ScalarName>(
    type: Name,
    length: number,
    options?: Pick<BufferOptions, 'device'>,
  ): ScalarArrays[Name] {
    return createHostArray(this, type, length, options) as ScalarArrays[Name];
  }

  /** A writer of data in each byte order that the context's devices have. */
  createByteBuffer<Rules extends Layout = never>(
    options: ByteBufferOptions<Rules> = {},
  ): ByteBuffer<Rules | LayoutRules> {
    this.scheduler.assertOpen();
    checkOptions(options, BYTE_BUFFER_OPTIONS, 'createByteBuffer');
    return new ByteBuffer([...new Set(this.devices.map(({ byteOrder }) => byteOrder))], options.layout ?? 'opencl-c');
  }

  /** An untyped buffer with a copy of its own on every device, in that device's byte order. `read({ device })` reads one. */
  createSharedBuffer(bytes: ByteBuffer<Layout>, options: SharedBufferOptions = {}): ComputeBuffer<Uint8Array> {
    return createSharedBuffer(this, bytes, options) as ComputeBuffer<Uint8Array>;
  }

  /**
   * Makes one command of several, for a library call that must first build its kernels or read a size. The command takes
   * its place in the queue now, and keeps the buffers that it lists alive. In its turn, `work` gives the parts to the
   * command's own queue, and later commands wait until `work` has ended; so it must not await any of those. If it fails,
   * what it writes is spoilt.
   *
   * It resolves to what `work` gives once the parts are queued or, with a signal, once they have run. It throws for a
   * mistake in the call. A later failure that nobody awaits is left for a read or `finish` to report.
   */
  enqueue<T>(name: string, options: EnqueueOptions, work: (command: CompoundCommand) => T | Promise<T>): Promise<T> {
    return enqueue(this, name, options, work);
  }

  /** Frees the scratch memory that is kept between compound commands, and gives its size in bytes. */
  releaseScratch(): number {
    return this.scheduler.openDevices.reduce((bytes, { scratch }) => bytes + scratch.clear(), 0);
  }

  /**
   * Until the claim is disposed, a command that conflicts with these uses throws an error that names `holder`, unless
   * its `claim` option has a claim.
   * @deprecated Use `enqueue`, which makes such commands wait instead.
   */
  claim(holder: string, uses: BufferUses): Claim {
    return claimBuffers(this, holder, uses);
  }

  /** Adds a queue. It starts behind what the device's default queue has been given so far. */
  createQueue(device?: Device): Queue {
    this.scheduler.assertOpen();
    return this.scheduler.createQueue(this.scheduler.openDeviceOf(device));
  }

  /**
   * Has `work` done for every item from 0 up to `total`, in batches spread over the devices by their speed. `work`
   * launches on the batch's device and resolves once the result is on the host. The batch of a device that is lost
   * goes to the others; any other failure rejects.
   */
  async splitRange(
    total: number,
    work: (batch: Batch) => Promise<unknown>,
    options: SplitOptions = {},
  ): Promise<DeviceShare[]> {
    const { splitRange } = await import('./split.js');
    return splitRange(this.scheduler, total, work, options);
  }

  /** Waits for every queue of every device, and rejects for a failure that nobody saw. */
  finish(options?: WaitOptions): Promise<void> {
    return this.#waitForDevices(options, 'finish', (openDevice) => openDevice.conclude());
  }

  /**
   * Resolves once every command so far is on its device's own queue, so that what the application submits next runs
   * after them. It does not wait for them to run. It rejects for a failure that is known by now and that nobody saw.
   */
  flush(options?: WaitOptions): Promise<void> {
    return this.#waitForDevices(options, 'flush', (openDevice) => flushDevice(this.scheduler, openDevice));
  }

  async #waitForDevices(
    options: WaitOptions | undefined,
    method: string,
    start: (openDevice: OpenDevice) => Promise<unknown> | undefined,
  ): Promise<void> {
    const { openDevices } = this.scheduler;
    this.scheduler.assertOpen();
    const signal = waitSignal(options, method);
    const allLost = openDevices.every(({ loss }) => loss);
    const awaited = openDevices.filter((openDevice) => allLost || !openDevice.lossSeen);
    const results = await Promise.allSettled(
      awaited.map((openDevice) => {
        const pending = start(openDevice);
        return pending && openDevice.wait(pending, signal);
      }),
    );
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) {
      for (const openDevice of openDevices) openDevice.lossSeen ||= openDevice.loss === failure.reason;
      throw failure.reason;
    }
    const logs: FailureLog[] = [];
    for (const { streams } of awaited) for (const { failures } of streams) logs.push(failures);
    await FailureLog.report(logs);
  }

  /** Waits for the commands so far, and gives them as JSON in Chrome's trace format, which Perfetto opens. */
  async exportTrace(options?: WaitOptions): Promise<string> {
    const { trace, openDevices } = this.scheduler;
    this.scheduler.assertOpen();
    if (!trace) throw new ArgumentError('exportTrace needs a context made with profiling: true');
    const signal = waitSignal(options, 'exportTrace');
    const streams = openDevices.flatMap((openDevice) => [...openDevice.streams]);
    const exported = Promise.all(streams.map((stream) => stream.settle().catch(ignore))).then(() =>
      trace.export(openDevices),
    );
    await Promise.all(openDevices.map((openDevice) => openDevice.wait(exported, signal)));
    return exported;
  }

  /**
   * Disposes it with all that it made. Reads, writes, waits and algorithms that are under way get three seconds to end;
   * after that they reject, and the work is abandoned.
   */
  async dispose(): Promise<void> {
    finalizers.unregister(this);
    this.#lifetime.abort(new DisposedError('The context has been disposed'));
    this.scheduler.disposed = true;
    await Promise.all(this.scheduler.openDevices.map((openDevice) => openDevice.close()));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
