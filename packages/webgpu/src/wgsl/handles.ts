/** Reads the types of what WGSL calls handles: textures and samplers. */
import type { ImageFormat, ImageParameter, SamplerParameter, SampleType, TextToken } from '@kernelport/core/plugin';
import { IMAGE_FORMATS } from '@kernelport/core/plugin';
import type { Outline } from './outline.js';

export type HandleLayout = Pick<GPUBindGroupLayoutEntry, 'texture' | 'storageTexture' | 'sampler'>;

interface HandleType {
  readonly parameter: Omit<ImageParameter, 'name' | 'typeName'> | Omit<SamplerParameter, 'name' | 'typeName'>;
  readonly layout: HandleLayout;
}

const TEXTURE = /^texture_(?<storage>storage_)?(?<shape>1d|2d|2d_array|3d)$/;
const SAMPLE_TYPES: Readonly<Record<string, SampleType>> = { f32: 'float', i32: 'sint', u32: 'uint' };

/** Gives nothing for a type that no image or sampler suits. */
export function reflectHandle(type: readonly TextToken[], outline: Outline): HandleType | undefined {
  const [name, , first, , second] = withoutAliases(type, outline);
  if (name.text === 'sampler') return { parameter: { kind: 'sampler', normalized: true }, layout: { sampler: {} } };
  const { storage, shape } = TEXTURE.exec(name.text)?.groups ?? {};
  if (!shape) return undefined;
  const dimension = shape.replace('_', '-') as '1d' | '2d' | '2d-array' | '3d';
  if (!storage) {
    const sampleType = SAMPLE_TYPES[withoutAliases([first], outline)[0].text];
    const parameter = { kind: 'image', dimension, access: 'read', sampleType } as const;
    return { parameter, layout: { texture: { sampleType, viewDimension: dimension } } };
  }
  if (!Object.hasOwn(IMAGE_FORMATS, first.text)) return undefined;
  const format = first.text as ImageFormat;
  const access = second.text.replace('_', '-') as ImageParameter['access'];
  return {
    parameter: { kind: 'image', dimension, access, format },
    layout: {
      storageTexture: { format, viewDimension: dimension, access: access === 'read-write' ? access : `${access}-only` },
    },
  };
}

function withoutAliases(type: readonly TextToken[], outline: Outline): readonly TextToken[] {
  const alias = outline.get(type[0].text);
  return alias?.keyword === 'alias' ? withoutAliases(alias.body, outline) : type;
}
