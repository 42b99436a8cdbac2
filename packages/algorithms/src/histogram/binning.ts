/** Hands bins to the kernels that start with `binningSource`. */
import type { Argument } from '@kernelport/core';
import { ignore } from '../checks.js';
import type { Defines } from '../runtime/device-cache.js';
import { floorToPowerOfTwo } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import type { Bins } from './bins.js';

const MIN_CAPACITY = 256;

/** What a histogram's program depends on, besides its shape. */
export function binDefines(
  job: Job,
  { keys, isFloat, lowest, highest, edges, count }: Bins,
): Defines & { CAPACITY: number } {
  return {
    T: keys.name,
    BITS: keys.bits,
    IS_FLOAT: Number(isFloat),
    HAS_DOUBLE: Number(job.device.features.has('fp64')),
    UNIT_BINS: Number(!edges),
    WHOLE_RANGE: Number(lowest === keys.lowest && highest === keys.highest),
    // Rounded up, so that few programs serve all counts of bins.
    CAPACITY: Math.max(MIN_CAPACITY, 2 ** Math.ceil(Math.log2(count))),
  };
}

/** How many tallies of `capacity` bins fit in local memory: a power of two, or 0. */
export function copiesThatFit(job: Job, capacity: number, binBits: number): number {
  const room = (8 * job.device.limits.localMemoryBytes) / (capacity * binBits);
  return room < 1 ? 0 : floorToPowerOfTwo(room);
}

/** The arguments for the macro BINS. */
export function binArguments(job: Job, { keys, lowest, highest, count, firstBin, scale, edges }: Bins): Argument[] {
  const edgeBuffer = job.scratch(keys.name, edges?.length ?? 1);
  // A write that fails spoils the results, which then report it.
  if (edges) edgeBuffer.write(edges, job.options).catch(ignore);
  return [lowest, highest, edges?.length ?? count, firstBin, scale, edgeBuffer];
}
