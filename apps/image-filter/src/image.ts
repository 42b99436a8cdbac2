import { ArgumentError } from '@kernelport/core';
import sharp from 'sharp';

/** An upright sRGB picture with red, green, blue and alpha for each pixel. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array | Uint16Array;
  /** If not, every alpha is at its maximum, and is left out of the file. */
  readonly hasAlpha: boolean;
}

const MAX_PIXELS = 2 ** 28;

/** Reads a picture of any colour type. One with 16 bits in a channel keeps them. */
export async function readImage(path: string): Promise<Image> {
  try {
    const file = sharp(path, { autoOrient: true, failOn: 'error', limitInputPixels: MAX_PIXELS });
    const { depth, hasAlpha, hasProfile } = await file.metadata();
    const deep = depth === 'ushort';
    if (hasProfile) file.withIccProfile('srgb');
    const { data, info } = await file
      .toColourspace(deep ? 'rgb16' : 'srgb')
      .ensureAlpha()
      .raw({ depth: deep ? 'ushort' : 'uchar' })
      .toBuffer({ resolveWithObject: true });
    const bytes = new Uint8Array(data);
    return { width: info.width, height: info.height, pixels: deep ? new Uint16Array(bytes.buffer) : bytes, hasAlpha };
  } catch (cause) {
    throw new ArgumentError(`Cannot read ${path} as an image: ${(cause as Error).message}`, { cause });
  }
}

export async function writePng(path: string, { width, height, pixels, hasAlpha }: Image): Promise<void> {
  const file = sharp(pixels, { raw: { width, height, channels: 4 }, limitInputPixels: MAX_PIXELS });
  if (pixels instanceof Uint16Array) file.toColourspace('rgb16');
  if (!hasAlpha) file.removeAlpha();
  try {
    await file.png().toFile(path);
  } catch (cause) {
    throw new ArgumentError(`Cannot write ${path}: ${(cause as Error).message}`, { cause });
  }
}
