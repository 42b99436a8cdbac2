/**
 * Converts the pixels of `16float` images, without branches, so that all of a pixel's channels go through at once. Only a
 * launch tells an image's format, and one that draws on a canvas cannot wait for a download, so these come with the rest
 * of the code for images.
 */
import { define, finder } from '../front/builtins/definition.js';

export const findHalfPixelFunction = finder(() => [
  define(
    ['ushort'],
    [1, 2, 4],
    'floatn __from_half_pixel(T stored)',
    `intn bits = convert_intn(stored), size = bits & 0x7fff;
    intn normal = (size << 13) + (size < 0x7c00 ? (intn)((127 - 15) << 23) : (intn)((255 - 31) << 23));
    intn magnitude = size < 0x400 ? as_intn(convert_floatn(size) * 0x1p-24) : normal;
    return as_floatn(magnitude | (bits ^ size) << 16);`,
  ),
  define(
    ['float'],
    [1, 2, 4],
    'I __to_half_pixel(T x)',
    `I size = __magnitude(x);
    I normal = min((size - ((127 - 15) << 23) + 0xfff + (size >> 13 & 1)) >> 13, 0x7c00);
    I magnitude = size < (127 - 14) << 23 ? convert_I(rint(as_T(size) * 0x1p24)) : normal;
    return (size > INFINITY_BITS ? (I)0x7e00 : magnitude) | (as_I(x) >> 16 & 0x8000);`,
  ),
]);
