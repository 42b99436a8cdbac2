/** Moving elements of any type. A kernel sees each as a few unsigned integers or vectors, its parts, and never reads them as numbers. */
import { ArgumentError, type ComputeBuffer, type DataType } from '@kernelport/core';
import { checkBuffer, checkLength, describe } from '../checks.js';
import type { Job } from '../runtime/job.js';

/** Positions are `uint`s. */
export const MAX_LENGTH = 2 ** 32 - 1;

const PART_TYPES = ['uchar', 'ushort', 'uint', 'uint2', 'uint4'] as const;

export interface Parts {
  readonly type: (typeof PART_TYPES)[number];
  readonly bytes: number;
  /** How many an element has. */
  readonly count: number;
}

/** The widest parts that the elements of both buffers, of which `out` has some, are made of and aligned to. */
export function partsOf(input: ComputeBuffer, out: ComputeBuffer): Parts {
  const stride = out.byteLength / out.length;
  const lowBits = stride | input.byteOffset | out.byteOffset | 16;
  const bytes = lowBits & -lowBits;
  return { type: PART_TYPES[Math.log2(bytes)], bytes, count: stride / bytes };
}

/** A struct's own name does not count, since one from a kernel's signature has another than one from `structOf`. */
function isSameType(a: DataType, b: DataType): boolean {
  if (a === b) return true;
  if (a.size !== b.size || a.alignment !== b.alignment) return false;
  if (a.kind === 'array' && b.kind === 'array') return a.length === b.length && isSameType(a.element, b.element);
  if (!('fields' in a && 'fields' in b)) return a.kind === b.kind && a.name === b.name;
  return (
    a.fields.length === b.fields.length &&
    a.fields.every(({ offset, type }, i) => offset === b.fields[i].offset && isSameType(type, b.fields[i].type))
  );
}

export function checkOutLike(out: unknown, input: ComputeBuffer, type: DataType, length: number): void {
  const buffer = checkBuffer(out, 'out', input);
  if (!buffer.type || !isSameType(buffer.type, type)) {
    throw new ArgumentError(`out must be ${describe(input)}, laid out as the input is; got ${describe(out)}`);
  }
  checkLength(buffer, length, 'out');
}

/** The job's view of an input, or a copy of it if writing `out` would change it. */
export function viewApart(job: Job, input: ComputeBuffer, out: ComputeBuffer | undefined): ComputeBuffer {
  const view = job.view(input);
  if (!out?.overlaps(input)) return view;
  const copy = job.scratch(input.type as DataType, input.length);
  view.copyTo(copy, job.options);
  return copy;
}
