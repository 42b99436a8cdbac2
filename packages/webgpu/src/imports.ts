/** Takes the application's own buffers and textures. */
import { ArgumentError } from '@kernelport/core';
import { IMAGE_FORMATS, type ImageDescription, type ImageFormat } from '@kernelport/core/plugin';
import { Allocation } from './allocation.js';
import type { Connection } from './connection.js';
import { BufferUsage, TextureUsage, WORD } from './constants.js';
import { createLayouts } from './pipeline.js';
import { Texture } from './texture.js';

const PROBE = {
  uniforms: [],
  storage: [{ group: 0, binding: 0, parameter: 0, name: '', writable: true, minBytes: WORD }],
};

/** Dawn does not put its classes on the global object, so objects are known by their methods. */
function hasMethod<T>(value: unknown, method: keyof T): value is T {
  return typeof (value as T | undefined)?.[method] === 'function';
}

export class Imports {
  /** One allocation for each buffer, so that a launch can tell when two of its arguments share memory. */
  readonly #buffers = new WeakMap<GPUBuffer, Allocation>();

  constructor(private readonly connection: Connection) {}

  /** The application has been given this allocation's buffer, and may import it. */
  share(allocation: Allocation): void {
    this.#buffers.set(allocation.buffer, allocation);
  }

  buffer(buffer: unknown): Allocation | undefined {
    if (!hasMethod<GPUBuffer>(buffer, 'mapAsync')) return undefined;
    const { size, usage, mapState } = buffer;
    if (!(usage & BufferUsage.STORAGE)) {
      throw new ArgumentError('importBuffer needs a buffer whose usage has GPUBufferUsage.STORAGE');
    }
    // A storage buffer can be mapped only at its creation, so this holds for good.
    if (mapState !== 'unmapped')
      throw new ArgumentError('importBuffer got a buffer that is mapped. Call its unmap() first');
    if (size % WORD !== 0) {
      throw new ArgumentError(`importBuffer needs a buffer whose size is a multiple of ${WORD} bytes; got ${size}`);
    }
    const allocation = this.#buffers.get(buffer) ?? new Allocation(buffer, buffer, this.#verify(buffer), true);
    this.#buffers.set(buffer, allocation);
    return allocation;
  }

  /** It makes no call to WebGPU, since a page imports its canvas's texture anew for every frame. */
  texture(texture: unknown): Texture | undefined {
    if (!hasMethod<GPUTexture>(texture, 'createView')) return undefined;
    const { format, dimension, width, height, depthOrArrayLayers, sampleCount, usage } = texture;
    if (!Object.hasOwn(IMAGE_FORMATS, format) || sampleCount !== 1) {
      const kind = sampleCount === 1 ? format : 'multisampled';
      throw new ArgumentError(`importImage cannot use a ${kind} texture. It takes the formats of createImage`);
    }
    if (usage === TextureUsage.RENDER_ATTACHMENT) {
      throw new ArgumentError(
        'importImage got a texture whose only usage is RENDER_ATTACHMENT. For a kernel to write it, add ' +
          "GPUTextureUsage.STORAGE_BINDING to the usage in createTexture, or in the canvas's configure",
      );
    }
    const image: ImageDescription = {
      format: format as ImageFormat,
      dimension: dimension === '2d' && depthOrArrayLayers > 1 ? '2d-array' : dimension,
      size: Object.freeze([width, height, depthOrArrayLayers] as const),
    };
    // It may be of another device, or be destroyed at any time, so its commands never share a batch with others.
    return new Texture(texture, image, true);
  }

  /** Rejects for a buffer that is destroyed or of another device, which only a submission that binds it can tell. */
  #verify(buffer: GPUBuffer): Promise<void> {
    if (buffer.size === 0) return Promise.resolve();
    const { connection } = this;
    const { device } = connection;
    connection.beginScope();
    let verified: Promise<void>;
    try {
      const [layout] = createLayouts(device, PROBE);
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setBindGroup(
        0,
        device.createBindGroup({ layout, entries: [{ binding: 0, resource: { buffer, size: WORD } }] }),
      );
      pass.end();
      device.queue.submit([encoder.finish()]);
    } finally {
      verified = connection.endScope('use the imported buffer');
    }
    return verified;
  }
}
