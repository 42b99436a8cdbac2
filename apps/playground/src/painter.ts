import { KernelAssertionError } from '@kernelport/assert-print';
import {
  ArgumentError,
  type ComputeBuffer,
  type ComputeEvent,
  type ComputeImage,
  type Kernel,
  LimitError,
  type Program,
} from '@kernelport/core';
import { KernelCheckError } from '@kernelport/wasm';

const CHANNELS = 4;
const SAMPLER = { filter: 'linear', address: 'mirrored-repeat', normalized: true } as const;

/** The parameters that the page can fill, and how to declare each. */
const DECLARATIONS = new Map([
  ['pixels', 'global uchar4* pixels, or write_only image2d_t pixels'],
  ['previous', 'global const uchar4* previous, or read_only image2d_t previous'],
  ['photo', 'read_only image2d_t photo'],
  ['sampler', 'sampler_t sampler'],
  ['time', 'float time'],
  ['frame', 'uint frame'],
  ['pointer', 'float2 pointer'],
]);

/** A buffer or an image, as the kernel declares it. TypeScript cannot call the overloaded methods of their union. */
type Pixels = (ComputeBuffer | ComputeImage) & {
  read(options: { into: Uint8Array }): Promise<unknown>;
  copyTo(target: Pixels): ComputeEvent;
};

/** What changes from frame to frame. */
export interface FrameInputs {
  readonly frame: number;
  /** In seconds. */
  readonly time: number;
  /** From 0 to 1 across the picture. */
  readonly pointer: readonly [x: number, y: number];
}

export interface Frame {
  readonly image: ImageData;
  /** A failed assertion or check. The kernel ran to its end all the same. */
  readonly mistake: Error | undefined;
  /** Absent on a device that cannot time its kernels. */
  readonly kernelMilliseconds: number | undefined;
  readonly totalMilliseconds: number;
}

/** Runs a program's `draw` kernel, once for each pixel, with whichever of the known parameters it declares. */
export class Painter {
  readonly #kernel: Kernel;
  readonly #size: number;
  readonly #pixels: Pixels;
  readonly #previous: Pixels | undefined;
  readonly #photo: ComputeImage | undefined;

  constructor(program: Program, size: number, photo: ImageData) {
    const { context } = program;
    this.#kernel = program.createKernel('draw');
    this.#size = size;
    const kinds = new Map(this.#kernel.parameters.map(({ name, kind }) => [name, kind]));
    const unknown = [...kinds.keys()].find((name) => !DECLARATIONS.has(name));
    if (unknown !== undefined) {
      throw new Error(`The playground has no value for '${unknown}'. It knows ${[...DECLARATIONS.keys()].join(', ')}`);
    }

    const format = 'rgba8unorm';
    const createPicture = (name: string) =>
      (kinds.get(name) === 'image'
        ? context.createImage({ format, width: size, height: size })
        : context.createBuffer('uchar4', size * size)) as Pixels;
    this.#pixels = createPicture('pixels');
    if (kinds.has('previous')) this.#previous = createPicture('previous');
    if (kinds.has('photo')) {
      const data = new Uint8Array(photo.data.buffer);
      this.#photo = context.createImage({ format, width: photo.width, height: photo.height, data });
    }
  }

  get readsPhoto(): boolean {
    return this.#photo !== undefined;
  }

  async paint(inputs: FrameInputs, signal: AbortSignal): Promise<Frame> {
    const start = performance.now();
    const bytes = new Uint8Array(this.#size ** 2 * CHANNELS);
    if (this.#previous) this.#pixels.copyTo(this.#previous);
    const event = this.#launch(inputs, signal);
    let mistake: Error | undefined;
    try {
      await Promise.all([this.#pixels.read({ into: bytes }), event.wait()]);
    } catch (error) {
      if (!(error instanceof KernelAssertionError || error instanceof KernelCheckError)) throw error;
      mistake = error;
      // A failed launch spoils its output, but what it drew helps to find the mistake.
      this.#pixels.discard();
      await this.#pixels.read({ into: bytes });
    }
    const { times } = event;
    return {
      image: new ImageData(new Uint8ClampedArray(bytes.buffer), this.#size),
      mistake,
      kernelMilliseconds: times && (times.end - times.start) / 1e6,
      totalMilliseconds: performance.now() - start,
    };
  }

  dispose(): void {
    for (const memory of [this.#pixels, this.#previous, this.#photo]) memory?.dispose();
  }

  #launch(inputs: FrameInputs, signal: AbortSignal): ComputeEvent {
    const { parameters } = this.#kernel;
    const known = { pixels: this.#pixels, previous: this.#previous, photo: this.#photo, sampler: SAMPLER, ...inputs };
    const args = parameters.map(({ name }) => known[name as keyof typeof known]);
    try {
      return this.#kernel.launch(args, { global: [this.#size, this.#size], signal });
    } catch (error) {
      if (!(error instanceof ArgumentError) || error instanceof LimitError) throw error;
      // Kernelport goes on to advise another argument, but here only the declaration can change.
      const [problem] = error.message.split('. ');
      const declarations = parameters.map(({ name }) => `\n  ${DECLARATIONS.get(name)}`).join('');
      throw new Error(`${problem}. Declare the parameters like this:${declarations}`, { cause: error });
    }
  }
}
