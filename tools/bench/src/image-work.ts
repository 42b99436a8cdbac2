/** Times kernels that use images on a device that runs clc's code, and on a native OpenCL driver for the same hardware. */
import { type ComputeContext, fromHalf, type ImageFormat } from '@kernelport/core';
import { IMAGE_FORMATS } from '@kernelport/core/plugin';
import type { Bench } from './bench.js';
import { checkValues, randomFloats } from './data.js';
import { type Measure, seconds } from './measure.js';

const SOURCE = new URL('../kernels/images.cl', import.meta.url);
const KERNELS = { blur: '3 x 3 blur', rotate_and_zoom: 'Linear filter' };
const FORMATS: readonly ImageFormat[] = ['rgba8unorm', 'rgba16float', 'rgba32float', 'r32float', 'r8unorm'];

/** A GPU weighs neighbouring pixels with eight bits. */
const TOLERANCE = 0.02;

interface Work {
  readonly kernel: string;
  readonly format: ImageFormat;
  readonly side: number;
  readonly launches: number;
}

/** Gives a row of the results, between 0 and 1, and a measure in millions of pixels a second. */
async function prepare(context: ComputeContext, work: Work): Promise<{ row: number[]; measure: Measure }> {
  const { format, side, launches } = work;
  const { order, encoding, scalar } = IMAGE_FORMATS[format];
  const scale = encoding === 'unorm' ? 255 : 1;
  const kernel = (await (await context.loadProgram(SOURCE)).build()).createKernel(work.kernel);
  const [source, target] = [0, 1].map(() => context.createImage({ format, width: side, height: side }));
  const band = Array.from(randomFloats(side * order.length * 8), (value) =>
    scale > 1 ? Math.round(value * scale) : value,
  );
  source.write(band, { size: [side, 8] });
  for (let y = 8; y < side; y += 8) source.copyTo(source, { size: [side, 8], targetOrigin: [0, y] });
  const launch = () => kernel.launch({ source, target }, { global: target.size });
  launch();
  const stored = (await target.read({ origin: [0, side / 2], size: [side, 1] })) as ArrayLike<number>;
  const measure = async (): Promise<number> => {
    const elapsed = await seconds(() => {
      for (let left = launches; left > 0; left--) launch();
      return context.finish();
    });
    return (launches * side * side) / elapsed / 1e6;
  };
  return { row: Array.from(stored, (value) => (scalar === 'half' ? fromHalf(value) : value / scale)), measure };
}

export async function compareImages(bench: Bench, translated: ComputeContext): Promise<void> {
  const { type } = translated.primaryDevice;
  const native = await bench.open(`opencl,${type}`);
  const side = bench.scaled(type === 'gpu' ? 4096 : 1024, 8);
  for (const [kernel, title] of Object.entries(KERNELS)) {
    for (const format of FORMATS) {
      const work = { kernel, format, side, launches: type === 'gpu' ? 50 : 2 };
      const [ours, theirs] = [await prepare(translated, work), await prepare(native, work)];
      checkValues(title, ours.row, (index) => theirs.row[index], TOLERANCE);
      await bench.compare({
        work: `${title}, ${format}, ${side}²`,
        unit: 'Mpixel/s',
        measure: ours.measure,
        baselines: [{ name: 'native OpenCL', measure: theirs.measure }],
        rounds: 5,
      });
    }
  }
}
