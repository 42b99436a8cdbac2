/** Type-checked by types.test.ts, and never run. */
import { type NumberArray, reduce, scan, sort } from '@kernelport/algorithms';
import { type ComputeBuffer, type ComputeContext, structOf } from '@kernelport/core';

declare const context: ComputeContext;

export async function supported<T extends NumberArray>(given: ComputeBuffer<T>, data: T): Promise<T[number]> {
  let floats = context.createBuffer('float', 4);
  floats = await scan(await sort(floats));
  (await reduce(floats)) satisfies number;
  (await reduce(context.createBuffer(new BigInt64Array(4)))) satisfies bigint;
  await reduce(context.createBuffer('float4', 4).as('float'), { out: context.createBuffer('float', 1) });
  await reduce(context.createBuffer(data));
  return reduce(given);
}

export function unsupported(): void {
  // @ts-expect-error: it takes no vectors.
  reduce(context.createBuffer('float4', 4));
  // @ts-expect-error: it takes no structs.
  reduce(context.createBuffer(structOf({ mass: 'float' }), 4));
  // @ts-expect-error: it takes no bytes.
  reduce(context.createBuffer('uchar', 4));
  // @ts-expect-error: it takes no vectors.
  scan(context.createBuffer('int2', 4));
  // @ts-expect-error: it takes no vectors.
  sort(context.createBuffer('uint2', 4));
}
