import { alignUp } from '@kernelport/core/plugin';

/** Hands out offsets in a stretch of memory that grows. */
export class OffsetAllocator {
  size: number;
  /** The most that any part has asked for. */
  alignment = 1;

  constructor(start = 0) {
    this.size = start;
  }

  reserve(size: number, align: number): number {
    const offset = alignUp(this.size, align);
    this.size = offset + size;
    this.alignment = Math.max(this.alignment, align);
    return offset;
  }
}
