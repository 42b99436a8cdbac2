/** The keys of a `reduceByKey` call: their range, and their offsets in it. key-kernels.ts defines the terms. */
import type { ComputeBuffer } from '@kernelport/core';
import { type Element, wordType } from '../elements.js';
import type { Defines, Kernels, Tunable } from '../runtime/device-cache.js';
import { roundUp } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { type GroupSize, groupSizes } from './group-sizes.js';
import { conversionSource, keysSource } from './key-kernels.js';

/** Keys that are not empty, in an aligned buffer of unsigned words. */
export interface Keys {
  readonly buffer: ComputeBuffer;
  readonly element: Element;
  /** The lowest ordinal. */
  readonly lowest: number | bigint;
  readonly highestOffset: bigint;
}

/** Keys, as unsigned words, and their values, in scratch memory. */
export interface Entries {
  readonly keys: ComputeBuffer;
  readonly values: ComputeBuffer;
}

const SERIAL_SPAN = 32768;
const MIN_KEYS_PER_ITEM = 16;
/** The host reads a range for each group. */
const MAX_GROUPS = 1024;

export const byKeyTuning: Tunable<GroupSize> = {
  name: 'kernelport/reduce-by-key',
  groupOf: ({ group }) => group,
  candidates: ({ device }) => groupSizes(device, [256, 64], 32),
};

export function keyDefines(element: Element): Defines {
  const { kind } = element;
  return { KEY: wordType(element.bits), IS_SIGNED: Number(kind === 'signed'), IS_FLOAT: Number(kind === 'float') };
}

const spanOf = (group: number, length: number): number =>
  group === 1 ? SERIAL_SPAN : roundUp(length / MAX_GROUPS, group * MIN_KEYS_PER_ITEM);

async function planKeys(
  job: Job,
  element: Element,
  length: number,
): Promise<{ kernels: Kernels; group: number; span: number; groups: number }> {
  const { kernels, group } = await job.plan(byKeyTuning, element.name, async ({ group }) => ({
    group,
    kernels: await job.build({ name: 'keys', source: keysSource, defines: { ...keyDefines(element), GROUP: group } }),
  }));
  const span = spanOf(group, length);
  return { kernels, group, span, groups: Math.ceil(length / span) };
}

/** Finds the range of the keys, which takes a read. */
export async function measureKeys(job: Job, given: ComputeBuffer, element: Element): Promise<Keys> {
  const { kernels, group, span, groups } = await planKeys(job, element, given.length);
  const buffer = job.aligned(given.as(wordType(element.bits)));
  const ranges = job.scratch(wordType(element.bits), 2 * groups);
  job.launch(
    kernels.find_ranges,
    [buffer, buffer.length, span, ranges.as(`${wordType(element.bits)}2`)],
    groups,
    group,
  );
  const bounds = (await ranges.read(job.options)) as Uint32Array | BigUint64Array;
  let [lowest, highest] = bounds;
  for (let i = 2; i < bounds.length; i += 2) {
    if (bounds[i] < lowest) lowest = bounds[i];
    if (bounds[i + 1] > highest) highest = bounds[i + 1];
  }
  return { buffer, element, lowest, highestOffset: BigInt(highest) - BigInt(lowest) };
}

export async function offsetsOf(job: Job, keys: Keys, type: 'uint' | 'ulong'): Promise<ComputeBuffer> {
  const { buffer, element, lowest } = keys;
  const { kernels, group, span, groups } = await planKeys(job, element, buffer.length);
  const offsets = job.scratch(type, buffer.length);
  job.launch(kernels[`offsets_as_${type}`], [buffer, buffer.length, span, lowest, offsets], groups, group);
  return offsets;
}

/** Copies integers into scratch memory of another width. */
export async function convertKeys(job: Job, keys: ComputeBuffer, from: Element, to: Element): Promise<ComputeBuffer> {
  const { length } = keys;
  const { kernels, group } = await job.plan(byKeyTuning, `${from.name} to ${to.name}`, async ({ group }) => {
    const defines = { From: from.name, To: to.name, GROUP: group };
    return { group, kernels: await job.build({ name: 'convert-keys', source: conversionSource, defines }) };
  });
  const converted = job.scratch(to.name, length);
  const span = spanOf(group, length);
  job.launch(kernels.convert_keys, [keys, length, span, converted], Math.ceil(length / span), group);
  return converted;
}
