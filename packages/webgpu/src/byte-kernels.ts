/**
 * Records fills, copies and writes. WebGPU's own commands take only whole words, fill only with zeros and copy only
 * between two buffers; small kernels do the rest, and the large copies of a GPU whose own are slow.
 */
import { alignUp } from '@kernelport/core/plugin';
import { partOf, type Span } from './allocation.js';
import { BufferUsage, WORD } from './constants.js';
import { createPipelineNow, type Pipeline } from './pipeline.js';
import type { Recorder } from './recorder.js';

const GROUP_SIZE = 128;
const WORDS_PER_ITEM = 8;
/** Within the least binding size and group count that WebGPU promises. It is a multiple of every pattern's length. */
const PIECE_BYTES = 64 << 20;
const PATTERN_BYTES = 128;
const RANGE_BYTES = 16;
const VECTOR_BYTES = 16;
/** From this size on, a kernel copies faster than NVIDIA's own command does. */
const LARGE_COPY_BYTES = 4 << 20;

type EntryPoint = 'fill' | 'copy' | 'copy_vectors';

const SHADER = `
struct Job { start: u32, end: u32, source_start: u32, pattern_words: u32, pattern: array<vec4u, ${PATTERN_BYTES / 16}> }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;
@group(0) @binding(2) var<storage> source: array<u32>;
@group(0) @binding(1) var<storage, read_write> vectors: array<vec4u>;
@group(0) @binding(2) var<storage> source_vectors: array<vec4u>;

fn word_index(group: vec3u, item: u32, step: u32) -> u32 {
  return job.start / 4 + (group.x * ${WORDS_PER_ITEM} + step) * ${GROUP_SIZE} + item;
}

// Stores those bytes of a word that lie in the job's range.
fn store(index: u32, word: u32) {
  let first = index * 4;
  if first >= job.end { return; }
  let before = max(first, job.start) - first;
  let after = first + 4 - min(first + 4, job.end);
  let mask = (~0u << (8 * before)) & (~0u >> (8 * after));
  if mask == ~0u { words[index] = word; } else { words[index] = (words[index] & ~mask) | (word & mask); }
}

@compute @workgroup_size(${GROUP_SIZE})
fn fill(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) item: u32) {
  // Reading different words of a uniform is serialised, so items share the few words of a short pattern.
  let place = word_index(group, item, 0) & (job.pattern_words - 1);
  let word = job.pattern[place / 4][place % 4];
  for (var step = 0u; step < ${WORDS_PER_ITEM}; step++) { store(word_index(group, item, step), word); }
}

@compute @workgroup_size(${GROUP_SIZE})
fn copy(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) item: u32) {
  for (var step = 0u; step < ${WORDS_PER_ITEM}; step++) {
    let index = word_index(group, item, step);
    // One word further on, so that the first word's place is not negative. Bytes from outside are masked off.
    let place = index * 4 + 4 + job.source_start - job.start;
    let last = arrayLength(&source) - 1;
    let low = source[min(place / 4 - 1, last)];
    let high = source[min(place / 4, last)];
    let shift = 8 * (place % 4);
    store(index, select((low >> shift) | (high << (32 - shift)), low, shift == 0));
  }
}

@compute @workgroup_size(${GROUP_SIZE})
fn copy_vectors(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) item: u32) {
  for (var step = 0u; step < ${WORDS_PER_ITEM / 4}; step++) {
    let at = ((group.x * ${WORDS_PER_ITEM / 4} + step) * ${GROUP_SIZE} + item) * 16;
    if job.start + at < job.end { vectors[(job.start + at) / 16] = source_vectors[(job.source_start + at) / 16]; }
  }
}`;

const JOB = { group: 0, binding: 0, offset: 0, size: RANGE_BYTES + PATTERN_BYTES };
const TARGET = { group: 0, binding: 1, parameter: 0, name: 'words', writable: true };
const SOURCE = { group: 0, binding: 2, parameter: 1, name: 'source', writable: false };

export class ByteKernels {
  readonly #recorder: Recorder;
  readonly #pipelines = new Map<string, Pipeline>();
  readonly #job = new Uint8Array(JOB.size);
  readonly #range = new Uint32Array(this.#job.buffer, 0, RANGE_BYTES / WORD);

  constructor(recorder: Recorder) {
    this.#recorder = recorder;
  }

  /** Byte `i` of the allocation gets byte `i % pattern.length` of the pattern. */
  fill(target: Span, pattern: Uint8Array): void {
    if (suitsCommands(target, BufferUsage.COPY_DST) && pattern.every((byte) => byte === 0)) {
      this.#recorder.encoder().clearBuffer(target.allocation.buffer, target.offset, target.byteLength);
      return;
    }
    for (let at = 0; at < WORD; at += pattern.length) this.#job.set(pattern, RANGE_BYTES + at);
    const patternWords = Math.ceil(pattern.length / WORD);
    for (let start = 0; start < target.byteLength; start += PIECE_BYTES) {
      this.#run('fill', [partOf(target, start, PIECE_BYTES)], patternWords);
    }
  }

  /** A translated launch's spans may reach into padding. What an imported buffer lacks of that is left out. */
  copy(source: Span, target: Span): void {
    const room = Math.min(source.allocation.size - source.offset, target.allocation.size - target.offset);
    if (room < source.byteLength) {
      if (room > 0) this.copy(partOf(source, 0, room), partOf(target, 0, room));
    } else if (source.allocation === target.allocation) {
      this.#copyWithinAllocation(source, target);
    } else if (this.#prefersVectors(source, target)) {
      const whole = source.byteLength - (source.byteLength % VECTOR_BYTES);
      this.#copyBy('copy_vectors', partOf(source, 0, whole), partOf(target, 0, whole));
      if (whole < source.byteLength)
        this.copy(partOf(source, whole, VECTOR_BYTES), partOf(target, whole, VECTOR_BYTES));
    } else if (suitsCommands(source, BufferUsage.COPY_SRC) && suitsCommands(target, BufferUsage.COPY_DST)) {
      const { allocation, offset, byteLength } = source;
      const encoder = this.#recorder.encoder();
      encoder.copyBufferToBuffer(allocation.buffer, offset, target.allocation.buffer, target.offset, byteLength);
    } else {
      this.#copyBy('copy', source, target);
    }
  }

  /** Writes the whole words directly, and the bytes before and after them as fills. */
  write(target: Span, bytes: Uint8Array): void {
    const { allocation, offset, byteLength } = target;
    const start = Math.min(alignUp(offset, WORD) - offset, byteLength);
    const end = byteLength - ((byteLength - start) % WORD);
    if (end > start) this.#recorder.write(allocation.buffer, offset + start, bytes.subarray(start, end));
    if (start > 0) this.#writeWithinWord(partOf(target, 0, start), bytes.subarray(0, start));
    if (end < byteLength) this.#writeWithinWord(partOf(target, end, WORD), bytes.subarray(end));
  }

  #writeWithinWord(target: Span, bytes: Uint8Array): void {
    const word = new Uint8Array(WORD);
    word.set(bytes, target.offset % WORD);
    this.fill(target, word);
  }

  #prefersVectors(source: Span, target: Span): boolean {
    const isAligned = source.offset % VECTOR_BYTES === 0 && target.offset % VECTOR_BYTES === 0;
    return source.byteLength >= LARGE_COPY_BYTES && isAligned && this.#recorder.device.adapterInfo?.vendor === 'nvidia';
  }

  #copyBy(entryPoint: EntryPoint, source: Span, target: Span): void {
    for (let start = 0; start < target.byteLength; start += PIECE_BYTES) {
      this.#run(entryPoint, [partOf(target, start, PIECE_BYTES), partOf(source, start, PIECE_BYTES)]);
    }
  }

  #copyWithinAllocation(source: Span, target: Span): void {
    const allocation = this.#recorder.allocator.allocate(Math.min(source.byteLength, PIECE_BYTES));
    for (let start = 0; start < source.byteLength; start += PIECE_BYTES) {
      const piece = partOf(source, start, PIECE_BYTES);
      const scratch = { allocation, offset: 0, byteLength: piece.byteLength };
      this.copy(piece, scratch);
      this.copy(scratch, partOf(target, start, PIECE_BYTES));
    }
    this.#recorder.afterSubmit(() => allocation.destroy());
  }

  /** `spans` are the target and, for a copy, the source. Each is bound from the aligned offset before it. */
  #run(entryPoint: EntryPoint, spans: readonly Span[], patternWords = 0): void {
    const alignment = Math.max(PATTERN_BYTES, this.#recorder.device.limits.minStorageBufferOffsetAlignment);
    const [start, sourceStart = 0] = spans.map(({ offset }) => offset % alignment);
    const windows = spans.map(({ allocation, offset, byteLength }) => {
      const lead = offset % alignment;
      return { allocation, offset: offset - lead, byteLength: lead + byteLength };
    });
    const end = windows[0].byteLength;
    this.#range.set([start, end, sourceStart, patternWords]);
    const words = Math.ceil(end / WORD) - Math.floor(start / WORD);
    const groups = Math.ceil(words / (GROUP_SIZE * WORDS_PER_ITEM));
    const pipeline = this.#pipelines.get(entryPoint) ?? this.#compile(entryPoint);
    this.#recorder.dispatch(pipeline, pipeline.bindGroupsFor(windows), this.#job, groups, 1, 1);
  }

  #compile(entryPoint: EntryPoint): Pipeline {
    const minBytes = entryPoint === 'copy_vectors' ? VECTOR_BYTES : WORD;
    const storage = (entryPoint === 'fill' ? [TARGET] : [TARGET, SOURCE]).map((binding) => ({ ...binding, minBytes }));
    const bindings = { uniforms: [JOB], storage };
    const module = this.#recorder.device.createShaderModule({ code: SHADER });
    const pipeline = createPipelineNow(this.#recorder, module, entryPoint, bindings);
    this.#pipelines.set(entryPoint, pipeline);
    return pipeline;
  }
}

/** Whether WebGPU's own commands can take a span. An imported buffer may lack the usage that they need. */
function suitsCommands({ allocation, offset, byteLength }: Span, usage: number): boolean {
  return offset % WORD === 0 && byteLength % WORD === 0 && (allocation.usage & usage) !== 0;
}
