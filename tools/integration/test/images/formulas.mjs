/** What the OpenCL specification says that reads and writes of images give, in JavaScript. */
import { fromHalf, toHalf } from '@kernelport/core';
import { IMAGE_FORMATS } from '@kernelport/core/plugin';

const { fround, floor, min, max, abs } = Math;

const clamp = (value, low, high) => min(max(value, low), high);

/** To the nearest integer, and to the even one of two. */
function rint(value) {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** The indices along one axis, each with its weight. */
function tapsAlong(s, length, { filter, address, normalized }) {
  let u = s;
  if (address === 'repeat') u = fround(s - floor(s));
  if (address === 'mirrored-repeat') u = abs(fround(s - 2 * rint(0.5 * s)));
  if (normalized) u = fround(u * length);

  function addressed(index) {
    if (address === 'repeat') return (index + length) % length;
    return address === 'clamp' || address === 'none' ? index : clamp(index, 0, length - 1);
  }

  if (filter === 'nearest') return [[addressed(floor(u)), 1]];
  const shifted = fround(u - 0.5);
  const fraction = shifted - floor(shifted);
  return [
    [addressed(floor(shifted)), 1 - fraction],
    [addressed(floor(shifted) + 1), fraction],
  ];
}

/** Where each channel of a colour lies in a pixel, or -1. */
function placesOf(format) {
  return [...'rgba'].map((channel) => IMAGE_FORMATS[format].order.indexOf(channel));
}

function decode(format, stored) {
  const { encoding, scalar } = IMAGE_FORMATS[format];
  if (encoding === 'unorm') return fround(stored / 255);
  if (encoding === 'snorm') return max(-1, fround(stored / 127));
  return scalar === 'half' ? fromHalf(stored) : stored;
}

/** The colour at `[x, y, z]`, which is the border's outside the image. */
export function colorAt({ format, size, data }, [x, y = 0, z = 0]) {
  const isInside = [x, y, z].every((index, axis) => index >= 0 && index < size[axis]);
  const start = ((z * size[1] + y) * size[0] + x) * IMAGE_FORMATS[format].order.length;
  return placesOf(format).map((place, channel) => {
    if (place < 0) return channel === 3 ? 1 : 0;
    return isInside ? decode(format, data[start + place]) : 0;
  });
}

/** `image` is `{ format, dimension, size, data }`. */
export function sample(image, sampler, point) {
  const axes = Number(image.dimension[0]);
  const along = image.size.slice(0, axes).map((length, axis) => tapsAlong(point[axis], length, sampler));
  if (image.dimension.endsWith('array')) along.push([[clamp(rint(point[axes]), 0, image.size[axes] - 1), 1]]);
  let taps = [[[], 1]];
  for (const choices of along) {
    taps = taps.flatMap(([at, weight]) => choices.map(([index, share]) => [[...at, index], weight * share]));
  }
  const colors = taps.map(([at, weight]) => colorAt(image, at).map((value) => value * weight));
  return colors.reduce((sum, color) => sum.map((value, channel) => value + color[channel]));
}

function encode(format, value) {
  const { encoding, scalar, order, pixelBytes } = IMAGE_FORMATS[format];
  if (encoding === 'float') return scalar === 'half' ? toHalf(value) : value;
  const count = 2 ** ((8 * pixelBytes) / order.length);
  const scale = { unorm: 255, snorm: 127 }[encoding];
  const whole = scale ? rint(fround(value * scale)) || 0 : value;
  return encoding.startsWith('u') ? clamp(whole, 0, count - 1) : clamp(whole, -count / 2, count / 2 - 1);
}

/** The channels that a write of `color` stores, in the order of memory. */
export function pixelOf(format, color) {
  return [...IMAGE_FORMATS[format].order].map((channel) => encode(format, color['rgba'.indexOf(channel)]));
}
