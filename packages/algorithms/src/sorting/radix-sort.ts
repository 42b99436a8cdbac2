/** The radix sort as a step of a job. */
import type { ComputeBuffer } from '@kernelport/core';
import type { Job } from '../runtime/job.js';
import { type Column, queueSort } from './sort.js';

/** Gives sorted copies, in aligned scratch memory, of a job's keys and of the values that move with them, if any. */
export async function sortedCopies(job: Job, columns: readonly Column[]): Promise<ComputeBuffer[]> {
  const copies = columns.map(({ buffer, element }) => {
    const copy = job.scratch(element.name, buffer.length);
    buffer.copyTo(copy, job.options);
    return { buffer: copy, element };
  });
  if (columns[0].buffer.length > 1) await queueSort(job, copies);
  return copies.map(({ buffer }) => buffer);
}
