import type { Batch, ComputeContext, DeviceShare, SplitOptions } from '@kernelport/core';
import type { Scene } from './scene.js';
import { serialise } from './serialise.js';

const KERNEL = new URL('../kernels/trace.cl', import.meta.url);
const TILE = 8;

export interface RenderOptions extends Pick<SplitOptions, 'signal' | 'onProgress'> {
  readonly width: number;
  readonly height: number;
  /** Paths for each pixel. */
  readonly samples: number;
  readonly bounces: number;
}

export interface Picture {
  /** Linear red, green and blue for each pixel, row after row from the top. */
  readonly radiance: Float64Array;
  readonly shares: readonly DeviceShare[];
  /** The time that the samples took, without the build. */
  readonly milliseconds: number;
}

/** Spreads the samples over all of the context's devices. */
export async function render(context: ComputeContext, scene: Scene, options: RenderOptions): Promise<Picture> {
  const { width, height, samples, bounces, signal, onProgress } = options;
  const { bytes, sceneOffset } = serialise(context, scene);
  using trace = await context.createKernel(KERNEL, 'trace', { signal });
  using sceneBytes = context.createSharedBuffer(bytes);
  const radiance = new Float64Array(width * height * 3);
  const targets = trace.program.devices.map((device) => ({
    device,
    sums: context.createBuffer('float', radiance.length, { device }),
    into: context.createHostArray('float', radiance.length, { device }),
  }));
  const global = [width, height].map((size) => Math.ceil(size / TILE) * TILE);

  const traceBatch = async ({ device, begin, end }: Batch): Promise<void> => {
    const [{ sums, into }] = targets.filter((target) => target.device === device);
    const args = { sums, scene_bytes: sceneBytes, scene_offset: sceneOffset, size: [width, height], bounces };
    trace.launch({ ...args, first_sample: begin, end_sample: end }, { global, local: [TILE, TILE], device, signal });
    await sums.read({ into });
    for (let i = 0; i < into.length; i++) radiance[i] += into[i] / samples;
  };

  try {
    // Some drivers finish compiling at the first launch. An empty batch keeps that out of the measured speeds.
    await Promise.allSettled(targets.map(({ device }) => traceBatch({ device, begin: 0, end: 0 })));
    const started = performance.now();
    const shares = await context.splitRange(samples, traceBatch, { signal, onProgress });
    return { radiance, shares, milliseconds: performance.now() - started };
  } finally {
    for (const { sums } of targets) sums.dispose();
  }
}
