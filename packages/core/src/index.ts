/// <reference lib="esnext.disposable" preserve="true" />
export {
  type BufferOf,
  ComputeBuffer,
  ComputeBuffer as Buffer,
  type ReadOptions,
  type WriteOptions,
} from './buffer.js';
export type { Analysis, AnalyzeOptions } from './build/analyze.js';
export type { ProgramOptions, ProgramSource } from './build/inputs.js';
export type { BuildOptions } from './build/settings.js';
export { ByteBuffer, type ByteBufferOptions } from './byte-buffer.js';
export type { Claim } from './claim.js';
export type { BufferUses, EnqueueOptions } from './compound.js';
export type { CompoundCommand } from './compound-scope.js';
export { type BufferContents, ComputeContext } from './context.js';
export type {
  ArrayType,
  DataType,
  Extent,
  Field,
  Layout,
  LayoutDefinition,
  LayoutRules,
  ScalarName,
  ScalarType,
  StructType,
  TypeName,
  VectorType,
} from './contract/data-type.js';
export type {
  ByteOrder,
  Device,
  DeviceFeature,
  DeviceFilter,
  DeviceLimits,
  DeviceType,
  Platform,
  QueueMode,
  Size3,
  Unavailable,
} from './contract/device.js';
export type { DeviceTimes, WorkGroupInfo } from './contract/driver.js';
export type { Canvas, ImageDimension, ImageFormat, Picture, Sampler, SampleType } from './contract/image.js';
export type { Diagnostic } from './contract/language.js';
export type { Plugin } from './contract/plugin.js';
export type {
  BufferParameter,
  ImageParameter,
  LocalParameter,
  Parameter,
  SamplerParameter,
  UnsupportedParameter,
  ValueParameter,
} from './contract/signature.js';
export type { BufferOptions, SharedBufferOptions } from './create-buffer.js';
export type { ArrayForFormat, ImageOptions, PictureImageOptions } from './create-image.js';
export type { Discovery } from './discovery.js';
export * from './errors.js';
export { ComputeEvent } from './event.js';
export type { CacheOptions } from './host/host.js';
export { type BoxOptions, ComputeImage } from './image.js';
export type { ImportOptions } from './import.js';
export { type Argument, type Arguments, Kernel, type LaunchOptions, type TaskOptions } from './kernel.js';
export type { KernelModule, LoadedKernels } from './kernel-module.js';
export { type LocalMemory, local } from './launch/local.js';
export type { Size } from './launch/range.js';
export {
  type ArrayFor,
  type HalfArray,
  type PlainArray,
  padTriples,
  type ScalarArrays,
  type TypedArray,
} from './layout/arrays.js';
export { fromHalf, toHalf } from './layout/half.js';
export { pack, unpack } from './layout/pack.js';
export { arrayOf, structOf, type TypeLike, typeOf } from './layout/types.js';
export type { StructValue, Value } from './layout/values.js';
export { type BuildStatus, Program } from './program.js';
export { type CommandOptions, Queue, type WaitOptions } from './queue.js';
export type { RectCopyOptions } from './rect-copy.js';
export { type ContextOptions, PluginRegistry } from './registry.js';
export type { BufferAccess } from './runtime/storage.js';
export type { Batch, DeviceShare, SplitOptions, SplitProgress } from './split.js';
