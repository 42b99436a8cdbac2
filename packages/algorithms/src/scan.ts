import type { ComputeBuffer } from '@kernelport/core';
import { checkBuffer, checkFlag, checkKeys, checkLength, checkType } from './checks.js';
import { checkArithmetic, ELEMENTS, type NumberArray, WORD_TYPES } from './elements.js';
import { chainedScanSource, serialScanSource, tiledScanSource } from './kernels/scan.js';
import { type Monoid, monoidOf } from './operator.js';
import { monoidDefines, type ReduceOptions, reduceSpans, type Shape } from './reduce.js';
import { canRun } from './runtime/devices.js';
import { isAligned, Job, PLACEMENT_OPTIONS } from './runtime/job.js';
import type { Tunable } from './runtime/workshop.js';

/** Options of `scan`. */
export interface ScanOptions<T extends NumberArray = NumberArray> extends ReduceOptions {
  /** Leaves each element out of its own result, so that the first is the operator's identity. */
  readonly exclusive?: boolean;
  /** Where the results go: a buffer of the input's type and length. By default, the input. */
  readonly out?: ComputeBuffer<T>;
}

interface Pass {
  readonly input: ComputeBuffer;
  /** The input itself, or apart from it. */
  readonly output: ComputeBuffer;
  readonly monoid: Monoid;
  readonly exclusive: boolean;
}

const SERIAL: readonly Shape[] = [4096, 1024, 16384].map((quads) => ({ group: 1, quads }));
const PARALLEL: readonly Shape[] = [256, 128, 512].flatMap((group) => [8, 4, 16].map((quads) => ({ group, quads })));

/** A padded total for each quad and the group scan's slots, of up to 8 bytes. */
const localBytes = ({ group, quads }: Shape): number => group * (quads + 1) * 9;

/** A software GPU goes serial too: it takes many seconds to compile a kernel with several barriers. */
export const scanTuning: Tunable<Shape> = {
  name: 'kernelport/scan',
  candidates: ({ device }) =>
    device.type === 'cpu'
      ? SERIAL
      : [...PARALLEL.filter((shape) => canRun(device, shape.group, localBytes(shape))), SERIAL[0]],
};

/** Scans aligned buffers that are not empty. */
async function queueScan(job: Job, { input, output, monoid, exclusive }: Pass): Promise<void> {
  const shape = await job.settings(scanTuning);
  const { group, quads } = shape;
  const inPlace = input === output;
  const defines = {
    ...monoidDefines(job, monoid, group),
    QUADS: quads,
    EXCLUSIVE: Number(exclusive),
    IN_PLACE: Number(inPlace),
  };
  const chained = group > 1 && job.ptx && monoid.element.bits === 32;
  const source = group === 1 ? serialScanSource : chained ? chainedScanSource : tiledScanSource;
  const kernels = await job.build({ name: 'scan', source, defines });

  const tile = group * quads * 4;
  const tiles = Math.ceil(input.length / tile);
  let links: ComputeBuffer;
  if (chained) {
    links = job.scratch('ulong', 1 + tiles);
    links.fill(0, job.place);
  } else if (tiles === 1) {
    links = job.scratch(monoid.element.name, 1);
  } else {
    links = reduceSpans(job, kernels, input, monoid, shape);
    await queueScan(job, { input: links, output: links, monoid, exclusive: false });
  }

  for (const [piece, start] of job.pieces(output)) {
    const { length } = piece;
    const data = inPlace ? [piece] : [piece, input.subarray(start, start + length)];
    const args = [...data, length, monoid.identity, links, start / tile];
    const separateTail = source === tiledScanSource && length % tile > 0;
    job.launch(kernels.scan_tiles, args, Math.ceil(length / tile) - Number(separateTail), group);
    if (separateTail) job.launch(kernels.scan_partial_tile, args, 1, group);
  }
}

/** Replaces each element by the combination of all up to it. Resolves to the buffer of results once the work is queued. */
export async function scan<T extends NumberArray>(
  buffer: ComputeBuffer<T>,
  options: ScanOptions<T> = {},
): Promise<ComputeBuffer<T>> {
  const subject = 'The input of scan';
  const element = ELEMENTS[checkType(checkBuffer(buffer, subject), WORD_TYPES, subject)];
  checkKeys(options, ['op', 'exclusive', 'out', ...PLACEMENT_OPTIONS], 'scan');
  const { op = 'sum', out = buffer } = options;
  checkType(checkBuffer(out, 'out', buffer), [element.name], 'out');
  checkLength(out, buffer.length, 'out');
  const monoid = monoidOf(op, element);
  const exclusive = checkFlag(options.exclusive, 'exclusive');
  const job = new Job(buffer, options);
  checkArithmetic(element, job.device, 'scan');
  if (buffer.length === 0) return out;

  await job.run(async () => {
    const output = isAligned(out) ? out : job.scratch(element.name, out.length);
    const isOutput = buffer.overlaps(output) && buffer.byteOffset === output.byteOffset;
    const isUsable = isAligned(buffer) && !buffer.overlaps(output);
    if (!isOutput && !isUsable) buffer.copyTo(output, job.place);
    await queueScan(job, { input: isUsable ? buffer : output, output, monoid, exclusive });
    if (output !== out) output.copyTo(out, job.place);
  });
  return out;
}
