import sharp from 'sharp';

function toSrgb(linear: number): number {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
}

export async function writePng(path: string, radiance: Float64Array, width: number, height: number): Promise<void> {
  const pixels = Uint8ClampedArray.from(radiance, (value) => 255 * toSrgb(value));
  await sharp(pixels, { raw: { width, height, channels: 3 } })
    .png()
    .toFile(path);
}
