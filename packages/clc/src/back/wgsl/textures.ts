/** An image's pixels in a WebGPU texture. The snippets call WGSL's own texture functions. */
import { IMAGE_FORMATS, type ImageFormat, type ImageParameter, type Sampler } from '@kernelport/core/plugin';
import { isBufferImage, shapes } from '../../images/functions.js';
import type { TextureDriver } from '../../images/kernel.js';
import {
  inMemory,
  type PixelStorage,
  quantized,
  SCALES,
  type Snippet,
  type StorageChooser,
  sampleScalars,
  saturated,
  texelType,
} from '../../images/storage.js';
import { type PointerType, pointerTo, type Resource, scalars, type Type, vectorOf, voidType } from '../../ir/index.js';
import { cached, native, temporary } from '../../transform/nodes.js';

/** WebGPU has no arrays of 1D textures, so their layers are the rows of a 2D one. */
const TEXTURE_SHAPES = { '1d': '1d', '1d-array': '2d', '2d': '2d', '2d-array': '2d_array', '3d': '3d' } as const;

const WGSL_SCALARS = { float: 'f32', sint: 'i32', uint: 'u32' } as const;

/** WebGPU copies a texture's rows to multiples of this many bytes. */
const ROW_ALIGNMENT = 256;

/** What every device allows one shader. */
const MAX_TEXTURES = { sampled: 16, storage: 4 };

type Argument = readonly [type: Type, text: string];

class Texture implements PixelStorage {
  /** Never followed. With it, a kernel has the same parameters whether or not its image is lent as a buffer. */
  readonly pointer: PointerType | undefined;
  readonly #texture: Resource;

  constructor(
    private readonly parameter: ImageParameter,
    position: number,
    private readonly format: ImageFormat,
    private readonly driver: TextureDriver,
    /** The kernel's samplers, by address mode. */
    private readonly samplers: Map<string, Resource>,
  ) {
    const { name, dimension, access } = parameter;
    const shape = TEXTURE_SHAPES[dimension];
    const type =
      access === 'read'
        ? `texture_${shape}<${WGSL_SCALARS[IMAGE_FORMATS[format].sampleType]}>`
        : `texture_storage_${shape}<${format}, ${access.replace('-', '_')}>`;
    this.pointer = access === 'read-write' ? pointerTo(scalars.uint, 'global') : undefined;
    this.#texture = { name, type, argument: position };
  }

  load(at: readonly string[]): Snippet {
    const level: Argument[] = this.parameter.access === 'read' ? [[scalars.int, '0']] : [];
    return this.#read('textureLoad', [this.#texture], [...this.#point(at, 'int'), ...level]);
  }

  /** OpenCL leaves the precision of a linear filter open, so a GPU's 8-bit weights will do. Software gains nothing by them. */
  sample(at: readonly string[], sampler: Required<Sampler>): Snippet | undefined {
    const { filter, address, normalized } = sampler;
    const hasMode = filter === 'linear' && normalized && address !== 'none' && address !== 'clamp';
    const canFilter = IMAGE_FORMATS[this.format].scalar !== 'float' && shapes[this.parameter.dimension].axes > 1;
    if (this.driver !== 'gpu' || !hasMode || !canFilter) return undefined;
    const resource = cached(this.samplers, address, () => ({ name: address, type: 'sampler', argument: sampler }));
    const args: Argument[] = [...this.#point(at, 'float'), [scalars.float, '0']];
    return this.#read('textureSampleLevel', [this.#texture, resource], args);
  }

  store(at: readonly string[], texel: string): Snippet {
    const { order } = IMAGE_FORMATS[this.format];
    const color = `(${this.#color.name})(${this.#storable(texel)}${', 0'.repeat(4 - order.length)})`;
    const args: Argument[] = [...this.#point(at, 'int'), [this.#color, color]];
    const { text, natives } = this.#call('textureStore', voidType, [this.#texture], args);
    return { text: `${text};`, natives };
  }

  get #color(): Type {
    return vectorOf(sampleScalars[IMAGE_FORMATS[this.format].sampleType], 4);
  }

  /** The texel as values that the format holds exactly, since WebGPU does not say what becomes of others. */
  #storable(texel: string): string {
    const format = IMAGE_FORMATS[this.format];
    const { encoding, scalar } = format;
    if (encoding === 'unorm' || encoding === 'snorm') return `${quantized(format, texel)} / ${SCALES[encoding]}`;
    if (encoding !== 'float') return saturated(format, texel);
    if (scalar === 'float') return texel;
    const type = texelType(format);
    const rounded = `__from_half_pixel(convert_${type.replace('float', 'ushort')}(__to_half_pixel(${texel})))`;
    if (this.driver !== 'swiftshader') return rounded;
    // SwiftShader stores infinity as NaN, and a NaN spoils the next channel. These numbers overflow into the right bits.
    return `(isnan(${texel}) ? (${type})98304 : fabs(${texel}) < 65520 ? ${rounded} : copysign((${type})65536, ${texel}))`;
  }

  /** The coordinates as a vector, and then the layer of a 2D array. */
  #point(at: readonly string[], element: 'int' | 'float'): Argument[] {
    const count = this.parameter.dimension === '2d-array' ? 2 : at.length;
    const type = vectorOf(scalars[element], count);
    const layer = at.slice(count).map((index): Argument => [scalars.int, index]);
    return [[type, `(${type.name})(${at.slice(0, count).join(', ')})`], ...layer];
  }

  #read(name: string, resources: readonly Resource[], args: readonly Argument[]): Snippet {
    const { text, natives } = this.#call(name, this.#color, resources, args);
    return { text: `${text}.${'xyzw'.slice(0, IMAGE_FORMATS[this.format].order.length)}`, natives };
  }

  #call(name: string, result: Type, resources: readonly Resource[], args: readonly Argument[]): Snippet {
    const parameters = args.map(([type]) => temporary('argument', type));
    const pure = this.parameter.access === 'read';
    return {
      text: `${name}(${args.map(([, text]) => text).join(', ')})`,
      natives: [{ ...native(name, result), parameters, pure, resources }],
    };
  }
}

/**
 * Gives the storage of each of one kernel's images, in the order of its parameters. An image is a texture if it can be,
 * and else the driver lends its pixels as a buffer: WebGPU binds few textures to one shader, and lets it both read and
 * write only the `r32` formats. An `image1d_buffer_t` may be far wider than a texture.
 */
export function storageOnWebgpu(driver: TextureDriver): StorageChooser {
  const room = { ...MAX_TEXTURES };
  const samplers = new Map<string, Resource>();
  return (parameter, position, format, type) => {
    const isTexture = !isBufferImage(type) && room[parameter.access === 'read' ? 'sampled' : 'storage']-- > 0;
    const isBuffer = !isTexture || (parameter.access === 'read-write' && !format.startsWith('r32'));
    if (isBuffer) return inMemory(IMAGE_FORMATS[format], shapes[parameter.dimension], ROW_ALIGNMENT);
    return new Texture(parameter, position, format, driver, samplers);
  };
}
