/** On this device an image is an ordinary allocation, which holds its pixels tightly packed. */
import {
  IMAGE_FORMATS,
  type ImageDescription,
  type ImageRegion,
  type PitchedRegion,
  type Region,
  type Size3,
} from '@kernelport/core/plugin';
import type { Allocation } from './heap.js';

/** The size of a box of pixels, with its rows counted in bytes. */
export function sizeInBytes({ format }: ImageDescription, [width, height, depth]: Size3): Size3 {
  return [width * IMAGE_FORMATS[format].pixelBytes, height, depth];
}

/** Where the rows of a box are. A region of bytes holds a box of `size`, in bytes, with no gaps. */
export function rowsOf(region: ImageRegion<Allocation> | Region<Allocation>, size: Size3): PitchedRegion<Allocation> {
  if (!('image' in region)) return { ...region, rowPitch: size[0], slicePitch: size[0] * size[1] };
  const { allocation, image, origin } = region;
  const [rowPitch, height] = sizeInBytes(image, image.size);
  const slicePitch = rowPitch * height;
  const [x, y, z] = sizeInBytes(image, origin);
  const byteLength = size[0] + (size[1] - 1) * rowPitch + (size[2] - 1) * slicePitch;
  return { allocation, offset: x + y * rowPitch + z * slicePitch, byteLength, rowPitch, slicePitch };
}
