import { ArgumentError } from '@kernelport/core';
import type {
  Compilation,
  Driver,
  DriverProgram,
  ImageDescription,
  OpenOptions,
  Region,
  Source,
} from '@kernelport/core/plugin';
import { timers } from '@kernelport/core/plugin';
import type { Allocation, Resource, Span } from './allocation.js';
import { PADDING } from './allocator.js';
import { Compiler } from './compiler.js';
import type { Connection } from './connection.js';
import { ignore } from './ignore.js';
import { Imports } from './imports.js';
import { loadedImages, loadImages } from './load-images.js';
import { type AnyKernel, buildProgram } from './program.js';
import { WebGPUQueue } from './queue.js';
import { Recorder } from './recorder.js';
import { bytesIn, type Texture } from './texture.js';

/** Every flag of `GPUBufferUsage` but the two for mapping. */
const USAGES_WITH_STORAGE = 0x3fc;
const HAS_CANVASES = 'OffscreenCanvas' in globalThis;

export class WebGPUDriver implements Driver<Resource, AnyKernel> {
  readonly queue: WebGPUQueue;
  readonly lost: Promise<string>;
  readonly closesWhileBusy = true;
  readonly #connection: Connection;
  readonly #recorder: Recorder;
  readonly #imports: Imports;
  readonly #maxImmediateBytes: number;
  /** Whether a texture has been imported in this turn of the event loop. */
  #isInFrame = false;

  constructor(gpu: GPU | undefined, connection: Connection, { profiling }: OpenOptions) {
    const { device } = connection;
    this.lost = connection.lost;
    this.#connection = connection;
    // Where the language's features are unknown, a kernel tries immediates and falls back on a uniform.
    const hasImmediates = !gpu || gpu.wgslLanguageFeatures?.has('immediate_address_space');
    this.#maxImmediateBytes = hasImmediates ? device.limits.maxImmediateSize : 0;
    this.#imports = new Imports(connection);
    this.#recorder = new Recorder(connection);
    this.queue = new WebGPUQueue(this.#recorder, profiling && device.features.has('timestamp-query'));
  }

  get handle(): GPUDevice {
    // The page may be about to configure a canvas, whose first texture would expire while this was loaded.
    if (HAS_CANVASES) loadImages().catch(ignore);
    return this.#connection.device;
  }

  allocate(byteLength: number, contents?: Uint8Array, usage = 0): Allocation {
    if (usage & ~USAGES_WITH_STORAGE) {
      throw new ArgumentError(
        `usage must be made of GPUBufferUsage flags other than MAP_READ and MAP_WRITE, which WebGPU denies a storage buffer; got ${usage}`,
      );
    }
    return this.#recorder.allocator.allocate(byteLength, contents, usage);
  }

  /** A 1D image that is too wide for a texture is a buffer, which a translated kernel can take. */
  allocateImage(image: ImageDescription, contents?: Uint8Array): Allocation | Texture {
    const { allocator, device } = this.#recorder;
    if (image.dimension === '1d' && image.size[0] > device.limits.maxTextureDimension1D) {
      return allocator.allocate(bytesIn(image, image.size), contents);
    }
    this.queue.mayNeedCopies = true;
    return allocator.allocateImage(image, contents);
  }

  importBuffer(handle: unknown): Span | undefined {
    const allocation = this.#imports.buffer(handle);
    if (!allocation) return undefined;
    if (allocation.size % PADDING !== 0) this.queue.mayNeedCopies = true;
    return { allocation, offset: 0, byteLength: allocation.size };
  }

  importImage(handle: unknown): { allocation: Texture; image: ImageDescription } | undefined {
    const allocation = this.#imports.texture(handle);
    if (!allocation) return undefined;
    this.queue.mayNeedCopies = true;
    if (HAS_CANVASES && !this.#isInFrame) {
      this.#isInFrame = true;
      timers.nextTurn().then(() => {
        this.#isInFrame = false;
      });
    }
    return { allocation, image: allocation.image };
  }

  handleOf({ allocation, offset, byteLength }: Region<Allocation | Texture>): GPUBufferBinding | GPUTexture {
    if ('texture' in allocation) return allocation.texture;
    this.#imports.share(allocation);
    return { buffer: allocation.buffer, offset, size: byteLength };
  }

  free(allocation: Allocation | Texture): void {
    this.queue.afterCommands(() => allocation.destroy());
  }

  async compile(source: Source): Promise<Compilation<DriverProgram<AnyKernel>>> {
    const Kind = (source.isVariant && this.#isInFrame && loadedImages?.FrameCompiler) || Compiler;
    const compilation = await buildProgram(new Kind(this.#recorder, this.#maxImmediateBytes), source.text);
    // The compiler's messages on a lost device would blame the source.
    if (!compilation.program) await this.#connection.checkForLoss();
    if (compilation.program?.kernels.some((kernel) => !('record' in kernel))) this.queue.mayNeedCopies = true;
    return compilation;
  }

  close(): Promise<void> {
    // A wait would cost a poll in Firefox and block the thread in Deno, and neither needs an idle device to destroy it.
    const { queue } = this;
    return this.#connection.close(this.#connection.pollsSlowly ? Promise.resolve(queue.flush()) : queue.wait());
  }
}
