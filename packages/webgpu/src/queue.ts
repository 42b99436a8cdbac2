import { ArgumentError } from '@kernelport/core';
import {
  type Canvas,
  type DeviceTimes,
  type DriverQueue,
  type ImageRegion,
  type Launch,
  type Picture,
  type PitchedRegion,
  type Region,
  type Size3,
  timers,
} from '@kernelport/core/plugin';
import { Allocation, partOf, type Resource, type Span } from './allocation.js';
import { Backlog } from './backlog.js';
import { ByteKernels } from './byte-kernels.js';
import type { Connection } from './connection.js';
import { PIECE_BYTES } from './constants.js';
import { Downloads } from './downloads.js';
import { ignore } from './ignore.js';
import type { ImageCommands } from './images/index.js';
import type { WebGPUKernel } from './kernel.js';
import { loadedImages, loadImages } from './load-images.js';
import type { AnyKernel } from './program.js';
import type { Recorder } from './recorder.js';
import { Stopwatch } from './stopwatch.js';
import { asStored, type Texture } from './texture.js';

/** Smaller pieces of a read spend more time on submissions, and larger ones fall out of the processor's cache. */
const READ_PIECE_BYTES = 4 << 20;
/** The device moves one piece while the host copies another. */
const PIECES_IN_FLIGHT = 2;
/** Where every answer waits for a slow poll, the speed of a transfer is the bytes in flight for each poll. */
const PIECES_IN_FLIGHT_PER_POLL = 64;

export class WebGPUQueue implements DriverQueue<Resource, AnyKernel> {
  /** Set once there is something that `bindsDirectly` could object to. Until then, launches skip the test. */
  mayNeedCopies = false;
  readonly #connection: Connection;
  readonly #recorder: Recorder;
  readonly #byteKernels: ByteKernels;
  readonly #downloads: Downloads;
  readonly #backlog = new Backlog();
  readonly #stopwatch: Stopwatch | undefined;
  readonly #piecesInFlight: number;
  #lastTimes: Promise<DeviceTimes> | undefined;
  #bytesSinceDrain = 0;
  #images: ImageCommands | undefined;

  constructor(recorder: Recorder, timed: boolean) {
    this.#connection = recorder.connection;
    this.#recorder = recorder;
    this.#byteKernels = new ByteKernels(recorder);
    this.#downloads = new Downloads(recorder);
    this.#stopwatch = timed ? new Stopwatch(recorder, this.#downloads) : undefined;
    this.#piecesInFlight = this.#connection.pollsSlowly ? PIECES_IN_FLIGHT_PER_POLL : PIECES_IN_FLIGHT;
  }

  write(target: Span, bytes: Uint8Array): Promise<void> {
    target.allocation.require('COPY_DST', 'to be written');
    return this.#transfer(target, bytes, PIECE_BYTES, (piece, pieceBytes) => {
      this.#byteKernels.write(piece, pieceBytes);
      return this.#endWrite(piece.byteLength);
    });
  }

  copiesWrite(byteLength: number): boolean {
    return !this.#backlog.held && byteLength <= PIECE_BYTES;
  }

  read(source: Span, bytes: Uint8Array): Promise<void> {
    source.allocation.require('COPY_SRC', 'to be read');
    const size = this.#connection.pollsSlowly ? PIECE_BYTES : READ_PIECE_BYTES;
    return this.#transfer(source, bytes, size, ({ allocation, offset }, pieceBytes) =>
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

  copyRect(source: PitchedRegion<Allocation>, target: PitchedRegion<Allocation>, size: Size3): Promise<void> {
    return this.#withImages(({ transfers }) => transfers.copyRect(source, target, size));
  }

  writeImage(region: ImageRegion<Allocation | Texture>, bytes: Uint8Array): Promise<void> {
    const target = asStored(region);
    return 'image' in target
      ? this.#withImages(({ transfers }) => transfers.write(target, bytes))
      : this.write(target, bytes);
  }

  readImage(region: ImageRegion<Allocation | Texture>, bytes: Uint8Array): Promise<void> {
    const source = asStored(region);
    return 'image' in source
      ? this.#withImages(({ transfers }) => transfers.read(source, bytes))
      : this.read(source, bytes);
  }

  copyImage(
    from: ImageRegion<Allocation | Texture> | Span,
    to: ImageRegion<Allocation | Texture> | Span,
  ): Promise<void> {
    const [source, target] = [asStored(from), asStored(to)];
    if (!('image' in source || 'image' in target)) return this.copy(source, target);
    return this.#withImages(({ transfers }) => transfers.copy(source, target));
  }

  writePicture({ allocation, origin, size }: ImageRegion<Texture>, picture: Picture): Promise<void> {
    const recorder = this.#recorder;
    const source = { source: picture as GPUCopyExternalImageSource };
    for (const usage of ['COPY_DST', 'RENDER_ATTACHMENT'] as const) allocation.require(usage, 'to take a picture');
    return this.#command(() => {
      const target = { texture: allocation.texture, origin: [...origin] };
      recorder.begin(allocation.batchKey());
      recorder.enqueue(() => recorder.device.queue.copyExternalImageToTexture(source, target, [...size]));
      return recorder.end();
    });
  }

  drawImage(source: ImageRegion<Texture>, canvas: Canvas): Promise<void> | undefined {
    const context = (canvas as OffscreenCanvas).getContext('webgpu') as GPUCanvasContext | null;
    return context ? this.#withImages(({ canvases }) => canvases.draw(source, context)) : undefined;
  }

  launch(given: AnyKernel, launch: Launch<Allocation>): Promise<void> {
    if (this.mayNeedCopies && !bindsDirectly(given, launch)) {
      const { bindings, regions, values, global } = launch;
      const copy = { bindings, regions: [...regions], values: values.slice(), global: [...global] as const };
      return this.#withImages(({ launches }) => launches.record(given, copy));
    }
    const kernel = given as WebGPUKernel;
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

  /** Gives a command that needs the code for images. Later commands wait while that is loaded. */
  #withImages(command: (images: ImageCommands) => Promise<void>): Promise<void> {
    let failure: unknown;
    if (!loadedImages) {
      const load = (): Promise<void> =>
        this.#backlog.holdFor(
          loadImages().then(ignore, (error) => {
            failure = error;
          }),
        );
      this.#backlog.run(load);
    }
    return this.#command(() => {
      if (!loadedImages) throw failure;
      this.#images ??= loadedImages.createCommands(this.#recorder, this.#byteKernels, {
        inPieces: (count, movePiece) => this.#inPieces(count, movePiece),
        endWrite: (byteLength) => this.#endWrite(byteLength),
        read: (buffer, bytes) => this.#downloads.read(buffer, 0, bytes),
      });
      return command(this.#images);
    });
  }

  flush(): Promise<void> | undefined {
    if (this.#backlog.held) return this.#backlog.run(async () => this.#recorder.flush());
    this.#recorder.flush();
    return undefined;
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

  #transfer(
    span: Span,
    bytes: Uint8Array,
    pieceSize: number,
    move: (piece: Span, bytes: Uint8Array) => Promise<void>,
  ): Promise<void> {
    const movePiece = (index: number): Promise<void> => {
      if (bytes.length !== span.byteLength)
        throw new ArgumentError('The array was detached or shrunk during its transfer');
      this.#recorder.begin(span.allocation.batchKey());
      if (span.byteLength <= pieceSize) return move(span, bytes);
      const start = index * pieceSize;
      return move(partOf(span, start, pieceSize), bytes.subarray(start, start + pieceSize));
    };
    return this.#command(() => this.#inPieces(Math.ceil(span.byteLength / pieceSize), movePiece));
  }

  #inPieces(count: number, movePiece: (index: number) => Promise<void>): Promise<void> {
    if (count > 1) return this.#backlog.holdFor(inPieces(count, this.#piecesInFlight, movePiece));
    try {
      return movePiece(0);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  #endWrite(byteLength: number): Promise<void> {
    const completion = this.#recorder.end();
    // WebGPU takes any number of writes at once, and holds a copy of each until the device gets to it.
    this.#bytesSinceDrain += byteLength;
    const mustDrain = this.#bytesSinceDrain >= (this.#piecesInFlight / 2) * PIECE_BYTES;
    return mustDrain ? Promise.all([completion, this.#drain()]).then(ignore) : completion;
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

/** False for a launch with images or samplers, or one that reaches into padding that an imported buffer lacks. */
function bindsDirectly(kernel: AnyKernel, { regions }: Launch<Resource>): boolean {
  const isBindable = ({ allocation, offset, byteLength }: Region<Resource>): boolean =>
    allocation instanceof Allocation && offset + byteLength <= allocation.size;
  return 'record' in kernel && regions.every((region) => region === undefined || isBindable(region));
}

async function inPieces(
  count: number,
  piecesInFlight: number,
  movePiece: (index: number) => Promise<void>,
): Promise<void> {
  let next = 0;
  const loops: Promise<void>[] = [];
  async function loop(): Promise<void> {
    while (next < count) await movePiece(next++);
  }
  while (loops.length < piecesInFlight && next < count) {
    // Starting many at once would hold up the event loop for all of their copies.
    if (loops.length >= PIECES_IN_FLIGHT) await timers.nextTurn();
    loops.push(loop());
    loops.at(-1)?.catch(ignore);
  }
  // The bytes are borrowed until every loop has stopped, even if one fails.
  await Promise.allSettled(loops);
  await Promise.all(loops);
}
