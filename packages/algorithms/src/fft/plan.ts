/** Turns a transform's shape into steps. A plan holds kernels and numbers, and no memory: roots are computed where they are used. */
import type { Kernels } from '../runtime/device-cache.js';
import { largestFactor, paddedLength, splitEvenly } from './factors.js';
import {
  type BuiltPass,
  buildChirp,
  generalBuilder,
  isInSoftware,
  type PassBuilder,
  type Setting,
  unrolledBuilder,
} from './passes.js';

/** An axis whose length has a large prime factor. See chirp-kernels.ts. */
export interface Convolution {
  readonly length: number;
  readonly stride: number;
  readonly padded: number;
  readonly kernels: Kernels;
  /** Those of one padded line. */
  readonly steps: readonly Step[];
}

export type Step = BuiltPass | Convolution;

interface Axis {
  readonly length: number;
  readonly stride: number;
  readonly hasRealInput: boolean;
}

function planPasses(builder: PassBuilder, { length, stride, hasRealInput }: Axis): Promise<BuiltPass[]> {
  const lengths = stride === 1 && length <= builder.maxRow ? [length] : splitEvenly(length, builder.maxColumn);
  let span = 1;
  const passes = lengths.map((factor, i) => {
    const pass = {
      length: factor,
      sourceStride: (length / factor) * stride,
      targetStride: span * stride,
      turn: length / span,
      hasRealInput: hasRealInput && i === 0,
    };
    span *= factor;
    return builder.build(pass);
  });
  return Promise.all(passes);
}

async function planAxis(setting: Setting, builders: readonly PassBuilder[], axis: Axis): Promise<Step[]> {
  const { length, stride, hasRealInput } = axis;
  const prime = largestFactor(length);
  const builder = builders.find(({ maxPrime }) => prime <= maxPrime);
  if (builder) return planPasses(builder, axis);
  const padded = paddedLength(length);
  const [kernels, steps] = await Promise.all([
    buildChirp(setting, hasRealInput),
    planPasses(builders[0], { length: padded, stride: 1, hasRealInput: false }),
  ]);
  return [{ length, stride, padded, kernels, steps }];
}

/** `elements` is about how many the whole batch has. The last axis goes first. */
export async function planSteps(
  setting: Setting,
  dimensions: readonly number[],
  hasRealInput: boolean,
  elements: number,
): Promise<Step[]> {
  const { job, shape, precision } = setting;
  const lengths = dimensions.filter((length) => length > 1).reverse();
  const general = generalBuilder(setting);
  // A transform of one element is still a copy, and makes a real number complex.
  if (lengths.length === 0) return planPasses(general, { length: 1, stride: 1, hasRealInput });
  const unrolls = elements >= shape.unrollFrom && !isInSoftware(precision, job.device);
  const builders = unrolls ? [unrolledBuilder(setting), general] : [general];
  let stride = 1;
  const axes = lengths.map((length, i) => {
    const axis = { length, stride, hasRealInput: hasRealInput && i === 0 };
    stride *= length;
    return planAxis(setting, builders, axis);
  });
  return (await Promise.all(axes)).flat();
}
