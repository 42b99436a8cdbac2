/**
 * The suite's kernels in one language. Each source holds one kernel, of any name, whose parameters have the names,
 * types and order shown here in OpenCL C. Where values travel in a uniform block, its name is `params`. A language that
 * fixes group sizes in the source uses 64 items, unless another size is given.
 */
export interface KernelSet {
  /** `(float* y, const float* x, float a, uint n)`: each item `i < n` does `y[i] += a * x[i]`. */
  readonly saxpy: string;
  /**
   * `(uint* result, int i, uint u, float f, float3 v, uint2 w, Item item)`, where `Item` is `{ float3 position; uint id; }`.
   * It stores the bits of the values' twelve scalars, in order. Groups have one item.
   */
  readonly values: string;
  /** `(float* result, const float3* points)`: item `i` stores the sum of point `i`'s components. Groups have one item. */
  readonly points: string;
  /**
   * `(uint* result, uint width, uint height, uint axis)`, in groups of 2 × 1 × 1. The item at `(x, y, z)` owns four
   * numbers from `4 * (x + width * (y + height * z))`. It adds 1 to the first, and stores its group's id along `axis`,
   * the number of groups along `axis`, and its local id along x.
   */
  readonly locate: string;
  /**
   * `(uint* data, uint* total)`. The source requires groups of 64. Each reverses its part of `data` through an array in
   * local memory, and every item adds its number to `total[0]` atomically. If the driver allows this kernel fewer than 64
   * items, the suite builds it again, with the define `GROUP_ITEMS` as the size to require.
   */
  readonly reverse: string;
  /** `(uint* result, const float* spare, float ignored, uint key)`: if `key` is 1234, stores it. It uses nothing else. */
  readonly unused: string;
  /** `(uint* result, uint* report, uint code)`: stores 1 in `result[0]` and `code` in `report[0]`. Groups have one item. */
  readonly report: string;
  /** `(uint* result)`: stores `VALUE`. The source has `line` as a line of its own, at the top level, before the kernel. */
  constant(line: string): string;
  /** A line that makes `VALUE` this number. */
  declare(value: number): string;
  /** A line with a mistake that the compiler reports on that line. */
  readonly mistake: string;
  /** A line that is a comment with this text. */
  comment(text: string): string;
}

export type KernelName = 'saxpy' | 'values' | 'points' | 'locate' | 'reverse' | 'unused' | 'report';
