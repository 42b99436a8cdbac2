/** Hands bins to the kernels that start with `binningSource`. */
import type { Argument } from '@kernelport/core';
import { ignore } from '../checks.js';
import type { Defines } from '../runtime/device-cache.js';
import { floorToPowerOfTwo } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import type { Bins } from './bins.js';

const MIN_CAPACITY = 256;

const isWholeRange = ({ keys, lowest, highest }: Bins): boolean => lowest === keys.lowest && highest === keys.highest;
/** Rounded up, so that few programs serve all counts of bins. */
const capacityOf = ({ count }: Bins): number => Math.max(MIN_CAPACITY, 2 ** Math.ceil(Math.log2(count)));

/** Tells apart the bins that `binDefines` does. */
export const binKey = (bins: Bins): string =>
  `${bins.keys.name} ${bins.isFloat} ${!bins.edges} ${isWholeRange(bins)} ${capacityOf(bins)}`;

/** What a histogram's program depends on, besides its shape. */
export function binDefines(job: Job, bins: Bins): Defines & { CAPACITY: number } {
  const { keys, isFloat, edges } = bins;
  return {
    T: keys.name,
    BITS: keys.bits,
    IS_FLOAT: Number(isFloat),
    HAS_DOUBLE: Number(job.device.features.has('fp64')),
    UNIT_BINS: Number(!edges),
    WHOLE_RANGE: Number(isWholeRange(bins)),
    CAPACITY: capacityOf(bins),
  };
}

/** How many tallies of `capacity` bins fit in local memory: a power of two, or 0. */
export function copiesThatFit(job: Job, capacity: number, binBits: number): number {
  const room = (8 * job.device.limits.localMemoryBytes) / (capacity * binBits);
  return room < 1 ? 0 : floorToPowerOfTwo(room);
}

/** The arguments for the macro BINS. */
export function binArguments(job: Job, { keys, lowest, highest, count, firstBin, scale, edges }: Bins): Argument[] {
  if (!edges) return [lowest, highest, count, firstBin, scale, null];
  const edgeBuffer = job.scratch(keys.name, edges.length);
  // A write that fails spoils the results, which then report it.
  edgeBuffer.write(edges, job.options).catch(ignore);
  return [lowest, highest, edges.length, firstBin, scale, edgeBuffer];
}
