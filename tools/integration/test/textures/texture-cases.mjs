// Images as WebGPU's textures, and in WGSL. Each case takes a context.
import { IMAGE_FORMATS } from '@kernelport/core/plugin';
import { equal, fails, kernelOf, noise } from './support.mjs';

const SHAPES = [
  { width: 67 },
  { width: 7, layers: 5 },
  { width: 67, height: 5 },
  { width: 7, height: 5, layers: 3 },
  { width: 7, height: 5, depth: 3 },
];
const SAMPLE = `
  @group(0) @binding(0) var picture: texture_2d<f32>;
  @group(0) @binding(1) var how: sampler;
  @group(1) @binding(0) var<storage, read_write> out: array<f32>;
  @group(1) @binding(1) var<uniform> x: f32;
  @compute @workgroup_size(1) fn run() { out[0] = textureSampleLevel(picture, how, vec2f(x, 0.5), 0).r; }`;

const bytesOf = async (image, options) => new Uint8Array((await image.read(options)).buffer);

/** Calls `visit` with each row of a box: where it starts in the whole, and where in the packed box. */
function eachRow([width, height], [x, y, z], size, pixelBytes, visit) {
  for (let row = 0; row < size[1] * size[2]; row++) {
    const pixel = x + width * (y + (row % size[1]) + height * (z + Math.floor(row / size[1])));
    visit(pixel * pixelBytes, row * size[0] * pixelBytes, size[0] * pixelBytes);
  }
}

function paste(model, extent, { origin, size }, pixelBytes, bytes) {
  eachRow(extent, origin, size, pixelBytes, (at, from, length) => model.set(bytes.subarray(from, from + length), at));
}

/** Writes a box, then copies it out to a buffer at an odd pixel and back to the image's corner. */
async function checkTransfers(context, format, shape) {
  const { pixelBytes } = IMAGE_FORMATS[format];
  const what = `${format} ${JSON.stringify(shape)}`;
  const model = noise(
    Object.values(shape).reduce((a, b) => a * b, pixelBytes),
    1,
  );
  const image = context.createImage({ format, ...shape, data: model.buffer });
  const origin = image.size.map((length) => (length > 1 ? 1 : 0));
  const box = { origin, size: image.size.map((length, i) => length - origin[i] - (i === 0 ? 1 : 0)) };
  const bytes = noise(
    box.size.reduce((a, b) => a * b, pixelBytes),
    2,
  );
  image.write(bytes.buffer, box);
  paste(model, image.size, box, pixelBytes, bytes);
  const boxRead = bytesOf(image, box);

  const around = noise(bytes.length + 2 * pixelBytes, 3);
  const buffer = context.createBuffer(around.buffer);
  image.copyTo(buffer, { ...box, offset: pixelBytes });
  around.set(bytes, pixelBytes);
  buffer.subarray(pixelBytes, -pixelBytes).copyTo(image, { size: box.size });
  paste(model, image.size, { origin: [0, 0, 0], size: box.size }, pixelBytes, bytes);
  const copy = context.createImage({ format, ...shape });
  image.copyTo(copy);

  const results = await Promise.all([boxRead, buffer.read(), bytesOf(copy)]);
  for (const [i, expected] of [bytes, around, model].entries()) equal(results[i], expected, `Read ${i} of ${what}`);
  for (const made of [image, copy, buffer]) made.dispose();
}

export const textureCases = {
  async 'transfers keep every bit of every format and shape'(context) {
    const formats = Object.keys(IMAGE_FORMATS);
    await Promise.all(formats.flatMap((format) => SHAPES.map((shape) => checkTransfers(context, format, shape))));
  },

  async 'large images, tall ones and ones with aligned rows move in pieces'(context) {
    await checkTransfers(context, 'rgba32float', { width: 1001, height: 140 });
    await checkTransfers(context, 'r8uint', { width: 3, height: 500, layers: 70 });
    await checkTransfers(context, 'rgba8unorm', { width: 66, height: 9, depth: 4 });
  },

  async 'a rectangular copy leaves the bytes between its rows'(context) {
    const [from, model] = [noise(11 * 9 * 3, 1), noise(5 * 8 * 4, 2)];
    const target = context.createBuffer(model);
    const size = [3, 7, 2];
    context.createBuffer(from).copyTo(target, {
      origin: [6, 1, 1],
      size,
      width: 11,
      height: 9,
      targetOrigin: [1, 0, 1],
      targetWidth: 5,
      targetHeight: 8,
    });
    const packed = new Uint8Array(3 * 7 * 2);
    eachRow([11, 9], [6, 1, 1], size, 1, (at, to, length) => packed.set(from.subarray(at, at + length), to));
    paste(model, [5, 8], { origin: [1, 0, 1], size }, 1, packed);
    equal(await target.read(), model);
  },

  async 'a kernel stores to every format, and leaves the pixels that it skips'(context) {
    for (const [format, { sampleType, pixelBytes }] of Object.entries(IMAGE_FORMATS)) {
      const scalar = { float: 'f32', uint: 'u32', sint: 'i32' }[sampleType];
      const kernel = await kernelOf(
        context,
        `@group(0) @binding(0) var source: texture_2d<${scalar}>;
        @group(0) @binding(1) var result: texture_storage_2d<${format}, write>;
        @compute @workgroup_size(1) fn run(@builtin(global_invocation_id) id: vec3u) {
          textureStore(result, id.xy, textureLoad(source, id.xy, 0));
        }`,
      );
      // With these bits, no float is subnormal or NaN.
      const pixels = noise(5 * 3 * pixelBytes, 1).map((byte) => (byte & 0x3f) | 4);
      const model = noise(5 * 3 * pixelBytes, 2);
      const [source, result] = [pixels, model].map(({ buffer }) =>
        context.createImage({ format, width: 5, height: 3, data: buffer }),
      );
      kernel.launch({ source, result }, { global: [5, 2] });
      model.set(pixels.subarray(0, 5 * 2 * pixelBytes));
      equal(await bytesOf(result), model, format);
    }
  },

  async 'WGSL takes 1D, 3D and layered textures, through aliases too'(context) {
    const kernel = await kernelOf(
      context,
      `alias Word = u32;
      alias Line = texture_1d<Word>;
      @group(0) @binding(0) var line: Line;
      @group(0) @binding(1) var layers: texture_2d_array<u32>;
      @group(0) @binding(2) var volume: texture_storage_3d<r8uint, write>;
      @group(0) @binding(3) var unused: texture_2d<f32>;
      @compute @workgroup_size(1) fn run() {
        textureStore(volume, vec3u(0, 0, 1), textureLoad(line, 1, 0) + textureLoad(layers, vec2u(1, 0), 0, 0));
      }`,
    );
    const line = context.createImage({ format: 'r16uint', width: 2, data: [1, 2] });
    const layers = context.createImage({ format: 'r32uint', width: 2, height: 1, layers: 1, data: [30, 40] });
    const volume = context.createImage({ format: 'r8uint', width: 1, height: 1, depth: 2, data: [7, 7] });
    kernel.launch({ line, layers, volume }, { global: 1 });
    equal(await volume.read(), [7, 42]);
    await fails(() => kernel.launch({ line: layers, layers, volume }, { global: 1 }), /ArgumentError.*line.*1d image/);
  },

  async 'a sampler filters and wraps, and refuses what WGSL lacks'(context) {
    const kernel = await kernelOf(context, SAMPLE);
    const picture = context.createImage({ format: 'r8unorm', width: 2, height: 1, data: [0, 255] });
    const out = context.createBuffer('float', 1);
    const sample = async (x, how) => {
      kernel.launch({ picture, how, out, x }, { global: 1 });
      return Math.round((await out.read())[0] * 10) / 10;
    };
    equal(await sample(0.5, { filter: 'linear' }), 0.5);
    equal(await sample(1.25, {}), 1);
    equal(await sample(1.25, { address: 'repeat' }), 0);
    equal(await sample(1.75, { address: 'mirrored-repeat' }), 0);
    await fails(() => sample(0, { address: 'clamp' }), /ArgumentError.*no border colour.*how/);
    await fails(() => sample(0, { normalized: false }), /ArgumentError.*how/);
  },

  async '32-bit floats are filtered where the device can, and sampled everywhere'(context) {
    const kernel = await kernelOf(context, SAMPLE);
    const picture = context.createImage({ format: 'r32float', width: 2, height: 1, data: [2, 4] });
    const out = context.createBuffer('float', 1);
    const sample = (x, filter) => {
      kernel.launch({ picture, how: { filter }, out, x }, { global: 1 });
      return out.read();
    };
    equal(await sample(0.75, 'nearest'), [4]);
    if (context.primaryDevice.extensions.includes('float32-filterable')) equal(await sample(0.5, 'linear'), [3]);
    else await fails(() => sample(0.5, 'linear'), /ArgumentError.*float32-filterable/);
  },

  async 'a kernel with a texture runs more groups than WebGPU allows'(context) {
    const kernel = await kernelOf(
      context,
      `@group(0) @binding(0) var last: texture_storage_1d<r32uint, write>;
      @compute @workgroup_size(1) fn run(@builtin(global_invocation_id) id: vec3u) {
        if id.x == 69999 { textureStore(last, 0, vec4u(id.x)); }
      }`,
    );
    const last = context.createImage({ format: 'r32uint', width: 1 });
    kernel.launch({ last }, { global: 70_000 });
    equal(await last.read(), [69_999]);
  },
};
