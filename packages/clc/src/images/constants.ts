/** The values of OpenCL C's `CLK_` macros for images and samplers. They are those that Clang's headers have. */
import type { ImageFormatInfo, Sampler } from '@kernelport/core/plugin';

const NORMALIZED = 0x1;
const ADDRESS_STEP = 0x2;
const NEAREST = 0x10;
const LINEAR = 0x20;
const ADDRESSES = ['none', 'clamp-to-edge', 'clamp', 'repeat', 'mirrored-repeat'] as const;

const FIRST_ORDER = 0x10b0;
const ORDERS =
  'R A RG RA RGB RGBA BGRA ARGB INTENSITY LUMINANCE Rx RGx RGBx DEPTH DEPTH_STENCIL sRGB sRGBx sRGBA sBGRA ABGR'.split(
    ' ',
  );

const FIRST_TYPE = 0x10d0;
const TYPES = [
  ...'SNORM_INT8 SNORM_INT16 UNORM_INT8 UNORM_INT16 UNORM_SHORT_565 UNORM_SHORT_555 UNORM_INT_101010'.split(' '),
  ...['SIGNED', 'UNSIGNED'].flatMap((sign) => [8, 16, 32].map((bits) => `${sign}_INT${bits}`)),
  'HALF_FLOAT',
  'FLOAT',
  'UNORM_INT24',
];

function numbered(names: readonly string[], first: number, step = 1): [string, number][] {
  return names.map((name, index) => [name, first + index * step]);
}

/** Each macro's name, without `CLK_`, and its value. */
export function imageMacros(): [string, number][] {
  const addresses = ADDRESSES.map((address) => `ADDRESS_${address.replaceAll('-', '_').toUpperCase()}`);
  return [
    ['NORMALIZED_COORDS_FALSE', 0],
    ['NORMALIZED_COORDS_TRUE', NORMALIZED],
    ['FILTER_NEAREST', NEAREST],
    ['FILTER_LINEAR', LINEAR],
    ...numbered(addresses, 0, ADDRESS_STEP),
    ...numbered(ORDERS, FIRST_ORDER),
    ...numbered(TYPES, FIRST_TYPE),
  ];
}

/** The integer that stands for a sampler in OpenCL C. */
export function samplerBits({ filter, address, normalized }: Required<Sampler>): number {
  return (
    (filter === 'linear' ? LINEAR : NEAREST) |
    (ADDRESSES.indexOf(address) * ADDRESS_STEP) |
    (normalized ? NORMALIZED : 0)
  );
}

/** Gives nothing if the bits name no address mode. */
export function samplerOf(bits: number): Required<Sampler> | undefined {
  const address = ADDRESSES[Math.floor((bits % NEAREST) / ADDRESS_STEP)];
  return address && { filter: bits & LINEAR ? 'linear' : 'nearest', address, normalized: (bits & NORMALIZED) !== 0 };
}

/** What `get_image_channel_order` gives in the high half, and `get_image_channel_data_type` in the low. */
export function channelCodes({ order, scalar, encoding, pixelBytes }: ImageFormatInfo): number {
  const bits = (8 * pixelBytes) / order.length;
  const type = {
    unorm: `UNORM_INT${bits}`,
    snorm: `SNORM_INT${bits}`,
    uint: `UNSIGNED_INT${bits}`,
    sint: `SIGNED_INT${bits}`,
    float: scalar === 'half' ? 'HALF_FLOAT' : 'FLOAT',
  }[encoding];
  return ((FIRST_ORDER + ORDERS.indexOf(order.toUpperCase())) << 16) | (FIRST_TYPE + TYPES.indexOf(type));
}
