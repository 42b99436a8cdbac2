/** The kernels of the image cases, in each language that has images. Each source holds one kernel. */
import type { ImageDimension, SampleType } from '@kernelport/core';

export interface ImageKernels {
  /** `(image, sampler, const float2* places, float4* result)`: item `i` samples a 2D image at `places[i]`. */
  readonly sample: string;
  /** `(source, target)`: each item copies its pixel between 2D images, from the other side of its row. */
  mirror(format: string, type: SampleType): string;
  /** `(image, uint* result, uint width, uint height)`: each item stores the red of its pixel in an image of `r32uint`. */
  list(dimension: ImageDimension): string | undefined;
}

const OPENCL_SUFFIXES = { float: 'f', uint: 'ui', sint: 'i' };
const OPENCL_PLACES = {
  '1d': 'at.x',
  '1d-array': 'at.xy',
  '2d': 'at.xy',
  '2d-array': 'at',
  '3d': 'at',
};

const openclC: ImageKernels = {
  sample: `
    kernel void sample(read_only image2d_t image, sampler_t sampler, global const float2* places, global float4* result) {
      result[get_global_id(0)] = read_imagef(image, sampler, places[get_global_id(0)]);
    }`,
  mirror: (_, type) => `
    constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    kernel void mirror(read_only image2d_t source, write_only image2d_t target) {
      int2 at = (int2)(get_global_id(0), get_global_id(1));
      int2 from = (int2)(get_image_width(source) - 1 - at.x, at.y);
      write_image${OPENCL_SUFFIXES[type]}(target, at, read_image${OPENCL_SUFFIXES[type]}(source, exact, from));
    }`,
  list: (dimension) => `
    kernel void list(read_only image${dimension.replace('-', '_')}_t image, global uint* result, uint width, uint height) {
      int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
      result[at.x + width * (at.y + height * at.z)] = read_imageui(image, ${OPENCL_PLACES[dimension]}).x;
    }`,
};

const WGSL_TYPES = { float: 'f32', uint: 'u32', sint: 'i32' };
/** WGSL has no arrays of 1D textures. */
const WGSL_PLACES: Partial<Record<ImageDimension, string>> = {
  '1d': 'at.x',
  '2d': 'at.xy',
  '2d-array': 'at.xy, at.z',
  '3d': 'at',
};

const wgsl: ImageKernels = {
  sample: `
    @group(0) @binding(0) var image: texture_2d<f32>;
    @group(0) @binding(1) var how: sampler;
    @group(0) @binding(2) var<storage, read> places: array<vec2f>;
    @group(0) @binding(3) var<storage, read_write> result: array<vec4f>;
    @compute @workgroup_size(1) fn sample(@builtin(global_invocation_id) at: vec3u) {
      result[at.x] = textureSampleLevel(image, how, places[at.x], 0);
    }`,
  mirror: (format, type) => `
    @group(0) @binding(0) var source: texture_2d<${WGSL_TYPES[type]}>;
    @group(0) @binding(1) var painted: texture_storage_2d<${format}, write>;
    @compute @workgroup_size(1) fn mirror(@builtin(global_invocation_id) at: vec3u) {
      textureStore(painted, at.xy, textureLoad(source, vec2(textureDimensions(source).x - 1 - at.x, at.y), 0));
    }`,
  list: (dimension) =>
    WGSL_PLACES[dimension] &&
    `
    struct Params { width: u32, height: u32 }
    @group(0) @binding(0) var image: texture_${dimension.replace('-', '_')}<u32>;
    @group(0) @binding(1) var<storage, read_write> result: array<u32>;
    @group(0) @binding(2) var<uniform> params: Params;
    @compute @workgroup_size(1) fn list(@builtin(global_invocation_id) at: vec3u) {
      result[at.x + params.width * (at.y + params.height * at.z)] = textureLoad(image, ${WGSL_PLACES[dimension]}, 0).x;
    }`,
};

export const IMAGE_KERNELS: ReadonlyMap<string, ImageKernels> = new Map([
  ['opencl-c', openclC],
  ['wgsl', wgsl],
]);
