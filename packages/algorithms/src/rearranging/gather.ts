import { ArgumentError, type BufferOf, type ComputeBuffer, type DataType, type TypedArray } from '@kernelport/core';
import { checkBuffer, checkFits, checkKeys, checkType, checkTyped } from '../checks.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Tunable } from '../runtime/device-cache.js';
import { canRun, isSerial, pieceBytes, roundUp } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { gatherSource } from './gather-kernels.js';
import { checkOutLike, MAX_LENGTH, partsOf, viewApart } from './parts.js';

/** Options of `gather`. */
export interface GatherOptions<T extends TypedArray = TypedArray> extends AlgorithmOptions {
  /** Where the elements go: a buffer of the input's type, as long as the indices. By default, a new one. */
  readonly out?: ComputeBuffer<T>;
}

/** A group's items, the loads that each has in flight, and the most groups in a launch. */
type Shape = { readonly group: number; readonly loads: number; readonly groups: number };

const INDEX_TYPES = ['uint', 'int', 'ulong', 'long', 'ushort', 'short', 'uchar', 'char'] as const;
type IndexName = (typeof INDEX_TYPES)[number];

const OPTIONS = ['out', ...ALGORITHM_OPTIONS];
const REPORT_WORDS = 3;
const NONE = 2 ** 32 - 1;
/** The fewest parts that are worth a group. */
const MIN_SPAN = 1024;
const SERIAL: Shape = { group: 1, loads: 1, groups: 256 };

const gatherTuning: Tunable<Shape> = {
  name: 'kernelport/gather',
  groupOf: ({ group }) => group,
  candidates({ device }) {
    if (isSerial(device)) return [SERIAL];
    const groups = [256, 64].filter((group) => canRun(device, group, 0));
    return [...groups.map((group) => ({ group, loads: 4, groups: 4096 })), SERIAL];
  },
};

function outOfRange(position: number, index: number | bigint, length: number): ArgumentError {
  return new ArgumentError(`gather: indices[${position}] is ${index}, out of range for an input of ${length} elements`);
}

/** Throws for the first bad index in one launch's reports. `start` is the position of that launch's first index. */
function checkReports(reports: TypedArray, start: number, indexType: IndexName, length: number): void {
  for (let at = 0; at < reports.length; at += REPORT_WORDS) {
    if (reports[at] === NONE) continue;
    const bits = (BigInt(reports[at + 2]) << 32n) | BigInt(reports[at + 1]);
    throw outOfRange(start + Number(reports[at]), indexType === 'ulong' ? bits : BigInt.asIntN(64, bits), length);
  }
}

async function queueGather(job: Job, input: ComputeBuffer, indices: ComputeBuffer, out: ComputeBuffer): Promise<void> {
  const { length } = input;
  const indexType = indices.type?.name as IndexName;
  const parts = partsOf(input, out);
  const key = `${parts.type} ${parts.count} ${indexType}`;
  const { kernels, shape } = await job.plan(gatherTuning, key, async (shape) => {
    const defines = { Part: parts.type, PARTS: parts.count, Index: indexType, GROUP: shape.group, LOADS: shape.loads };
    return { kernels: await job.build({ name: 'gather', source: gatherSource, defines }), shape };
  });
  // In place of a bad index the kernel loads element 0, so there must be one.
  const source = length > 0 ? input.as(parts.type) : job.scratch(parts.type, parts.count);
  const widest = Math.max(out.byteLength, indices.byteLength) / out.length;
  const step = Math.max(1, Math.floor(pieceBytes(job.device) / widest));
  const readings: Promise<TypedArray>[] = [];
  for (let start = 0; start < out.length; start += step) {
    const end = Math.min(start + step, out.length);
    const piece = out.subarray(start, end).as(parts.type);
    const span = roundUp(Math.max(MIN_SPAN, piece.length / shape.groups), shape.group * shape.loads);
    const groups = Math.ceil(piece.length / span);
    const reports = job.scratch('uint', groups * REPORT_WORDS);
    const args = [source, length, indices.subarray(start, end), piece, piece.length, span, reports];
    job.launch(kernels.gather_spans, args, groups, shape.group);
    readings.push(reports.read(job.options));
  }
  job.waitUntil(
    Promise.all(readings).then((all) => {
      for (const [i, reports] of all.entries()) checkReports(reports, i * step, indexType, length);
    }),
  );
}

/**
 * Picks elements by position: element `i` of the result is `buffer[indices[i]]`. Resolves to the result once the work is
 * queued. An index out of range spoils it, so that reading it rejects.
 */
export function gather<T extends TypedArray, Element = never>(
  buffer: ComputeBuffer<T, Element>,
  indices: BufferOf<IndexName>,
  options?: GatherOptions<T>,
): Promise<ComputeBuffer<T, Element>>;
export function gather(
  buffer: ComputeBuffer,
  indices: ComputeBuffer,
  options: GatherOptions = {},
): Promise<ComputeBuffer> {
  return rejectingMistakes(options, () => {
    const subject = 'The input of gather';
    const type: DataType = checkTyped(buffer, subject);
    checkType(checkBuffer(indices, 'indices', buffer), INDEX_TYPES, 'indices');
    checkKeys(options, OPTIONS, 'gather');
    const { out } = options;
    if (out !== undefined) checkOutLike(out, buffer, type, indices.length);
    const call = new Call('gather', buffer, options);
    checkFits(buffer, call.device, MAX_LENGTH, subject);
    return call.enqueue({ reads: [buffer, indices], overwrites: out && [out] }, async (job) => {
      const result = out ? job.view(out) : job.scratch(type, indices.length);
      if (result.length > 0) await queueGather(job, viewApart(job, buffer, out), viewApart(job, indices, out), result);
      return out ?? job.keep(result);
    });
  });
}
