/**
 * A kernel that takes textures or samplers. A pipeline must say which of its textures can be filtered, and on some
 * devices those of 32-bit floats cannot. So there is a kernel for each arrangement that launches need, mostly just one.
 */
import { ArgumentError, DriverError, LimitError, PluginError } from '@kernelport/core';
import type {
  Binding,
  DriverKernel,
  ImageFormat,
  KernelSignature,
  Launch,
  Region,
  RegionRules,
  SamplerBinding,
  WorkGroupInfo,
} from '@kernelport/core/plugin';
import type { Resource } from '../allocation.js';
import type { Compiler } from '../compiler.js';
import { WebGPUKernel } from '../kernel.js';
import { Texture } from '../texture.js';
import type { HandleBinding } from '../wgsl/reflect.js';
import type { Shader } from '../wgsl/variants.js';
import { storedAs } from './formats.js';

export type ImageArguments = Pick<Launch<Resource>, 'bindings' | 'regions'>;

export class ImageKernel implements DriverKernel<Resource> {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  readonly regionRules: RegionRules;
  readonly bindingPoint: number | undefined;
  readonly #compiler: Compiler;
  readonly #device: GPUDevice;
  readonly #usual: WebGPUKernel;
  /** Whether it has a sampler, on a device that cannot filter every texture. */
  readonly #mayNeedOthers: boolean;
  /** By the positions of the parameters that cannot filter or be filtered. */
  readonly #others = new Map<string, WebGPUKernel>();

  static async compile(compiler: Compiler, given: Shader): Promise<ImageKernel> {
    const { device } = compiler.recorder;
    const { handles } = given.entryPoint;
    const samples = handles.some(({ layout }) => layout.sampler);
    const shader = withHandles(given, (handle) => withStoredFormat(samples ? handle : unfiltered(handle), device));
    return new ImageKernel(compiler, new WebGPUKernel(compiler, shader, await compiler.pipeline(shader)));
  }

  private constructor(compiler: Compiler, usual: WebGPUKernel) {
    this.signature = usual.signature;
    this.workGroupInfo = usual.workGroupInfo;
    this.regionRules = usual.regionRules;
    this.bindingPoint = usual.bindingPoint;
    this.#compiler = compiler;
    this.#device = compiler.recorder.device;
    this.#usual = usual;
    this.#mayNeedOthers =
      usual.shader.entryPoint.handles.some(({ layout }) => layout.sampler) &&
      !this.#device.features.has('float32-filterable');
  }

  get handle(): GPUComputePipeline | undefined {
    return this.#usual.handle;
  }

  withBindingPoint(bindingPoint: number): ImageKernel {
    return new ImageKernel(this.#compiler, this.#usual.withBindingPoint(bindingPoint));
  }

  prepare(launch: Launch<Resource>): Promise<void> | undefined {
    for (const handle of this.#usual.shader.entryPoint.handles) this.#check(handle, launch);
    const kernel = this.kernelFor(launch);
    const ready = kernel.prepare(launch);
    if (kernel === this.#usual) return ready;
    return ready?.catch((cause) => {
      if (!(cause instanceof DriverError)) throw cause;
      throw new ArgumentError(
        `Kernel '${this.signature.name}' filters an image of 32-bit floats, and the device lacks the feature ` +
          "'float32-filterable'. Use the filter 'nearest', or a format of 16-bit floats",
        { cause },
      );
    });
  }

  kernelFor({ bindings, regions }: ImageArguments): WebGPUKernel {
    if (!this.#mayNeedOthers) return this.#usual;
    const { shader } = this.#usual;
    const { handles } = shader.entryPoint;
    const textures = handles.filter(
      ({ layout, parameter }) => layout.texture && textureIn(regions[parameter]).image.format.endsWith('32float'),
    );
    if (textures.length === 0) return this.#usual;
    const samplers = handles.filter(
      ({ layout, parameter }) => layout.sampler && samplerIn(bindings?.[parameter]).filter === 'nearest',
    );
    const changed = [...textures, ...samplers];
    const key = changed.map(({ parameter }) => parameter).join();
    const kernel =
      this.#others.get(key) ??
      new WebGPUKernel(
        this.#compiler,
        withHandles(shader, (handle) => (changed.includes(handle) ? unfiltered(handle) : handle)),
      );
    this.#others.set(key, kernel);
    return kernel;
  }

  #check({ layout, parameter }: HandleBinding, { bindings, regions }: ImageArguments): void {
    if (layout.sampler) {
      if (samplerIn(bindings?.[parameter]).address !== 'clamp') return;
      throw new ArgumentError(
        `Kernel '${this.signature.name}': WGSL has no border colour, so '${this.signature.parameters[parameter].name}' ` +
          "cannot have the address 'clamp'. Use 'clamp-to-edge', or test the coordinates in the shader",
      );
    }
    const texture = textureIn(regions[parameter]);
    if (!(texture instanceof Texture)) {
      throw new LimitError(
        `Kernel '${this.signature.name}': '${this.signature.parameters[parameter].name}' takes at most ` +
          `${this.#device.limits.maxTextureDimension1D} pixels on this device. Only an image1d_buffer_t takes more`,
      );
    }
    const { format } = texture.image;
    if (layout.texture) {
      texture.require('TEXTURE_BINDING', 'for a kernel to read it');
    } else if (layout.storageTexture?.format === format) {
      texture.require('STORAGE_BINDING', 'for a kernel to write it');
    } else {
      const purpose = `for a kernel to write it, since this device cannot store ${format} directly`;
      texture.require('COPY_SRC', purpose);
      texture.require('COPY_DST', purpose);
    }
  }
}

export function textureIn(region: Region<Resource> | undefined): Texture {
  return (region as Region<Texture>).allocation;
}

export function samplerIn(binding: Binding | undefined): SamplerBinding {
  if (binding?.kind === 'sampler') return binding;
  throw new PluginError('A plugin of contract 1 cannot pass on a sampler. Upgrade it');
}

function withHandles({ text, entryPoint }: Shader, change: (handle: HandleBinding) => HandleBinding): Shader {
  return { text, entryPoint: { ...entryPoint, handles: entryPoint.handles.map(change) } };
}

function unfiltered(handle: HandleBinding): HandleBinding {
  const { sampler, texture } = handle.layout;
  if (sampler) return { ...handle, layout: { sampler: { type: 'non-filtering' } } };
  if (texture?.sampleType !== 'float') return handle;
  return { ...handle, layout: { texture: { ...texture, sampleType: 'unfilterable-float' } } };
}

/** Matches the layout to the text that `withStorableFormats` gave. */
function withStoredFormat(handle: HandleBinding, device: GPUDevice): HandleBinding {
  const { storageTexture } = handle.layout;
  if (storageTexture?.access !== 'write-only') return handle;
  const format = storedAs(device, storageTexture.format as ImageFormat);
  return { ...handle, layout: { storageTexture: { ...storageTexture, format } } };
}
