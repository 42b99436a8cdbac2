// Images from a page's bitmaps, canvases and video frames, and back onto canvases. Each case takes a context.
import { equal, fails, kernelOf } from './support.mjs';

const PIXELS = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 51, 102, 204, 255];

function canvasOf(pixels) {
  const canvas = new OffscreenCanvas(2, 2);
  canvas.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.from(pixels), 2), 0, 0);
  return canvas;
}

function pixelsOn(canvas) {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, canvas.width, canvas.height).data;
}

export const pictureCases = {
  async 'an image is made from a bitmap, a canvas, a video frame or image data'(context) {
    const canvas = canvasOf(PIXELS);
    const closable = [await createImageBitmap(canvas), new VideoFrame(canvas, { timestamp: 0 })];
    const pictures = [...closable, canvas, canvas.getContext('2d').getImageData(0, 0, 2, 2)];
    const images = pictures.map((data) => context.createImage({ format: 'rgba8unorm', data }));
    for (const picture of closable) picture.close();
    for (const [i, image] of images.entries()) equal(await image.read(), PIXELS, `${pictures[i]}`);
    await fails(() => context.createImage({ format: 'rgba8unorm', data: closable[0] }), /ArgumentError.*closed/);
    await fails(() => context.createImage({ format: 'rgba8uint', data: canvas }), /ArgumentError.*rgba8uint/);
    await fails(() => context.createImage({ format: 'r8unorm', width: 3, data: canvas }), /ArgumentError.*larger/);
    await fails(() => context.importImage(canvas), /ArgumentError.*createImage/);
  },

  async 'an image is made from an element, and its alpha is not premultiplied'(context) {
    const translucent = [255, 0, 255, 51, ...PIXELS.slice(4)];
    const data = new Image();
    data.src = URL.createObjectURL(await canvasOf(translucent).convertToBlob());
    await data.decode();
    const image = context.createImage({ format: 'rgba8unorm', data });
    equal(await image.read(), translucent);
    const canvas = document.createElement('canvas');
    image.drawTo(canvas);
    // A WebGPU canvas that is not on the page can be read only until its frame ends.
    await (context.primaryDevice.backend === 'webgpu' ? context.flush() : context.finish());
    equal(pixelsOn(canvas), translucent);
  },

  async 'a picture is taken at the call, though the write must wait'(context) {
    const canvas = canvasOf(PIXELS);
    const image = context.createImage({ format: 'r8unorm', width: 3, height: 2, layers: 2 });
    context.enqueue('pause', {}, () => new Promise((resolve) => setTimeout(resolve, 20)));
    image.write(canvas, { origin: [1, 0, 1] });
    canvas.getContext('2d').clearRect(0, 0, 2, 2);
    equal(await image.read(), [0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 51]);
  },

  async 'an image of any colour format is drawn on a canvas'(context) {
    const data = canvasOf(PIXELS);
    const grey = PIXELS.map((value, i) => (i % 4 === 3 ? value : PIXELS[i - (i % 4)]));
    const canvas = new OffscreenCanvas(5, 5);
    for (const format of ['rgba8unorm', 'bgra8unorm', 'rgba16float', 'rgba32float', 'r32float']) {
      await context.createImage({ format, data }).drawTo(canvas).wait();
      equal(pixelsOn(canvas), format === 'r32float' ? grey : PIXELS, format);
    }
    const image = context.createImage({ format: 'rgba8unorm', data });
    const flat = canvasOf(grey);
    await image.drawTo(flat, { origin: [1, 1] }).wait();
    equal(pixelsOn(flat), PIXELS.slice(12), 'A corner, on a 2D canvas,');
    await image.drawTo(canvas, { origin: [1, 1] }).wait();
    equal(pixelsOn(canvas), PIXELS.slice(12), 'A corner');
    await fails(() => image.drawTo(flat.getContext('2d')), /ArgumentError.*takes a canvas/);
  },
};

/** These need WebGPU. */
export const canvasCases = {
  async 'a picture goes to the device and back to a canvas with no read-back'(context) {
    const { mapAsync } = GPUBuffer.prototype;
    const canvas = new OffscreenCanvas(1, 1);
    GPUBuffer.prototype.mapAsync = () => Promise.reject(new Error('A buffer was mapped'));
    try {
      await context
        .createImage({ format: 'rgba8unorm', data: canvasOf(PIXELS) })
        .drawTo(canvas)
        .wait();
    } finally {
      GPUBuffer.prototype.mapAsync = mapAsync;
    }
    equal(pixelsOn(canvas), PIXELS);
  },

  async "a kernel's very first launch reaches a canvas within its frame"(context) {
    const source =
      'kernel void run(write_only image2d_t out) { write_imagef(out, (int2)(1, 0), (float4)(1, 0.2f, 0, 1)); }';
    const kernel = await kernelOf(context, source, 'opencl-c');
    for (const format of ['rgba8unorm', 'bgra8unorm', 'rgba16float']) {
      const canvas = document.body.appendChild(
        Object.assign(document.createElement('canvas'), { width: 2, height: 1 }),
      );
      const target = canvas.getContext('webgpu');
      const usage = GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST;
      const storage = format !== 'bgra8unorm' || context.primaryDevice.extensions.includes('bgra8unorm-storage');
      target.configure({
        device: context.getHandle(),
        format,
        usage: storage ? GPUTextureUsage.STORAGE_BINDING : usage,
      });
      await new Promise(requestAnimationFrame);
      let isSameTurn = true;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        isSameTurn = false;
      };
      port2.postMessage(0);
      kernel.launch({ out: context.importImage(target.getCurrentTexture()) }, { global: 1 });
      await context.flush();
      equal(isSameTurn, true, 'Whether flush resolved in the same turn');
      equal(pixelsOn(canvas).subarray(4), [255, 51, 0, 255], format);
      await context.finish();
    }
  },
};
