/** The several ways to make a buffer. */
import { ComputeBuffer } from './buffer.js';
import { ByteBuffer } from './byte-buffer.js';
import { checkCount, checkOptions } from './checks.js';
import type { ComputeContext } from './context.js';
import type { DataType, ScalarName } from './contract/data-type.js';
import type { Device } from './contract/device.js';
import { describe, listOf } from './describe.js';
import { ArgumentError } from './errors.js';
import { arrayClassOf, bytesOf, isArrayBuffer, newHostArray, scalarOfArray, type TypedArray } from './layout/arrays.js';
import { inOrder } from './layout/swap.js';
import { strideOf, type TypeLike, typeOf } from './layout/types.js';
import type { OpenDevice } from './runtime/open-device.js';
import { type BufferAccess, Span, Storage } from './runtime/storage.js';
import { hostBytes } from './transfer-calls.js';

/** Options of `createBuffer`. */
export interface BufferOptions {
  /** Where it starts out. By default, the primary device. */
  readonly device?: Device;
  /** More uses for the application to make of its handle, such as WebGPU's `GPUBufferUsage.VERTEX`. Other backends ignore it. */
  readonly usage?: number;
}

/** Options of `createSharedBuffer`. */
export interface SharedBufferOptions {
  /** What kernels may do with it. `read` by default: a parameter that can be written then refuses it. */
  readonly access?: BufferAccess;
}

const BUFFER_OPTIONS = ['device', 'usage'];
const HOST_ARRAY_OPTIONS = ['device'];
const SHARED_OPTIONS = ['access'];
const ACCESSES: readonly BufferAccess[] = ['read', 'write', 'read-write'];

function openDeviceFor(
  context: ComputeContext,
  options: unknown,
  known: readonly string[],
  method: string,
): OpenDevice {
  context.scheduler.assertOpen();
  if (options !== undefined) checkOptions(options, known, method);
  return context.scheduler.openDeviceOf((options as BufferOptions | undefined)?.device);
}

function allocate(
  context: ComputeContext,
  options: BufferOptions | undefined,
  type: DataType | undefined,
  contents: Uint8Array | number,
): ComputeBuffer {
  const openDevice = openDeviceFor(context, options, BUFFER_OPTIONS, 'createBuffer');
  const isData = typeof contents !== 'number';
  const storage = new Storage(openDevice, isData ? contents.length : contents, type);
  if (options?.usage !== undefined) storage.usage = checkCount(options.usage, 'usage', 0, 2 ** 31 - 1);
  storage.addReplica(openDevice, isData ? inOrder(contents, type, openDevice.device.byteOrder) : undefined);
  return new ComputeBuffer(context, new Span(storage, 0, storage.byteLength), type);
}

export function createBuffer(context: ComputeContext, first: unknown, second: unknown, third: unknown): ComputeBuffer {
  if (ArrayBuffer.isView(first) || isArrayBuffer(first)) {
    const scalar = scalarOfArray(first);
    return allocate(context, second as BufferOptions, scalar && typeOf(scalar), bytesOf(first));
  }
  if (typeof first !== 'string' && (first as DataType | undefined)?.kind === undefined) {
    throw new ArgumentError(
      `createBuffer takes a typed array, an ArrayBuffer, or a type such as 'float' with a length or values; got ${describe(first)}`,
    );
  }
  const type = typeOf(first as TypeLike);
  const isData = typeof second === 'object' && second !== null;
  return allocate(
    context,
    third as BufferOptions,
    type,
    isData ? hostBytes(type, second) : checkCount(second, "A buffer's length") * strideOf(type),
  );
}

export function createSharedBuffer(
  context: ComputeContext,
  bytes: unknown,
  options: SharedBufferOptions,
): ComputeBuffer {
  const { scheduler } = context;
  scheduler.assertOpen();
  checkOptions(options, SHARED_OPTIONS, 'createSharedBuffer');
  const { access = 'read' } = options;
  if (!ACCESSES.includes(access))
    throw new ArgumentError(`access is one of ${listOf(ACCESSES)}; got ${describe(access)}`);
  if (!(bytes instanceof ByteBuffer)) {
    throw new ArgumentError(`createSharedBuffer takes what createByteBuffer gave; got ${describe(bytes)}`);
  }
  scheduler.primary.assertLive();
  const storage = new Storage(scheduler.primary, bytes.byteLength, undefined, access);
  try {
    for (const openDevice of scheduler.openDevices)
      if (!openDevice.loss) storage.addReplica(openDevice, bytes.getBytes(openDevice.device.byteOrder));
  } catch (error) {
    storage.dispose();
    throw error;
  }
  return new ComputeBuffer(context, new Span(storage, 0, storage.byteLength), undefined);
}

export function createHostArray(
  context: ComputeContext,
  scalar: ScalarName,
  length: number,
  options: unknown,
): TypedArray {
  const openDevice = openDeviceFor(context, options, HOST_ARRAY_OPTIONS, 'createHostArray');
  openDevice.assertLive();
  const type = typeOf(scalar);
  const ArrayClass = arrayClassOf(type);
  const byteLength = checkCount(length, "An array's length") * strideOf(type);
  const canPin = byteLength > 0 && byteLength <= openDevice.device.limits.maxBufferBytes;
  const pinned = canPin ? openDevice.driver.allocateHost?.(byteLength) : undefined;
  return pinned ? new ArrayClass(pinned) : newHostArray(ArrayClass, byteLength / ArrayClass.BYTES_PER_ELEMENT);
}
