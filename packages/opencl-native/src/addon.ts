/**
 * The native half. It checks every argument itself, so no call can crash the process. A failed driver call is an Error
 * with `routine` and `status`; a refused request is a TypeError. Its promises do not keep the process alive.
 */
import { dirname, join, resolve } from 'node:path';
import type { DeviceType, ImageParameter, Size3 } from '@kernelport/core';
import { packageRequire } from '@kernelport/core/plugin';

/** Stands for a native object until it, or its context, is released. */
export type Handle = number;

/** The kinds of kernel argument, as native/launch.h numbers them. */
export const Kind = { value: 0, buffer: 1, local: 2, image: 3, sampler: 4, unsupported: 5 } as const;

export interface PlatformFacts {
  readonly name: string;
  readonly vendor: string;
  readonly version: string;
}

export interface DeviceFacts {
  readonly name: string;
  readonly vendor: string;
  readonly vendorId: number;
  readonly platformName: string;
  readonly type: DeviceType;
  readonly version: string;
  readonly driverVersion: string;
  readonly extensions: string;
  readonly available: boolean;
  /** Whether commands reach the driver before their call returns. If not, `verify` tells how they were received. */
  readonly direct: boolean;
  /** Whether it is a card with memory of its own. */
  readonly discrete: boolean;
  /** Whether it is a CPU whose buffers are ordinary memory of this process. */
  readonly usesHostHeap: boolean;
  readonly failsOnOverlaps: boolean;
  readonly simulated: boolean;
  readonly remote: boolean;
  readonly littleEndian: boolean;
  readonly outOfOrder: boolean;
  readonly profiling: boolean;
  readonly computeUnits: number;
  readonly clockMHz: number;
  readonly addressBits: number;
  readonly memoryBytes: number;
  readonly maxBufferBytes: number;
  readonly maxParameterBytes: number;
  readonly localMemoryBytes: number;
  readonly maxGroupItems: number;
  readonly maxGroupSize: readonly number[];
  readonly offsetAlignment: number;
  readonly hasImages: boolean;
  /** The longest `image1d_buffer_t`. Without images, this and the next three are 0. */
  readonly maxImageBufferSize: number;
  readonly maxImage2dSize: number;
  readonly maxImage3dSize: number;
  readonly maxImageLayers: number;
  /** The stack of a thread that is started without asking for a size, as a CPU driver's are. */
  readonly threadStackBytes: number;
}

export interface ParameterFacts {
  readonly name: string;
  readonly kind: (typeof Kind)[keyof typeof Kind];
  /** Without qualifiers, and with typedefs unresolved: `float4*`, `real`. */
  readonly typeName: string;
  readonly constantSpace: boolean;
  readonly readOnly: boolean;
  /** It holds only for an image. */
  readonly access: ImageParameter['access'];
}

export interface KernelFacts {
  readonly handle: Handle;
  readonly name: string;
  readonly parameterCount: number;
  /** Empty where the driver does not tell. */
  readonly parameters: readonly ParameterFacts[];
  readonly localMemoryBytes: number;
  readonly maxItems: number;
  readonly preferredMultiple: number;
  /** Zeros where the source fixes none. */
  readonly requiredSize: readonly [number, number, number];
}

export interface Build {
  readonly status: string;
  readonly log: string;
  /** Absent when the build failed. */
  readonly program: Handle | undefined;
  readonly kernels: readonly KernelFacts[];
}

type ImagePlace = [image: Handle, ...origin: Size3];
type Rows = [buffer: Handle, offset: number, rowPitch: number, slicePitch: number];

export interface Addon {
  listPlatforms(library: string): Promise<Handle[]>;
  /** Rejects, with the cause, for a vendor's library that a loader would pass over. */
  checkDriver(library: string): Promise<void>;
  describePlatform(platform: Handle): Promise<PlatformFacts>;
  listDevices(platform: Handle): Promise<Handle[]>;
  describeDevice(device: Handle): Promise<DeviceFacts>;
  createContext(device: Handle): Promise<Handle>;
  isAvailable(context: Handle): boolean;
  /** Settles when a remote device's server has answered. */
  ping(context: Handle): Promise<void>;
  identify(contextProgramKernelOrMemory: Handle): { address: bigint; referenceCount: number };
  /** Commands in flight keep what they use. Releasing twice does nothing. */
  release(handle: Handle): void;
  /** Releases every handle of this thread, and readies the process to exit. */
  end(): void;

  createBuffer(context: Handle, byteLength: number, contents?: Uint8Array): Handle;
  /** Types, orders and channel types are OpenCL's numbers. */
  hasImageFormat(context: Handle, order: number, channelType: number): boolean;
  createImage(context: Handle, type: number, order: number, channelType: number, ...size: Size3): Handle;
  /** Blocks, for two seconds at most, until the driver has been told of every release. */
  finishReleases(context: Handle): void;
  createHostMemory(context: Handle, byteLength: number): Handle;
  createHostMemoryLater(context: Handle, byteLength: number): Promise<Handle>;
  /** The ArrayBuffer stays valid after the handle is released. */
  exposeHostMemory(host: Handle): ArrayBuffer;
  /** A hint that the whole array is about to be written. */
  expectWrite(target: Uint8Array): void;
  copyToHost(host: Handle, offset: number, source: Uint8Array): void;
  copyFromHost(host: Handle, offset: number, target: Uint8Array): void;

  buildSource(context: Handle, text: string, ...flags: string[]): Promise<Build>;
  buildBinary(context: Handle, binary: Uint8Array, ...flags: string[]): Promise<Build>;
  getBinary(program: Handle): Promise<Uint8Array>;

  /** With `fillsNeedEvents`, the driver is asked for an event at each fill, even if nobody wants it. */
  createQueue(context: Handle, profiling: boolean, fillsNeedEvents?: boolean): Handle;
  /** `write`, `read` and `mark` give an event. The other commands do so only on a profiling queue. */
  write(queue: Handle, buffer: Handle, offset: number, byteLength: number, host: Handle, hostOffset: number): Handle;
  read(queue: Handle, buffer: Handle, offset: number, byteLength: number, host: Handle, hostOffset: number): Handle;
  mark(queue: Handle): Handle;
  copy(queue: Handle, source: Handle, from: number, target: Handle, to: number, byteLength: number): Handle | undefined;
  fill(queue: Handle, buffer: Handle, offset: number, byteLength: number, pattern: Uint8Array): Handle | undefined;
  copyRect(queue: Handle, ...sourceTargetAndSize: [...Rows, ...Rows, ...Size3]): Handle | undefined;
  copyImage(queue: Handle, ...sourceTargetAndSize: [...ImagePlace, ...ImagePlace, ...Size3]): Handle | undefined;
  /** Copies between a buffer and a box of an image. */
  copyPixels(
    queue: Handle,
    toImage: boolean,
    buffer: Handle,
    offset: number,
    ...box: [...ImagePlace, ...Size3]
  ): Handle | undefined;
  launch(record: Float64Array, values: Uint8Array): Handle | undefined;
  /** Reads through `host` and spins. If the data comes in time it is in `target`, and there is no event. */
  readSoon(
    queue: Handle,
    buffer: Handle,
    offset: number,
    target: Uint8Array,
    host: Handle,
    microseconds: number,
  ): Handle | undefined;
  flush(queue: Handle): void;
  /** Rejects if the driver refused a command given since the last call. */
  verify(queue: Handle): Promise<void>;
  /** Whether the command succeeded within the time, which this thread spends spinning. */
  poll(event: Handle, microseconds: number): boolean;
  wait(event: Handle): Promise<void>;
  /** Blocks. Only for a direct device. */
  waitNow(event: Handle): void;
  getTimes(event: Handle): { start: bigint; end: bigint };
}

export const TARGET = `${process.platform}-${process.arch}`;

let loaded: Addon | undefined;

/** The folder of this package, even if this code is in a bundle. */
export function packageFolder(): string {
  return dirname(packageRequire('@kernelport/opencl-native', import.meta.url).resolve('./package.json'));
}

/** The addon that `KERNELPORT_OPENCL_ADDON` names, or else the prebuilt one. */
export function addonPath(): string {
  return resolve(process.env.KERNELPORT_OPENCL_ADDON || join(packageFolder(), 'prebuilds', TARGET, 'opencl.node'));
}

export function loadAddon(path = addonPath()): Addon {
  if (loaded) return loaded;
  // Bundlers rewrite or refuse the calls of an imported `createRequire`.
  loaded = process.getBuiltinModule('node:module').createRequire(path)(path) as Addon;
  // process.exit() runs no native clean-up hook.
  process.once('exit', loaded.end);
  return loaded;
}
