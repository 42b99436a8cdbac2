/** What `load-images.ts` loads. */
import type { ByteKernels } from '../byte-kernels.js';
import type { Recorder } from '../recorder.js';
import { Canvases } from './canvases.js';
import { IndirectLaunches } from './launches.js';
import { ImageTransfers, type Transport } from './transfers.js';

export { withStorableFormats } from './formats.js';
export { FrameCompiler } from './frame-compiler.js';
export { ImageKernel } from './kernel.js';

/** One queue's commands on images. */
export interface ImageCommands {
  readonly transfers: ImageTransfers;
  readonly launches: IndirectLaunches;
  readonly canvases: Canvases;
}

export function createCommands(recorder: Recorder, byteKernels: ByteKernels, transport: Transport): ImageCommands {
  const transfers = new ImageTransfers(recorder, transport);
  return {
    transfers,
    launches: new IndirectLaunches(recorder, byteKernels, transfers),
    canvases: new Canvases(recorder),
  };
}
