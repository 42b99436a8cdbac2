/** The code for images and rectangular copies is loaded when it is first needed, since most pages do without it. */
import type * as Images from './images/index.js';

export let loadedImages: typeof Images | undefined;

export async function loadImages(): Promise<typeof Images> {
  loadedImages ??= await import('./images/index.js');
  return loadedImages;
}
