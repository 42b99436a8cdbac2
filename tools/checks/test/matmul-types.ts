/** Type-checked by types.test.ts, and never run. */
import { type MatmulOptions, matmul } from '@kernelport/algorithms';
import type { BufferOf, ComputeBuffer, ComputeContext } from '@kernelport/core';

declare const context: ComputeContext;
const sizes = { m: 2, n: 2, k: 2 };
const halves = context.createBuffer('half', 4);
const floats = context.createBuffer('float', 4);
const doubles = context.createBuffer('double', 4);

export async function supported(options: MatmulOptions): Promise<void> {
  (await matmul(floats, floats, options)) satisfies ComputeBuffer<Float32Array>;
  (await matmul(halves, halves, { ...sizes, batch: 1, out: halves })) satisfies BufferOf<'half'>;
  (await matmul(doubles, await matmul(doubles, doubles, sizes), sizes)) satisfies ComputeBuffer<Float64Array>;
}

export function unsupported(): void {
  // @ts-expect-error: the factors have one type.
  matmul(floats, doubles, sizes);
  // @ts-expect-error: the result has the factors' type.
  matmul(halves, halves, { ...sizes, out: floats });
  // @ts-expect-error: it takes no integers, though they read as halves do.
  matmul(context.createBuffer('ushort', 4), context.createBuffer('ushort', 4), sizes);
  // @ts-expect-error: it takes no vectors.
  matmul(context.createBuffer('double2', 2), doubles, sizes);
}
