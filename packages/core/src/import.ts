/** Makes buffers and images of memory that the application owns. */
import { ComputeBuffer } from './buffer.js';
import { checkOptions } from './checks.js';
import type { ComputeContext } from './context.js';
import type { DataType } from './contract/data-type.js';
import type { Device } from './contract/device.js';
import type { Driver } from './contract/driver.js';
import { describe, listOf } from './describe.js';
import { ArgumentError } from './errors.js';
import { ComputeImage } from './image.js';
import { IMAGE_FORMATS } from './layout/formats.js';
import { type TypeLike, typeOf } from './layout/types.js';
import { isPicture } from './pictures.js';
import type { OpenDevice } from './runtime/open-device.js';
import { Span, Storage } from './runtime/storage.js';

/** Options of `importBuffer` and `importImage`. */
export interface ImportOptions {
  /** The device that it is on. By default, the first whose backend knows such objects. */
  readonly device?: Device;
}

const IMPORT_OPTIONS = ['device'];

/** Asks each device's driver in turn, and gives the first that takes the object. */
function importInto<T>(
  { scheduler }: ComputeContext,
  method: string,
  handle: unknown,
  options: ImportOptions,
  take: (driver: Driver) => T | undefined,
): [OpenDevice, T] {
  scheduler.assertOpen();
  checkOptions(options, IMPORT_OPTIONS, method);
  const candidates = options.device === undefined ? scheduler.openDevices : [scheduler.openDeviceOf(options.device)];
  for (const openDevice of candidates) {
    const taken = take(openDevice.driver);
    if (taken === undefined) continue;
    openDevice.assertLive();
    return [openDevice, taken];
  }
  const ids = listOf(candidates.map(({ device }) => device.id));
  const remedy = isPicture(handle)
    ? 'createImage takes that as its data'
    : "It takes a backend's own object, such as a GPUBuffer or GPUTexture, in a context whose filter chose that object's device";
  throw new ArgumentError(`${method} cannot use ${describe(handle)} on ${ids}. ${remedy}`);
}

function wholeImport(openDevice: OpenDevice, allocation: unknown, byteLength: number, type?: DataType): Span {
  return new Span(Storage.imported(openDevice, allocation, byteLength, type), 0, byteLength);
}

export function importBuffer(
  context: ComputeContext,
  handle: unknown,
  typeLike: TypeLike | undefined,
  options: ImportOptions,
): ComputeBuffer {
  const type = typeLike === undefined ? undefined : typeOf(typeLike);
  const [openDevice, { allocation, byteLength }] = importInto(context, 'importBuffer', handle, options, (driver) =>
    driver.importBuffer?.(handle),
  );
  return new ComputeBuffer(context, wholeImport(openDevice, allocation, byteLength, type), type);
}

export function importImage(context: ComputeContext, handle: unknown, options: ImportOptions): ComputeImage {
  const [openDevice, { allocation, image }] = importInto(context, 'importImage', handle, options, (driver) =>
    driver.importImage?.(handle),
  );
  const { scalar, pixelBytes } = IMAGE_FORMATS[image.format];
  const [x, y, z] = image.size;
  const span = wholeImport(openDevice, allocation, x * y * z * pixelBytes, typeOf(scalar));
  span.storage.image = image;
  return new ComputeImage(context, span, image);
}
