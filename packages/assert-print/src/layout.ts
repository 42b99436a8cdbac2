/**
 * The buffer through which records leave a kernel. It is made of 32-bit words, in the device's byte order.
 *
 * It starts with a counter, low word first, for each area of records. All prints share one area, so that their order
 * is kept. Each assertion has its own, so that nothing can crowd out its failures. A work-item takes the next place in an
 * area by adding 1 to its counter, and writes nothing if the area is full.
 */
import { elementOf, lanesOf, type NumericType } from '@kernelport/clc/internal';
import type { Box, Settings } from './options.js';
import type { Site } from './sites.js';

/** The name of the hidden argument. Every other name that is added to a program starts with it. */
export const BUFFER = 'kernelport_debug';

/** A record starts with its site's number, and the work-item's global, local and group ids. Its values follow. */
export const RECORD_HEADER_WORDS = 10;

/** An operand of a comparison takes three words: a tag for its type, and the low and high words of its bits. */
export const OPERAND_WORDS = 3;
export const operandTags = ['int', 'uint', 'long', 'ulong', 'float', 'double'] as const;

/** All in words. */
export interface Area {
  readonly counter: number;
  readonly start: number;
  readonly stride: number;
  readonly capacity: number;
}

export interface Layout {
  readonly sites: readonly Site[];
  /** The area of each site. */
  readonly areas: readonly Area[];
  readonly prints: Area;
  readonly counterWords: number;
  readonly words: number;
}

/** A lane takes one word, or two with the low one first. */
export function wordsPerLane(type: NumericType): number {
  return elementOf(type).size === 8 ? 2 : 1;
}

function recordWords({ operands, conversions }: Site): number {
  const formatted = conversions.reduce((sum, { type }) => sum + lanesOf(type) * wordsPerLane(type), 0);
  return RECORD_HEADER_WORDS + operands * OPERAND_WORDS + formatted;
}

export function layOut(sites: readonly Site[], { capacity, failureCapacity }: Settings): Layout {
  const printSites = sites.filter((site) => site.isPrint);
  const counterWords = 2 * (1 + sites.length - printSites.length);
  let words = counterWords;
  let counter = 0;

  function addArea(stride: number, records: number): Area {
    const area = { counter, start: words, stride, capacity: records };
    counter += 2;
    words += stride * records;
    return area;
  }

  const longestPrint = printSites.reduce((longest, site) => Math.max(longest, recordWords(site)), 0);
  const prints = addArea(longestPrint, capacity);
  const areas = sites.map((site) => (site.isPrint ? prints : addArea(recordWords(site), failureCapacity)));
  return { sites, areas, prints, counterWords, words };
}

/** The arguments, after any buffer, with which either language's code claims a record for a site. */
export function claimArguments({ areas }: Layout, index: number): string {
  const { counter, start, stride, capacity } = areas[index];
  return [index, counter, start, stride, capacity].map((value) => `${value}u`).join(', ');
}

/** Whether the work-item is watched, as an expression of either language. */
export function watchTest(boxes: readonly Box[], globalId: (axis: number) => string): string {
  const tests = boxes.map((box) =>
    box.map(([first, last], axis) => `${globalId(axis)} - ${first}u <= ${last - first}u`),
  );
  return tests.map((parts) => `(${parts.join(' && ')})`).join(' || ') || 'false';
}
