/** Reads, writes, copies and fills as commands. */
import { ignore } from '../checks.js';
import type { Completion, ImageRegion, Region } from '../contract/driver.js';
import { ArgumentError } from '../errors.js';
import type { Cancellation } from './abortable.js';
import { Box } from './box.js';
import { copyBox, fillImage } from './box-transfers.js';
import type { Command } from './scheduler.js';
import { allOf, timeLastCall, withScratch } from './steps.js';
import type { Mode, Span } from './storage.js';
import type { Stream } from './stream.js';

const MAX_PATTERN_BYTES = 128;
/** A write up to this size takes its data at the call. */
const MAX_COPIED_BYTES = 2 ** 20;
/** From this size, a copy into used memory is several times quicker than one into new pages. */
const MIN_REUSED_BYTES = 2 ** 16;
const MAX_SPARE_COPIES = 8;

/** The copies of the latest writes that have ended. */
const spareCopies: Uint8Array[] = [];

function copyOf(bytes: Uint8Array): Uint8Array {
  const index = spareCopies.findLastIndex(({ length }) => length === bytes.length);
  if (index < 0) return new Uint8Array(bytes);
  const [copy] = spareCopies.splice(index, 1);
  copy.set(bytes);
  return copy;
}

function keepSpare(copy: Uint8Array): void {
  if (spareCopies.push(copy) > MAX_SPARE_COPIES) spareCopies.shift();
}

export class Transfer implements Command {
  readonly regions: Region[] = [];
  cancellation: Cancellation = 'backlog';

  constructor(
    readonly name: string,
    readonly spans: readonly Span[],
    readonly modes: readonly Mode[],
    private readonly action: (stream: Stream, regions: readonly Region[]) => Completion,
  ) {}

  run(stream: Stream): Completion {
    const completion = this.action(stream, this.regions);
    timeLastCall(stream);
    return completion;
  }
}

/** What lies in the gaps of a box stays, so it still matters. */
export function writeModeOf(target: Span): Mode {
  return target.dataBytes === target.byteLength ? 'replace' : 'update';
}

/** A driver that has the read may fill the array even after an abort, which matters if the array is the caller's. */
export function readCommand(source: Span, bytes: Uint8Array, isCallersArray: boolean): Command {
  const command = new Transfer('read', [source], ['read'], (stream, regions) =>
    stream.read(regions[0], stillWhole(bytes, source)),
  );
  if (isCallersArray) command.cancellation = 'throttled';
  return command;
}

/** A small write copies the caller's array, unless it goes straight to a driver that does so itself. */
export function writeCommand(target: Span, given: Uint8Array, isCallersArray: boolean): Command {
  let bytes = given;
  let needsCopy = isCallersArray && given.length <= MAX_COPIED_BYTES;
  const capture = (): Command => {
    if (needsCopy) bytes = copyOf(given);
    needsCopy = false;
    return command;
  };
  const command: Command = new Transfer('write', [target], [writeModeOf(target)], (stream, regions) => {
    if (needsCopy && (target instanceof Box || !stream.queue.copiesWrite?.(bytes.length))) capture();
    const written = stream.write(regions[0], stillWhole(bytes, target));
    if (bytes !== given && bytes.length >= MIN_REUSED_BYTES) written.then(() => keepSpare(bytes), ignore);
    return written;
  });
  command.capture = capture;
  return command;
}

/** An array can be detached or shrunk while its command waits in a backlog. */
export function stillWhole(bytes: Uint8Array, span: Span): Uint8Array {
  if (bytes.length === span.dataBytes) return bytes;
  throw new ArgumentError('The array was detached or resized while a transfer was using it');
}

export function copyCommand(source: Span, target: Span): Command {
  return new Transfer('copy', [source, target], ['read', writeModeOf(target)], (stream, [from, to]) => {
    if (source instanceof Box) return copyBox(stream, from, to, source, target);
    if (target instanceof Box) return copyBox(stream, from, to, target, source);
    if (!source.overlaps(target)) return stream.queue.copy(from, to);
    return withScratch(stream, [from.byteLength], ([scratch]) =>
      allOf([stream.queue.copy(from, scratch), stream.queue.copy(scratch, to)]),
    );
  });
}

/** The shortest piece whose repetition gives `element`, among those that a driver can fill with. */
function patternOf(element: Uint8Array, offset: number): Uint8Array | undefined {
  for (let width = 1; width <= MAX_PATTERN_BYTES; width *= 2) {
    if (element.length % width !== 0 || offset % width !== 0) break;
    if (element.every((byte, i) => byte === element[i % width])) return element.slice(0, width);
  }
  return undefined;
}

/** Writes one element, then doubles the filled part by copying. */
function fillByCopies(stream: Stream, { allocation, offset, byteLength }: Region, element: Uint8Array): Completion {
  const part = (begin: number, length: number): Region => ({ allocation, offset: offset + begin, byteLength: length });
  const completions: Completion[] = [stream.write(part(0, element.length), element)];
  for (let filled = element.length; filled < byteLength; filled *= 2) {
    const length = Math.min(filled, byteLength - filled);
    completions.push(stream.queue.copy(part(0, length), part(filled, length)));
  }
  return allOf(completions);
}

export function fillCommand(target: Span, element: Uint8Array): Command {
  const pattern = patternOf(element, target.offset);
  return new Transfer('fill', [target], ['replace'], (stream, [region]) =>
    pattern ? stream.queue.fill(region, widen(pattern, region)) : fillByCopies(stream, region, element),
  );
}

export function fillImageCommand(target: Box, pixel: Uint8Array): Command {
  return new Transfer('fill', [target], [writeModeOf(target)], (stream, [region]) =>
    fillImage(stream, region as Region & ImageRegion, pixel),
  );
}

/** Drivers fill faster by words than by bytes. */
function widen(pattern: Uint8Array, { offset, byteLength }: Region): Uint8Array {
  if (pattern.length >= 4 || offset % 4 !== 0 || byteLength % 4 !== 0) return pattern;
  return Uint8Array.from({ length: 4 }, (_, i) => pattern[i % pattern.length]);
}
