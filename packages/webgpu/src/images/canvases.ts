/** Shows images on canvases, with a render pass, since a canvas has few formats and may not allow other uses. */

import { TextureUsage } from '../constants.js';
import type { Recorder } from '../recorder.js';
import type { Pixels } from './transfers.js';

/** One triangle covers the canvas. The index of its first vertex carries the box's x, and that of its instance y. */
const SHADER = `
override is_grey: bool;
@group(0) @binding(0) var image: texture_2d<f32>;
struct Corner { @builtin(position) position: vec4f, @location(0) @interpolate(flat) origin: vec2u }

@vertex fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) y: u32) -> Corner {
  let corner = vec2f(vec2(vertex % 3 == 1, vertex % 3 == 2));
  return Corner(vec4f(4 * corner - 1, 0, 1), vec2u(vertex / 3, y));
}

@fragment fn paint(corner: Corner) -> @location(0) vec4f {
  let pixel = saturate(textureLoad(image, corner.origin + vec2u(corner.position.xy), 0));
  return vec4f(select(pixel.rgb, pixel.rrr, is_grey) * pixel.a, pixel.a);
}`;

const FRAGMENT_STAGE = 0x2;

export class Canvases {
  /** By the canvas's format, and whether the image is grey. */
  readonly #pipelines = new Map<string, GPURenderPipeline>();

  constructor(private readonly recorder: Recorder) {}

  draw({ allocation, image, origin, size }: Pixels, context: GPUCanvasContext): Promise<void> {
    const { recorder } = this;
    const { device } = recorder;
    const [width, height] = size;
    allocation.require('TEXTURE_BINDING', 'to be drawn');
    recorder.begin(allocation.batchKey());
    recorder.checked(() => {
      const { canvas } = context;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const { device: configured, usage = 0 } = context.getConfiguration?.() ?? {};
      if (configured !== device || !(usage & TextureUsage.RENDER_ATTACHMENT)) {
        context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat(), alphaMode: 'premultiplied' });
      }
      const target = context.getCurrentTexture();
      const pipeline = this.#pipelineFor(target.format, /^r\d/.test(image.format));
      const layer = allocation.texture.createView({ dimension: '2d', baseArrayLayer: origin[2], mipLevelCount: 1 });
      const entries = [{ binding: 0, resource: layer }];
      const pass = recorder.encoder().beginRenderPass({
        colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.draw(3, 1, 3 * origin[0], origin[1]);
      pass.end();
    });
    return recorder.end();
  }

  #pipelineFor(format: GPUTextureFormat, isGrey: boolean): GPURenderPipeline {
    const known = this.#pipelines.get(format + isGrey);
    if (known) return known;
    const { device } = this.recorder;
    const module = device.createShaderModule({ code: SHADER });
    const layout = device.createBindGroupLayout({
      entries: [{ binding: 0, visibility: FRAGMENT_STAGE, texture: { sampleType: 'unfilterable-float' } }],
    });
    const pipeline = device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex: { module },
      fragment: { module, constants: { is_grey: Number(isGrey) }, targets: [{ format }] },
    });
    this.#pipelines.set(format + isGrey, pipeline);
    return pipeline;
  }
}
