import { ArgumentError, type BufferOf, type ComputeBuffer, type Device, LimitError } from '@kernelport/core';
import { checkBuffer, checkCount, checkFlag, checkKeys, checkOut, conversionAdvice, describe } from '../checks.js';
import { checkArithmetic, ELEMENTS } from '../elements.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import { floorToPowerOfTwo } from '../runtime/devices.js';
import type { Precision } from './arithmetic.js';
import { largestFactor, MAX_PRIME, paddedLength } from './factors.js';
import { Launcher } from './launches.js';
import { elementBytes } from './passes.js';
import { planSteps } from './plan.js';
import { fftTuning } from './shapes.js';

/** Options of `fft`. */
export interface FftOptions<Out = ComputeBuffer> extends AlgorithmOptions {
  /** The one to three lengths of a transform, stored row by row. By default, the buffer's length over `batch`. */
  readonly shape?: readonly number[];
  /** How many transforms follow one another in the buffer. By default, as many as it holds. */
  readonly batch?: number;
  /** Computes the inverse transform, which is scaled by 1/n. */
  readonly inverse?: boolean;
  /** Where the result goes. By default the input or, if that is real, a new buffer. */
  readonly out?: Out;
}

const OPTIONS = ['shape', 'batch', 'inverse', 'out', ...ALGORITHM_OPTIONS];
const TYPES = ['float2', 'double2', 'float', 'double'];
const MAX_DIMENSIONS = 3;
/** Keeps every index, padded ones included, within an `int`. */
const MAX_SIZE = 2 ** 28;

function checkInputType(input: ComputeBuffer): string {
  const name = input.type?.kind === 'struct' ? undefined : input.type?.name;
  if (name && TYPES.includes(name)) return name;
  throw new ArgumentError(
    `fft takes a buffer of ${TYPES.join(', ')}; got ${describe(input)}. ${conversionAdvice(input, TYPES)}`,
  );
}

/** Gives the lengths of one transform. */
function checkDimensions({ shape, batch }: FftOptions, length: number): number[] {
  const count = batch === undefined ? undefined : checkCount(batch, 'batch', 0, Number.MAX_SAFE_INTEGER);
  if (shape === undefined) {
    if (length === 0 || length % (count ?? 1) === 0) return [length / (count || 1)];
    throw new ArgumentError(`A batch of ${count} does not divide the buffer's ${length} elements`);
  }
  if (!Array.isArray(shape) || shape.length < 1 || shape.length > MAX_DIMENSIONS) {
    throw new ArgumentError(`shape must be a list of one to three lengths; got ${describe(shape)}`);
  }
  const dimensions = Array.from(shape, (side) => checkCount(side, 'A length in shape', 0, Number.MAX_SAFE_INTEGER));
  const size = sizeOf(dimensions);
  if (count === undefined ? length === 0 || length % size === 0 : count * size === length) return dimensions;
  const unbatched = size === 0 ? 'none' : `a multiple of ${size}`;
  const needed = count === undefined ? unbatched : `${count * size}, in a batch of ${count}`;
  throw new ArgumentError(
    `The buffer has ${length} elements, and a shape of ${dimensions.join(' × ')} needs ${needed}`,
  );
}

function sizeOf(dimensions: readonly number[]): number {
  return dimensions.reduce((size, side) => size * side, 1);
}

function checkSize(dimensions: readonly number[], precision: Precision, device: Device): void {
  const bound = Math.floor(device.limits.maxBufferArgumentBytes / elementBytes(precision));
  const [size, limit] = [sizeOf(dimensions), Math.min(MAX_SIZE, bound)];
  if (size > limit) {
    throw new LimitError(`One transform has ${size} elements, over the limit of ${limit} on ${device.id}`);
  }
  for (const side of dimensions) {
    // Padding less than triples a length, so most need no factoring.
    if (6 * side <= bound || largestFactor(side) <= MAX_PRIME || 2 * paddedLength(side) <= bound) continue;
    throw new LimitError(
      `A length of ${side} has a prime factor over ${MAX_PRIME}, so it needs a buffer of ` +
        `${2 * paddedLength(side)} elements, over the limit of ${bound} on ${device.id}`,
    );
  }
}

/** Gives whether `out` is the input's own memory. */
function checkOutput(out: ComputeBuffer, input: ComputeBuffer, type: 'float2' | 'double2'): boolean {
  checkOut(out, type, input.length, input);
  if (!out.overlaps(input)) return false;
  if (out.byteOffset === input.byteOffset && out.byteLength === input.byteLength) return true;
  throw new ArgumentError('out must be the input itself, or not overlap it');
}

/**
 * The discrete Fourier transform of complex or real numbers, of any length, as NumPy defines it. Resolves to the
 * result's buffer once the work is queued.
 */
export function fft<T extends Float32Array>(
  input: ComputeBuffer<T> & BufferOf<'float2'>,
  options?: FftOptions<BufferOf<'float2'>>,
): Promise<ComputeBuffer<T, 'float2'>>;
export function fft<T extends Float64Array>(
  input: ComputeBuffer<T> & BufferOf<'double2'>,
  options?: FftOptions<BufferOf<'double2'>>,
): Promise<ComputeBuffer<T, 'double2'>>;
export function fft(input: ComputeBuffer, options: FftOptions = {}): Promise<ComputeBuffer> {
  return rejectingMistakes(options, () => {
    const type = checkInputType(checkBuffer(input, "fft's input"));
    checkKeys(options, OPTIONS, 'fft');
    const { length } = input;
    const dimensions = checkDimensions(options, length);
    const size = sizeOf(dimensions);
    const inverse = checkFlag(options.inverse, 'inverse');
    const precision = type.startsWith('float') ? 'float' : 'double';
    const complex = precision === 'float' ? 'float2' : 'double2';
    const isReal = type === precision;
    const call = new Call('fft', input, options);
    checkArithmetic(ELEMENTS[precision], call.device, 'fft');
    if (length > 0) checkSize(dimensions, precision, call.device);
    const { out = isReal ? undefined : input } = options;
    const inPlace = out !== undefined && checkOutput(out, input, complex);

    const uses = inPlace ? { writes: [input] } : { reads: [input], overwrites: out ? [out] : [] };
    return call.enqueue(uses, async (job) => {
      const source = job.view(input);
      const result = inPlace ? source : out ? job.view(out) : job.scratch(complex, length);
      if (length === 0) return out ?? job.keep(result);
      const elements = floorToPowerOfTwo(length);
      const steps = await job.plan(
        fftTuning,
        `${type} ${dimensions[0]} ${dimensions[1]} ${dimensions[2]} ${elements}`,
        (shape) => planSteps({ job, shape, precision }, dimensions, isReal, elements),
      );
      // A view that starts within an element reaches a kernel as a copy, so it cannot be both its source and its target.
      const target = result.byteOffset % elementBytes(precision) === 0 ? result : job.scratch(complex, length);
      const [sign, scale] = inverse ? [-1, 1 / size] : [1, 1];
      new Launcher(job, precision).runBatch(steps, size, { source, target, length, sign, scale });
      if (target !== result) target.copyTo(result, job.options);
      return out ?? job.keep(result);
    });
  });
}
