/** Queues the launches of a plan, and chooses the buffers between them. */
import type { Arguments, ComputeBuffer, Kernel } from '@kernelport/core';
import { pieceBytes, roundUp } from '../runtime/devices.js';
import { type Job, pieceOf } from '../runtime/job.js';
import { type Precision, unitOf } from './arithmetic.js';
import { type BuiltPass, elementBytes } from './passes.js';
import type { Convolution, Step } from './plan.js';

/** One run of some steps, over the first `length` elements of its buffers. */
export interface Transform {
  readonly source: ComputeBuffer;
  /** It is `source`, or apart from it. */
  readonly target: ComputeBuffer;
  readonly length: number;
  /** −1 conjugates what is loaded and stored, which makes the transform an inverse one. */
  readonly sign: number;
  readonly scale: number;
}

/** Padded lines go in turns of about this size, which bounds the scratch memory. */
const PADDED_BYTES = 2 ** 28;
/** A launch of a multiple of this lets the driver choose good groups. */
const ITEM_MULTIPLE = 256;

const worksInPlace = (step: Step): boolean => !('kernel' in step) || step.sourceStride === step.targetStride;

export class Launcher {
  readonly #scratch: Record<string, ComputeBuffer | undefined> = {};

  constructor(
    private readonly job: Job,
    private readonly precision: Precision,
  ) {}

  /** Takes a batch in pieces that a launch can bind, each a whole number of transforms of `size` elements. */
  runBatch(steps: readonly Step[], size: number, whole: Transform): void {
    const atOnce = size * Math.max(1, Math.floor(pieceBytes(this.job.device) / elementBytes(this.precision) / size));
    for (let start = 0; start < whole.length; start += atOnce) {
      const length = Math.min(atOnce, whole.length - start);
      const source = pieceOf(whole.source, start, length);
      const target = whole.target === whole.source ? source : pieceOf(whole.target, start, length);
      this.#run(steps, { source, target, length, sign: whole.sign, scale: whole.scale }, 'spare');
    }
  }

  /** `spare` names the scratch buffer that takes turns with the target. */
  #run(steps: readonly Step[], { source, target, length, sign, scale }: Transform, spare: string): void {
    // Each step that cannot work in place changes buffers, and the last must end in the target.
    let changes = steps.reduce((count, step, i) => count + Number(i > 0 && !worksInPlace(step)), 0);
    // If that would have the first store over its own input, the last step, which could work in place, changes too.
    if (changes % 2 === 0 && source === target && !worksInPlace(steps[0])) changes++;
    let from = source;
    for (let i = 0; i < steps.length; i++) {
      const step = steps[i];
      const isLast = i === steps.length - 1;
      if (i > 0 && !worksInPlace(step)) changes--;
      const to = isLast || changes % 2 === 0 ? target : this.#borrow(spare, length);
      const transform = { source: from, target: to, length, sign, scale: isLast ? scale : 1 };
      if ('kernel' in step) this.#pass(step, transform);
      else this.#convolve(step, transform);
      from = to;
    }
  }

  #pass(pass: BuiltPass, { source, target, length, sign, scale }: Transform): void {
    const { kernel, sourceStride, targetStride, turn, ownArguments } = pass;
    const lines = length / pass.length;
    const args = [source, target, lines, sourceStride, targetStride, turn, unitOf(turn), sign, scale, ...ownArguments];
    this.job.launch(kernel, args, Math.ceil(lines / pass.linesInGroup), pass.group);
  }

  #convolve({ length, stride, padded, kernels, steps }: Convolution, transform: Transform): void {
    const { source, target, sign, scale } = transform;
    const lineBytes = padded * elementBytes(this.precision);
    const lines = transform.length / length;
    const atOnce = Math.max(1, Math.floor(Math.min(PADDED_BYTES, pieceBytes(this.job.device)) / lineBytes) - 1);
    for (let first = 0; first < lines; first += atOnce) {
      const count = Math.min(atOnce, lines - first);
      const withChirp = (count + 1) * padded;
      const work = this.#borrow('padded', withChirp);
      const where = [first, count, length, stride, padded, unitOf(2 * length), sign];
      this.#launch(kernels.pad, [source, work, ...where], withChirp);
      this.#run(steps, { source: work, target: work, length: withChirp, sign: 1, scale: 1 }, 'paddedSpare');
      this.#launch(kernels.multiply, [work, count, padded], count * padded);
      const back = { source: work, target: work, length: count * padded, sign: -1, scale: 1 / padded };
      this.#run(steps, back, 'paddedSpare');
      this.#launch(kernels.unpad, [work, target, ...where, scale], count * length);
    }
  }

  #launch(kernel: Kernel, args: Arguments, items: number): void {
    kernel.launch(args, { global: roundUp(items, ITEM_MULTIPLE), queue: this.job.options.queue });
  }

  /** The same buffer for each use of a name, unless that is too short. */
  #borrow(name: string, length: number): ComputeBuffer {
    const known = this.#scratch[name];
    const buffer = known && known.length >= length ? known : this.job.scratch(`${this.precision}2`, length);
    this.#scratch[name] = buffer;
    return buffer;
  }
}
