/** Copies rows of bytes between two buffers, at any offsets and pitches, which WebGPU has no command for. */
import { IMAGE_FORMATS, type ImageFormat, type Size3 } from '@kernelport/core/plugin';
import type { Allocation } from '../allocation.js';
import { WORD } from '../constants.js';
import { createPipelineNow, type Pipeline } from '../pipeline.js';
import type { Recorder } from '../recorder.js';
import { piecesOf } from '../texture.js';

/** Where rows lie in a buffer, and what they hold. */
export interface Rows {
  readonly allocation: Allocation;
  readonly offset: number;
  readonly rowPitch: number;
  readonly slicePitch: number;
  /** Without one, a pixel is a byte. */
  readonly format?: ImageFormat;
}

const GROUP_SIZE = 128;
/** These are within the least binding size and group count that WebGPU promises. */
const MAX_BOUND_BYTES = 64 << 20;
const MAX_WORDS = 65_535 * GROUP_SIZE;

/** Each item makes one word of the target. Two rows may share a word, so parts of words are stored atomically. */
const SHADER = `
struct Rows { start: u32, row_pitch: u32, slice_pitch: u32, pixel_bytes: u32 }
struct Job { into: Rows, out_of: Rows, row_bytes: u32, rows: u32, slices: u32, row_words: u32, swaps_red_and_blue: u32 }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> words: array<atomic<u32>>;
@group(0) @binding(2) var<storage> source: array<u32>;

// The byte that belongs at a place in a row of the target. Channels that the source lacks are zero.
fn byte_for(x: u32, source_row: u32) -> u32 {
  var place = x;
  if job.into.pixel_bytes > 1 || job.out_of.pixel_bytes > 1 {
    var in_pixel = x % job.into.pixel_bytes;
    if in_pixel >= job.out_of.pixel_bytes { return 0; }
    if job.swaps_red_and_blue != 0 && in_pixel % 2 == 0 { in_pixel = 2 - in_pixel; }
    place = x / job.into.pixel_bytes * job.out_of.pixel_bytes + in_pixel;
  }
  place += source_row;
  return (source[place / 4] >> (8 * (place % 4))) & 0xff;
}

@compute @workgroup_size(${GROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = id.x / job.row_words;
  let y = row % job.rows;
  let z = row / job.rows;
  if z >= job.slices { return; }
  let target_row = job.into.start + y * job.into.row_pitch + z * job.into.slice_pitch;
  let source_row = job.out_of.start + y * job.out_of.row_pitch + z * job.out_of.slice_pitch;
  let index = target_row / 4 + id.x % job.row_words;
  var word = 0u;
  var mask = 0u;
  for (var i = 0u; i < 4; i++) {
    // Before the row's start, this wraps around to a large number.
    let x = index * 4 + i - target_row;
    if x < job.row_bytes {
      word |= byte_for(x, source_row) << (8 * i);
      mask |= 0xffu << (8 * i);
    }
  }
  if mask == ~0u {
    atomicStore(&words[index], word);
  } else if mask != 0 {
    atomicAnd(&words[index], ~mask);
    atomicOr(&words[index], word);
  }
}`;

const JOB_WORDS = 16;
const BINDINGS = {
  uniforms: [{ group: 0, binding: 0, offset: 0, size: JOB_WORDS * WORD }],
  storage: [
    { group: 0, binding: 1, parameter: 0, name: 'words', writable: true, minBytes: WORD },
    { group: 0, binding: 2, parameter: 1, name: 'source', writable: false, minBytes: WORD },
  ],
};

export class RowKernel {
  readonly #recorder: Recorder;
  #pipeline: Pipeline | undefined;

  constructor(recorder: Recorder) {
    this.#recorder = recorder;
  }

  /** Copies a box of pixels. Where the formats differ, channels are added, dropped or reordered, and keep their bits. */
  copy(source: Rows, target: Rows, size: Size3): void {
    const recorder = this.#recorder;
    const alignment = recorder.device.limits.minStorageBufferOffsetAlignment;
    const sides = [target, source];
    const rowWordsOf = (width: number): number => Math.ceil((width * pixelBytesOf(target) + WORD - 1) / WORD);
    const fits = (piece: Size3): boolean =>
      rowWordsOf(piece[0]) * piece[1] * piece[2] <= MAX_WORDS &&
      sides.every((side) => extentOf(side, piece) <= MAX_BOUND_BYTES);
    const swaps = (source.format === 'bgra8unorm') !== (target.format === 'bgra8unorm');
    this.#pipeline ??= createPipelineNow(
      recorder,
      recorder.device.createShaderModule({ code: SHADER }),
      'main',
      BINDINGS,
    );

    for (const piece of piecesOf({ origin: [0, 0, 0], size }, fits)) {
      const [width, rows, slices] = piece.size;
      const job = new Uint32Array(JOB_WORDS);
      const windows = sides.map((side, i) => {
        const start = side.offset + distanceTo(side, piece.origin);
        const lead = start % alignment;
        job.set([lead, side.rowPitch, side.slicePitch, pixelBytesOf(side)], 4 * i);
        return { allocation: side.allocation, offset: start - lead, byteLength: lead + extentOf(side, piece.size) };
      });
      job.set([width * pixelBytesOf(target), rows, slices, rowWordsOf(width), Number(swaps)], 8);
      const groups = Math.ceil((rowWordsOf(width) * rows * slices) / GROUP_SIZE);
      recorder.dispatch(
        this.#pipeline,
        this.#pipeline.bindGroupsFor(windows),
        new Uint8Array(job.buffer),
        groups,
        1,
        1,
      );
    }
  }
}

function pixelBytesOf({ format }: Rows): number {
  return format ? IMAGE_FORMATS[format].pixelBytes : 1;
}

/** The bytes from the first pixel to another. */
function distanceTo(rows: Rows, [x, y, z]: Size3): number {
  return x * pixelBytesOf(rows) + y * rows.rowPitch + z * rows.slicePitch;
}

/** The bytes from the start of a box to its end. */
function extentOf(rows: Rows, [width, height, depth]: Size3): number {
  return distanceTo(rows, [width, height - 1, depth - 1]);
}
