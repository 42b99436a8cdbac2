/** Reads a launch's records back from the device. */
import { elementOf, lanesOf, type NumericType, type ScalarType, scalars } from '@kernelport/clc/internal';
import { formatPrintf } from '@kernelport/clc/internal/printf';
import type { Probe, ProbedLaunch, Size3, Source } from '@kernelport/core/plugin';
import {
  type Area,
  BUFFER,
  type Layout,
  OPERAND_WORDS,
  operandTags,
  RECORD_HEADER_WORDS,
  wordsPerLane,
} from './layout.js';
import type { Settings } from './options.js';
import { KernelAssertionError, type KernelRecord, type PrintRecord } from './records.js';
import { describeFailures, describeOperands } from './report.js';
import type { Site } from './sites.js';

const bits = new DataView(new ArrayBuffer(8));

function scalarFrom(low: number, high: number, { family, size }: ScalarType): number | bigint {
  bits.setUint32(0, low, true);
  bits.setUint32(4, high, true);
  if (family === 'float') return size === 8 ? bits.getFloat64(0, true) : bits.getFloat32(0, true);
  const whole = BigInt[family === 'signed' ? 'asIntN' : 'asUintN'](8 * size, bits.getBigUint64(0, true));
  return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
}

async function readWords(launch: ProbedLaunch, start: number, count: number): Promise<Uint32Array> {
  const bytes = await launch.read(4 * start, 4 * count);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const littleEndian = launch.device.byteOrder === 'little';
  return new Uint32Array(count).map((_, index) => view.getUint32(4 * index, littleEndian));
}

/** A record's values, and their text. */
function contentOf(site: Site, words: Uint32Array): Pick<PrintRecord, 'values' | 'text'> {
  if (site.operands > 0) {
    const operands = Array.from({ length: site.operands }, (_, index) => {
      const [tag, low, high] = words.subarray(index * OPERAND_WORDS);
      const type = scalars[operandTags[tag] ?? 'uint'];
      return { type, value: scalarFrom(low, high, type) };
    });
    return { values: operands.map(({ value }) => value), text: describeOperands(operands) };
  }
  let next = 0;
  const readLane = (type: NumericType) =>
    scalarFrom(words[next++], wordsPerLane(type) === 2 ? words[next++] : 0, elementOf(type));
  const args = site.conversions.map(({ type }) => Array.from({ length: lanesOf(type) }, () => readLane(type)));
  return {
    values: args.map((lanes) => (lanes.length > 1 ? lanes : lanes[0])),
    text: formatPrintf(site.format ?? '', args),
  };
}

async function readRecords(launch: ProbedLaunch, layout: Layout, area: Area, count: number): Promise<PrintRecord[]> {
  const length = Math.min(count, area.capacity);
  const all = await readWords(launch, area.start, length * area.stride);
  const records: PrintRecord[] = [];
  for (let index = 0; index < length; index++) {
    const words = all.subarray(index * area.stride);
    // A kernel that stores out of bounds may have overwritten the record.
    if (layout.areas[words[0]] !== area) continue;
    const site = layout.sites[words[0]];
    const idAt = (at: number): Size3 => [words[at], words[at + 1], words[at + 2]];
    records.push({
      ...contentOf(site, words.subarray(RECORD_HEADER_WORDS)),
      file: site.location.file,
      line: site.location.line,
      kernel: launch.kernel,
      device: launch.device,
      globalId: idAt(1),
      localId: idAt(4),
      groupId: idAt(7),
    });
  }
  // One item takes its places in program order, and the sort is stable.
  return records.sort(byWorkItem);
}

function byWorkItem({ globalId: a }: KernelRecord, { globalId: b }: KernelRecord): number {
  return a[2] - b[2] || a[1] - b[1] || a[0] - b[0];
}

export function createProbe(layout: Layout, files: Source['files'], settings: Settings): Probe {
  async function deliverPrints(launch: ProbedLaunch, count: number): Promise<void> {
    for (const record of await readRecords(launch, layout, layout.prints, count)) settings.onPrint(record);
    const dropped = count - layout.prints.capacity;
    if (dropped > 0) settings.onDropped({ kernel: launch.kernel, device: launch.device, count: dropped });
  }

  async function readFailures(launch: ProbedLaunch, site: Site, area: Area, count: number) {
    const { expression, location } = site;
    const records = await readRecords(launch, layout, area, count);
    return {
      assertion: { file: location.file, line: location.line, expression, count },
      failures: records.map((record) => ({ expression, ...record })),
    };
  }

  async function inspect(launch: ProbedLaunch): Promise<void> {
    const counters = await readWords(launch, 0, layout.counterWords);
    const countOf = ({ counter }: Area) => counters[counter] + counters[counter + 1] * 2 ** 32;
    if (countOf(layout.prints) > 0) await deliverPrints(launch, countOf(layout.prints));
    const failed = await Promise.all(
      layout.areas.flatMap((area, index) =>
        area !== layout.prints && countOf(area) > 0
          ? readFailures(launch, layout.sites[index], area, countOf(area))
          : [],
      ),
    );
    if (failed.length === 0) return;
    throw new KernelAssertionError(
      describeFailures(launch, failed, files),
      failed.flatMap(({ failures }) => failures).sort(byWorkItem),
      failed.map(({ assertion }) => assertion),
    );
  }

  return { parameter: BUFFER, byteLength: 4 * layout.words, header: new Uint8Array(4 * layout.counterWords), inspect };
}
