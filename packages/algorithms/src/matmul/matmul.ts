import { ArgumentError, type BufferOf, type ComputeBuffer, type Device, LimitError } from '@kernelport/core';
import {
  checkApart,
  checkBuffer,
  checkCount,
  checkFits,
  checkFlag,
  checkKeys,
  checkLength,
  checkType,
  describe,
} from '../checks.js';
import { checkArithmetic, ELEMENTS } from '../elements.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import { DeviceCache } from '../runtime/device-cache.js';
import type { Job } from '../runtime/job.js';
import { queueByElement, suitsElements } from './by-element.js';
import { queueByTile } from './by-tile.js';
import { planFor } from './plan.js';
import { BYTES, type Factor, MATRIX_TYPES, type MatrixType, type Product } from './product.js';

/** Options of `matmul`. Matrices are stored row by row. */
export interface MatmulOptions<Out extends ComputeBuffer = ComputeBuffer<Float32Array>> extends AlgorithmOptions {
  /** The rows of A and of the result. */
  readonly m: number;
  /** The columns of B and of the result. */
  readonly n: number;
  /** The columns of A and the rows of B. */
  readonly k: number;
  /** How many products there are, by default 1. Their matrices follow one another; a factor that holds only one is shared. */
  readonly batch?: number;
  /** The first buffer holds A's transpose, k × m. */
  readonly transposeA?: boolean;
  /** The second buffer holds B's transpose, n × k. */
  readonly transposeB?: boolean;
  /** Scales the product. By default 1. */
  readonly alpha?: number;
  /** Scales what `out` holds, which is then added. By default 0, and `out` is not read. */
  readonly beta?: number;
  /** Where the result goes. By default, a new buffer. */
  readonly out?: Out;
}

const OPTIONS = ['m', 'n', 'k', 'batch', 'transposeA', 'transposeB', 'alpha', 'beta', 'out', ...ALGORITHM_OPTIONS];
const MAX_LENGTH = 2 ** 32 - 1;

function checkMatrices(
  buffer: ComputeBuffer,
  type: MatrixType,
  [count, rows, columns]: number[],
  subject: string,
  device: Device,
): void {
  checkType(buffer, [type], subject);
  const length = count * rows * columns;
  if (buffer.length !== length)
    checkLength(buffer, length, `${subject} (${count === 1 ? '' : `${count} × `}${rows} × ${columns})`);
  checkFits(buffer, device, MAX_LENGTH, subject);
}

function checkScale(value: unknown, subject: string): number {
  if (typeof value !== 'number') throw new ArgumentError(`${subject} must be a number; got ${describe(value)}`);
  return value;
}

function factorOf(buffer: ComputeBuffer, lines: number, depth: number, byLines: boolean): Factor {
  return {
    buffer,
    lines,
    byLines,
    pitch: byLines ? depth : lines,
    step: buffer.length > lines * depth ? lines * depth : 0,
  };
}

async function queueProduct(job: Job, product: Product): Promise<void> {
  // The tuner's shapes are for large products, so it must time them even on a small one.
  const isTimed =
    product.type === 'float' && product.depth > 0 && DeviceCache.of(product.out.context, job.device).isTuning;
  if (!isTimed && suitsElements(product)) return queueByElement(job, product);
  queueByTile(job, product, await planFor(job, product, isTimed));
}

/** Computes `alpha × A × B + beta × out` in float, and rounds it to half once. Resolves to the result's buffer once the work is queued. */
export function matmul(
  a: BufferOf<'half'>,
  b: BufferOf<'half'>,
  options: MatmulOptions<BufferOf<'half'>>,
): Promise<ComputeBuffer<Uint16Array, 'half'>>;
/** Computes `alpha × A × B + beta × out` in double precision. Resolves to the result's buffer once the work is queued. */
export function matmul(
  a: BufferOf<'double'>,
  b: BufferOf<'double'>,
  options: MatmulOptions<BufferOf<'double'>>,
): Promise<ComputeBuffer<Float64Array, 'double'>>;
/** Computes `alpha × A × B + beta × out` in single precision. Resolves to the result's buffer once the work is queued. */
export function matmul(
  a: ComputeBuffer<Float32Array>,
  b: ComputeBuffer<Float32Array>,
  options: MatmulOptions,
): Promise<ComputeBuffer<Float32Array>>;
export function matmul(
  a: ComputeBuffer,
  b: ComputeBuffer,
  options: MatmulOptions<ComputeBuffer>,
): Promise<ComputeBuffer> {
  return rejectingMistakes(options, () => {
    checkBuffer(b, 'B', checkBuffer(a, 'A'));
    checkKeys(options, OPTIONS, 'matmul');
    const m = checkCount(options.m, 'm', 0, MAX_LENGTH);
    const n = checkCount(options.n, 'n', 0, MAX_LENGTH);
    const k = checkCount(options.k, 'k', 0, MAX_LENGTH);
    const batch = checkCount(options.batch ?? 1, 'batch', 0, MAX_LENGTH);
    const call = new Call('matmul', a, options);
    const { device } = call;
    const type = checkType(a, MATRIX_TYPES, 'A');
    if (type === 'double') checkArithmetic(ELEMENTS.double, device, 'matmul');
    checkMatrices(a, type, [a.length === m * k ? 1 : batch, m, k], 'A', device);
    checkMatrices(b, type, [b.length === k * n ? 1 : batch, k, n], 'B', device);
    const transposeA = checkFlag(options.transposeA, 'transposeA');
    const transposeB = checkFlag(options.transposeB, 'transposeB');
    const alpha = checkScale(options.alpha ?? 1, 'alpha');
    const beta = checkScale(options.beta ?? 0, 'beta');
    const { out } = options;
    const length = batch * m * n;
    if (out !== undefined) {
      checkMatrices(checkBuffer(out, 'out', a), type, [batch, m, n], 'out', device);
      checkApart(out, a, 'out and A');
      checkApart(out, b, 'out and B');
    } else if (beta !== 0) {
      throw new ArgumentError('beta scales out, so matmul needs one');
    } else {
      const most = Math.min(MAX_LENGTH, Math.floor(device.limits.maxBufferArgumentBytes / BYTES[type]));
      if (length > most)
        throw new LimitError(`The product has ${length} elements, over the limit of ${most} on ${device.id}`);
    }

    const reads = [a, b];
    const uses = !out ? { reads } : beta === 0 ? { reads, overwrites: [out] } : { reads, writes: [out] };
    return call.enqueue(uses, async (job) => {
      const result = out ? job.view(out) : job.scratch(type, length);
      const left = factorOf(job.view(a), m, k, !transposeA);
      const right = factorOf(job.view(b), n, k, transposeB);
      const product = { type, a: left, b: right, depth: k, batch, alpha, beta, out: result };
      if (length > 0) await queueProduct(job, product);
      return out ?? job.keep(result);
    });
  });
}
