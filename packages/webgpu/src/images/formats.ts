/**
 * Most devices cannot store pixels of one or two narrow channels, or in BGRA order, from a shader. Such a shader is
 * compiled for the RGBA format with the same channel type, and each launch writes a substitute texture of that format.
 */
import { applyEdits, IMAGE_FORMATS, type ImageFormat } from '@kernelport/core/plugin';
import { canStore } from '../texture.js';
import { tokenizeWgsl } from '../wgsl/outline.js';

/** The format through which this device stores pixels of `format`: if it can, that very one. */
export function storedAs(device: GPUDevice, format: ImageFormat): ImageFormat {
  return canStore(device, format) ? format : (format.replace(/^[a-z]+/, 'rgba') as ImageFormat);
}

/** Puts those formats into a module's write-only storage textures. */
export function withStorableFormats(text: string, device: GPUDevice): string {
  const tokens = tokenizeWgsl(text);
  const edits = tokens.flatMap(({ text: name, start, end }, i) => {
    const isStored = tokens[i - 2]?.text.startsWith('texture_storage_') && tokens[i + 2]?.text === 'write';
    if (!isStored || !Object.hasOwn(IMAGE_FORMATS, name)) return [];
    return { start, end, text: storedAs(device, name as ImageFormat) };
  });
  return applyEdits(text, edits).text;
}
