import { ArgumentError } from '@kernelport/core';
import { type DeviceTimes, type DriverQueue, type Launch, timers } from '@kernelport/core/plugin';
import { type Allocation, partOf, type Span } from './allocation.js';
import { Backlog } from './backlog.js';
import { ByteKernels } from './byte-kernels.js';
import type { Connection } from './connection.js';
import { PIECE_BYTES } from './constants.js';
import { Downloads } from './downloads.js';
import { ignore } from './ignore.js';
import type { WebGPUKernel } from './kernel.js';
import type { Recorder } from './recorder.js';
import { Stopwatch } from './stopwatch.js';

/** The device moves one piece while the host copies another. */
const PIECES_IN_FLIGHT = 2;
/** Where every answer waits for a slow poll, the speed of a transfer is the bytes in flight for each poll. */
const PIECES_IN_FLIGHT_PER_POLL = 64;

export class WebGPUQueue implements DriverQueue<Allocation, WebGPUKernel> {
  readonly #connection: Connection;
  readonly #recorder: Recorder;
  readonly #byteKernels: ByteKernels;
  readonly #downloads: Downloads;
  readonly #backlog = new Backlog();
  readonly #stopwatch: Stopwatch | undefined;
  readonly #piecesInFlight: number;
  #lastTimes: Promise<DeviceTimes> | undefined;
  #bytesSinceDrain = 0;

  constructor(recorder: Recorder, timed: boolean) {
    this.#connection = recorder.connection;
    this.#recorder = recorder;
    this.#byteKernels = new ByteKernels(recorder);
    this.#downloads = new Downloads(recorder);
    this.#stopwatch = timed ? new Stopwatch(recorder, this.#downloads) : undefined;
    this.#piecesInFlight = this.#connection.pollsSlowly ? PIECES_IN_FLIGHT_PER_POLL : PIECES_IN_FLIGHT;
  }

  write(target: Span, bytes: Uint8Array): Promise<void> {
    return this.#transfer(target, bytes, (piece, pieceBytes) => {
      this.#byteKernels.write(piece, pieceBytes);
      const completion = this.#recorder.end();
      // WebGPU takes any number of writes at once, and holds a copy of each until the device gets to it.
      this.#bytesSinceDrain += piece.byteLength;
      const mustDrain = this.#bytesSinceDrain >= (this.#piecesInFlight / 2) * PIECE_BYTES;
      return mustDrain ? Promise.all([completion, this.#drain()]).then(ignore) : completion;
    });
  }

  copiesWrite(byteLength: number): boolean {
    return !this.#backlog.held && byteLength <= PIECE_BYTES;
  }

  read(source: Span, bytes: Uint8Array): Promise<void> {
    return this.#transfer(source, bytes, ({ allocation, offset }, pieceBytes) =>
      this.#downloads.read(allocation.buffer, offset, pieceBytes),
    );
  }

  copy(source: Span, target: Span): Promise<void> {
    return this.#command(() => {
      this.#recorder.begin(source.allocation.batchKey() + target.allocation.batchKey());
      this.#byteKernels.copy(source, target);
      return this.#recorder.end();
    });
  }

  fill(target: Span, pattern: Uint8Array): Promise<void> {
    return this.#command(() => {
      this.#recorder.begin(target.allocation.batchKey());
      this.#byteKernels.fill(target, pattern);
      return this.#recorder.end();
    });
  }

  launch(kernel: WebGPUKernel, launch: Launch<Allocation>): Promise<void> {
    if (!this.#backlog.held && !this.#stopwatch) return kernel.record(launch.regions, launch.values, launch.global);
    const regions = [...launch.regions];
    const values = launch.values.slice();
    const global = [...launch.global] as const;
    return this.#command(() => kernel.record(regions, values, global));
  }

  wait(): Promise<void> {
    return this.#backlog.run(() => this.#drain());
  }

  timeLastCommand(): Promise<DeviceTimes> | undefined {
    return this.#lastTimes;
  }

  /** Runs `action` once every command given so far has been submitted. */
  afterCommands(action: () => void): void {
    this.#backlog.run(async () => this.#recorder.afterSubmit(action));
  }

  #command(command: () => Promise<void>): Promise<void> {
    const stopwatch = this.#stopwatch;
    if (!stopwatch) return this.#backlog.run(command);
    this.#backlog.run(async () => stopwatch.start()).catch(ignore);
    const completion = this.#backlog.run(command);
    this.#lastTimes = this.#backlog.run(() => stopwatch.stop());
    this.#lastTimes.catch(ignore);
    return completion;
  }

  #transfer(span: Span, bytes: Uint8Array, move: (piece: Span, bytes: Uint8Array) => Promise<void>): Promise<void> {
    const movePiece = (start: number): Promise<void> => {
      try {
        if (bytes.length !== span.byteLength) {
          throw new ArgumentError('The array was detached or shrunk during its transfer');
        }
        this.#recorder.begin(span.allocation.batchKey());
        if (span.byteLength <= PIECE_BYTES) return move(span, bytes);
        return move(partOf(span, start, PIECE_BYTES), bytes.subarray(start, start + PIECE_BYTES));
      } catch (error) {
        return Promise.reject(error);
      }
    };
    return this.#command(() =>
      span.byteLength <= PIECE_BYTES
        ? movePiece(0)
        : this.#backlog.holdFor(inPieces(span.byteLength, this.#piecesInFlight, movePiece)),
    );
  }

  #drain(): Promise<void> {
    this.#bytesSinceDrain = 0;
    this.#downloads.flush();
    this.#recorder.flush();
    const connection = this.#connection;
    // On a lost device wgpu says at once that the work is done, and announces the loss later. A read fails, though.
    if (connection.pollsSlowly) return this.#downloads.readNothing();
    return connection.workDone();
  }
}

async function inPieces(
  byteLength: number,
  piecesInFlight: number,
  movePiece: (start: number) => Promise<void>,
): Promise<void> {
  let next = 0;
  const loops: Promise<void>[] = [];
  async function loop(): Promise<void> {
    while (next < byteLength) {
      next += PIECE_BYTES;
      await movePiece(next - PIECE_BYTES);
    }
  }
  while (loops.length < piecesInFlight && next < byteLength) {
    // Starting many at once would hold up the event loop for all of their copies.
    if (loops.length >= PIECES_IN_FLIGHT) await timers.nextTurn();
    loops.push(loop());
    loops.at(-1)?.catch(ignore);
  }
  // The bytes are borrowed until every loop has stopped, even if one fails.
  await Promise.allSettled(loops);
  await Promise.all(loops);
}
