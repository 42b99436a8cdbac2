/**
 * The image functions as the checker sees them: prototypes without bodies. What one does depends on the image's format
 * and on the sampler, so `bind.ts` supplies the code once those are known.
 */
import type { ImageDimension, ImageParameter, SampleType } from '@kernelport/core/plugin';
import type { Builtin } from '../front/checker/context.js';
import { imageDimensions, opaqueOf, opaqueType } from '../front/checker/opaque-types.js';
import { type FunctionDefinition, type ScalarType, scalars, type Type, vectorOf, voidType } from '../ir/index.js';
import { native, temporary } from '../transform/nodes.js';

export interface Shape {
  /** How many coordinates a sampler applies to. An array's layer comes after them. */
  readonly axes: number;
  readonly layered: boolean;
  /** The length of the vector that holds the coordinates. */
  readonly lanes: number;
}

export const shapes: Readonly<Record<ImageDimension, Shape>> = {
  '1d': { axes: 1, layered: false, lanes: 1 },
  '1d-array': { axes: 1, layered: true, lanes: 2 },
  '2d': { axes: 2, layered: false, lanes: 2 },
  '2d-array': { axes: 2, layered: true, lanes: 4 },
  '3d': { axes: 3, layered: false, lanes: 4 },
};

const { int, uint, float, half } = scalars;

/** By the suffix of a read or write function. */
const COLORS: Readonly<Record<string, readonly [ScalarType, SampleType]>> = {
  f: [float, 'float'],
  h: [half, 'float'],
  i: [int, 'sint'],
  ui: [uint, 'uint'],
};

/** What a read or write function takes a pixel to be. */
export function sampleTypeOf(name: string): SampleType {
  return COLORS[name.replace(/^(?:read|write)_image/, '')][1];
}

/** A query's result, and the expression that computes it from the image's `size`. */
export function queryOf(name: string, { axes, layered }: Shape): readonly [Type, string] | undefined {
  switch (name) {
    case 'get_image_width':
      return [int, 'size.x'];
    case 'get_image_height':
      return axes > 1 ? [int, 'size.y'] : undefined;
    case 'get_image_depth':
      return axes > 2 ? [int, 'size.z'] : undefined;
    case 'get_image_dim':
      if (axes === 1) return undefined;
      return axes === 2 ? [vectorOf(int, 2), 'size.xy'] : [vectorOf(int, 4), '(int4)(size.xyz, 0)'];
    case 'get_image_array_size':
      return layered ? [uint, `size.s${axes}`] : undefined;
    case 'get_image_channel_order':
      return [int, 'size.w >> 16'];
    case 'get_image_channel_data_type':
      return [int, 'size.w & 0xffff'];
    default:
      return undefined;
  }
}

export function isBufferImage({ name }: Type): boolean {
  return name.endsWith('image1d_buffer_t');
}

function prototype(name: string, result: Type, parameters: readonly Type[], pure: boolean): Builtin {
  const variables = parameters.map((type) => temporary('argument', type));
  const definition: FunctionDefinition = { ...native(name, result), parameters: variables, pure };
  return { parameters, define: () => definition };
}

/** The overloads of a function for one type of image. */
function prototypesFor(name: string, image: Type): Builtin[] {
  const { dimension, access } = opaqueOf({ ir: image }) as ImageParameter;
  const shape = shapes[dimension];
  const [, verb, suffix] = /^(read|write)_image(f|h|i|ui)$/.exec(name) ?? [];
  if (!verb) {
    const result = queryOf(name, shape)?.[0];
    return result ? [prototype(name, result, [image], true)] : [];
  }
  if (!access.includes(verb)) return [];
  const color = vectorOf(COLORS[suffix][0], 4);
  const position = vectorOf(int, shape.lanes);
  if (verb === 'write') return [prototype(name, voidType, [image, position, color], false)];
  // A read of an image that is also written must keep its place among the writes.
  const plain = prototype(name, color, [image, position], access === 'read');
  if (access !== 'read' || isBufferImage(image)) return [plain];
  const sampled = (point: Type) => prototype(name, color, [image, opaqueType('sampler_t'), point], true);
  return [plain, sampled(position), sampled(vectorOf(float, shape.lanes))];
}

/** The overloads of `name`: none if it is not an image function. */
export function findImageFunction(name: string): Builtin[] {
  return Object.keys(imageDimensions).flatMap((typeName) =>
    (['read_only', 'write_only', 'read_write'] as const).flatMap((qualifier) =>
      prototypesFor(name, opaqueType(typeName, qualifier)),
    ),
  );
}
