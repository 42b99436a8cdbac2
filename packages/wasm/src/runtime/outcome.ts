import type { PrintSite } from '@kernelport/clc/internal/wasm';
import { formatPrintf } from '@kernelport/clc/internal/wasm';
import type { DeviceTimes, Source } from '@kernelport/core/plugin';
import { type Finding, type FindingSite, KernelCheckError, KernelTrapError } from '../errors.js';
import { MAX_PRINTS, type Printed, type Report } from '../protocol.js';
import { earlierItemFirst, keyOf } from '../worker/findings.js';
import type { DeviceOptions } from './options.js';

/** What is needed to make sense of a launch's reports. */
export interface Subject {
  readonly name: string;
  readonly source: Source;
  readonly prints: readonly PrintSite[];
}

const GETTERS = {
  char: 'getInt8',
  uchar: 'getUint8',
  bool: 'getUint8',
  short: 'getInt16',
  ushort: 'getUint16',
  half: 'getUint16',
  int: 'getInt32',
  uint: 'getUint32',
  long: 'getBigInt64',
  ulong: 'getBigUint64',
  float: 'getFloat32',
  double: 'getFloat64',
} as const;

function format({ site, bytes }: Printed, { prints }: Subject, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer);
  const args = prints[site].args.map(({ type, offset }) => {
    const [element, length] = type.kind === 'vector' ? [type.element, type.lanes] : [type, 1];
    return Array.from({ length }, (_, lane) => view[GETTERS[element.name]](offset + lane * element.size, littleEndian));
  });
  return formatPrintf(prints[site].format, args);
}

/** Hands on what a launch printed, in the order of its groups. */
function deliverPrinted(reports: readonly Report[], subject: Subject, { byteOrder, onPrintf }: DeviceOptions): void {
  const printed = reports.flatMap((report) => report.printed ?? []).sort((a, b) => a.group - b.group);
  if (printed.length === 0) return;
  const text = printed.slice(0, MAX_PRINTS).map((entry) => format(entry, subject, byteOrder === 'little'));
  if (printed.length > MAX_PRINTS)
    text.push(`\n[${subject.name}: only the first ${MAX_PRINTS} calls of printf are shown]\n`);
  onPrintf(text.join(''));
}

/** A position with no file counts its line in the text that was compiled. */
function located<T extends FindingSite>(site: T, source: Source): T {
  return site.file === '' ? { ...site, ...source.locate(site.line) } : site;
}

/** Joins the findings of one place in the source, of which inlining may have made several. */
function mergeFindings(reports: readonly Report[], source: Source): Finding[] {
  const merged = new Map<string, Finding>();
  for (const finding of reports.flatMap((report) => report.findings ?? []).sort(earlierItemFirst)) {
    const first = merged.get(keyOf(finding));
    merged.set(keyOf(finding), first ? { ...first, count: first.count + finding.count } : finding);
  }
  return [...merged.values()]
    .map((finding) => located(finding.other ? { ...finding, other: located(finding.other, source) } : finding, source))
    .sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column);
}

/** Delivers a launch's output, and throws if it failed. */
export function concludeLaunch(reports: readonly Report[], subject: Subject, options: DeviceOptions): void {
  deliverPrinted(reports, subject, options);
  const findings = mergeFindings(reports, subject.source);
  if (findings.length > 0) throw new KernelCheckError(subject.name, findings);
  const trap = reports.find((report) => report.trap)?.trap;
  const advice = options.checked ? '' : ' wasm({ checked: true }) finds the line that is at fault.';
  if (trap) throw new KernelTrapError(trap + advice);
}

export function timesOf(reports: readonly Report[]): DeviceTimes | undefined {
  return reports.find((report) => report.times)?.times;
}
