import { ArgumentError, type ComputeBuffer, type Kernel, type Program } from '@kernelport/core';

const CHANNELS = 4;

/** What changes from frame to frame. */
export interface FrameInputs {
  /** In seconds. */
  readonly time: number;
  /** From 0 to 1 across the picture. */
  readonly pointer: readonly [x: number, y: number];
}

export interface Frame {
  readonly image: ImageData;
  /** Absent on a device that cannot time its kernels. */
  readonly kernelMilliseconds: number | undefined;
  readonly totalMilliseconds: number;
}

/** Runs a program's `draw` kernel, once for each pixel, with whichever of the known parameters it declares. */
export class Painter {
  readonly #kernel: Kernel;
  readonly #size: number;
  #buffers: readonly [pixels: ComputeBuffer, previous: ComputeBuffer];
  #frame = 0;

  constructor(program: Program, size: number) {
    const createPicture = () => program.context.createBuffer('uchar4', size * size);
    this.#kernel = program.createKernel('draw');
    this.#size = size;
    this.#buffers = [createPicture(), createPicture()];
  }

  async paint(inputs: FrameInputs, signal: AbortSignal): Promise<Frame> {
    const size = this.#size;
    const [pixels, previous] = this.#buffers;
    this.#buffers = [previous, pixels];
    const known = new Map(Object.entries({ pixels, previous, frame: this.#frame++, ...inputs }));
    const args = this.#kernel.parameters.map(({ name }) => {
      const value = known.get(name);
      if (value !== undefined) return value;
      throw new ArgumentError(`The playground has no value for '${name}'. It knows ${[...known.keys()].join(', ')}`);
    });

    const start = performance.now();
    const event = this.#kernel.launch(args, { global: [size, size], signal });
    const bytes = new Uint8Array(size * size * CHANNELS);
    await Promise.all([pixels.read({ into: bytes }), event.wait()]);
    const { times } = event;
    return {
      image: new ImageData(new Uint8ClampedArray(bytes.buffer), size),
      kernelMilliseconds: times && (times.end - times.start) / 1e6,
      totalMilliseconds: performance.now() - start,
    };
  }

  dispose(): void {
    for (const buffer of this.#buffers) buffer.dispose();
  }
}
