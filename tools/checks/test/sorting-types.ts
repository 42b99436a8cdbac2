/** Type-checked by types.test.ts, and never run. */
import { argsort, sort, topK } from '@kernelport/algorithms';
import type { ComputeContext } from '@kernelport/core';

declare const context: ComputeContext;

export async function supported(): Promise<void> {
  const longs = await sort(context.createBuffer('long', 4), { descending: true });
  (await (await argsort(longs, { descending: true })).read()) satisfies Uint32Array;
  const { values, indices } = await topK(longs, 2, { smallest: true });
  (await values.read()) satisfies BigInt64Array;
  (await (await sort(values, { values: indices })).read()) satisfies BigInt64Array;
  await argsort(indices);
}

export function unsupported(): void {
  const floats = context.createBuffer('float', 4);
  // @ts-expect-error: it takes no vectors.
  argsort(context.createBuffer('float2', 4));
  // @ts-expect-error: it takes no bytes.
  topK(context.createBuffer('uchar', 4), 1);
  // @ts-expect-error: it moves no values.
  argsort(floats, { values: floats });
  // @ts-expect-error: it needs k.
  topK(floats);
}
