import { ArgumentError, ComputeError, DeviceLostError, DriverError } from '@kernelport/core';
import { alignUp, type DeviceTimes, type DriverQueue, type Launch } from '@kernelport/core/plugin';
import { type Allocation, partOf, type Span } from './allocation.js';
import { ByteKernels } from './byte-kernels.js';
import { Downloads } from './downloads.js';
import { ignore } from './errors.js';
import { WORD } from './flags.js';
import type { WebGPUKernel } from './kernel.js';
import type { Recorder } from './recorder.js';
import { Stopwatch } from './stopwatch.js';
import { Turns } from './turns.js';

/** A long transfer goes in pieces, each copied in well under a millisecond, so the event loop keeps turning. */
export const PIECE_BYTES = 2 << 20;
/** The device moves one piece while the host copies another. */
const PIECES_IN_FLIGHT = 2;

export class WebGPUQueue implements DriverQueue<Allocation, WebGPUKernel> {
  readonly #recorder: Recorder;
  readonly #byteKernels: ByteKernels;
  readonly #downloads: Downloads;
  readonly #turns = new Turns();
  readonly #stopwatch: Stopwatch | undefined;
  #lastTimes: Promise<DeviceTimes> | undefined;
  #bytesSinceDrain = 0;
  #loss: DeviceLostError | undefined;

  constructor(recorder: Recorder, lost: Promise<string>, timed: boolean) {
    this.#recorder = recorder;
    this.#byteKernels = new ByteKernels(recorder);
    this.#downloads = new Downloads(recorder);
    this.#stopwatch = timed ? new Stopwatch(recorder, this.#downloads) : undefined;
    lost.then((cause) => {
      this.#loss = new DeviceLostError(`The WebGPU device was lost: ${cause}`);
    });
  }

  write(target: Span, bytes: Uint8Array): Promise<void> {
    return this.#transfer(target, bytes, async (piece, pieceBytes) => {
      const completion = this.#writePiece(piece, pieceBytes);
      // WebGPU takes any number of writes at once, and holds a copy of each until the device gets to it.
      this.#bytesSinceDrain += piece.byteLength;
      await (this.#bytesSinceDrain >= PIECE_BYTES ? Promise.all([completion, this.#drain()]) : completion);
    });
  }

  read(source: Span, bytes: Uint8Array): Promise<void> {
    return this.#transfer(source, bytes, ({ allocation, offset }, pieceBytes) =>
      this.#downloads.read(allocation.buffer, offset, pieceBytes),
    );
  }

  copy(source: Span, target: Span): Promise<void> {
    return this.#command(() => {
      this.#recorder.begin(source.allocation.risk() + target.allocation.risk());
      this.#byteKernels.copy(source, target);
      return this.#recorder.end();
    });
  }

  fill(target: Span, pattern: Uint8Array): Promise<void> {
    return this.#command(() => {
      this.#recorder.begin(target.allocation.risk());
      this.#byteKernels.fill(target, pattern);
      return this.#recorder.end();
    });
  }

  launch(kernel: WebGPUKernel, launch: Launch<Allocation>): Promise<void> {
    if (!this.#turns.held && !this.#stopwatch) return kernel.record(launch.regions, launch.values, launch.global);
    const regions = [...launch.regions];
    const values = launch.values.slice();
    const global = [...launch.global] as const;
    return this.#command(() => kernel.record(regions, values, global));
  }

  wait(): Promise<void> {
    return this.#checked(this.#turns.take(() => this.#drain()));
  }

  timeLastCommand(): Promise<DeviceTimes> | undefined {
    return this.#lastTimes;
  }

  /** Runs `action` once every command given so far has been submitted. */
  afterCommands(action: () => void): void {
    this.#turns.take(async () => this.#recorder.afterSubmit(action));
  }

  #command(command: () => Promise<void>): Promise<void> {
    const stopwatch = this.#stopwatch;
    if (!stopwatch) return this.#turns.take(command);
    this.#turns.take(async () => stopwatch.start());
    const outcome = this.#turns.take(command);
    this.#lastTimes = this.#checked(this.#turns.take(() => stopwatch.stop()));
    this.#lastTimes.catch(ignore);
    return outcome;
  }

  async #transfer(
    span: Span,
    bytes: Uint8Array,
    move: (piece: Span, bytes: Uint8Array) => Promise<void>,
  ): Promise<void> {
    const isShort = span.byteLength <= PIECE_BYTES;
    const movePiece = (start: number) => {
      if (bytes.length !== span.byteLength)
        throw new ArgumentError('The array was detached or shrunk during its transfer');
      this.#recorder.begin(span.allocation.risk());
      return move(partOf(span, start, PIECE_BYTES), bytes.subarray(start, start + PIECE_BYTES));
    };
    await this.#checked(
      this.#command(() => (isShort ? movePiece(0) : this.#turns.holdFor(inPieces(span.byteLength, movePiece)))),
    );
  }

  /** Writes the whole words directly, and the bytes before and after them as fills. */
  #writePiece(target: Span, bytes: Uint8Array): Promise<void> {
    const { allocation, offset, byteLength } = target;
    const start = Math.min(alignUp(offset, WORD) - offset, byteLength);
    const end = byteLength - ((byteLength - start) % WORD);
    if (end > start) this.#recorder.write(allocation.buffer, offset + start, bytes.subarray(start, end));
    if (start > 0) this.#writeWithinWord(partOf(target, 0, start), bytes.subarray(0, start));
    if (end < byteLength) this.#writeWithinWord(partOf(target, end, WORD), bytes.subarray(end));
    return this.#recorder.end();
  }

  #writeWithinWord(target: Span, bytes: Uint8Array): void {
    const word = new Uint8Array(WORD);
    word.set(bytes, target.offset % WORD);
    this.#byteKernels.fill(target, word);
  }

  async #drain(): Promise<void> {
    this.#bytesSinceDrain = 0;
    this.#recorder.flush();
    await this.#recorder.device.queue.onSubmittedWorkDone();
  }

  /** On a lost device WebGPU's promises resolve as if all were well, or reject without the cause. */
  async #checked<T>(work: Promise<T>): Promise<T> {
    let result: T;
    try {
      result = await work;
    } catch (cause) {
      if (this.#loss || cause instanceof ComputeError) throw this.#loss ?? cause;
      throw new DriverError(`WebGPU failed a command: ${(cause as Error).message}`, { cause });
    }
    if (this.#loss) throw this.#loss;
    return result;
  }
}

async function inPieces(byteLength: number, movePiece: (start: number) => Promise<void>): Promise<void> {
  let next = 0;
  const lanes = Array.from({ length: PIECES_IN_FLIGHT }, async () => {
    while (next < byteLength) {
      next += PIECE_BYTES;
      await movePiece(next - PIECE_BYTES);
    }
  });
  // The bytes are borrowed until every lane has stopped, even if one fails.
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}
