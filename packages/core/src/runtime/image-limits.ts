import type { ImageDescription } from '../contract/image.js';
import { ArgumentError, LimitError } from '../errors.js';
import type { OpenDevice } from './open-device.js';

/** Throws unless a device can hold an image of this shape. */
export function checkImageLimits({ device, driver, label }: OpenDevice, { dimension, size }: ImageDescription): void {
  if (!device.features.has('images') || !driver.allocateImage) {
    throw new ArgumentError(`${label} has no images. Use a buffer, or a device that has the feature 'images'`);
  }
  const { maxImage1dSize: width, maxImage2dSize: side, maxImage3dSize: edge, maxImageLayers: layers } = device.limits;
  const limits = {
    '1d': [width],
    '1d-array': [side, layers],
    '2d': [side, side],
    '2d-array': [side, side, layers],
    '3d': [edge, edge, edge],
  }[dimension];
  if (limits.some((limit = Number.POSITIVE_INFINITY, i) => size[i] > limit)) {
    const given = size.slice(0, limits.length);
    throw new LimitError(`A ${dimension} image of [${given}] is over the limit of [${limits}] on ${label}`);
  }
}
