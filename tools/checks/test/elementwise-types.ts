/** Type-checked by types.test.ts, and never run. */
import { filter, map, mapReduce, reduce, reduceByKey } from '@kernelport/algorithms';
import { type BufferOf, type ComputeBuffer, type ComputeContext, structOf } from '@kernelport/core';

declare const context: ComputeContext;
const x = context.createBuffer('float', 4);
const ids = context.createBuffer('ulong', 4);
const Body = structOf({ mass: 'float' });

interface Named {
  x: ComputeBuffer<Float32Array>;
  a: number;
}

export async function supported(named: Named, indices: boolean): Promise<void> {
  (await reduce(await map({ x, y: x, a: 2, n: 1n }, 'a * x'))) satisfies number;
  (await (await map(named, 'a * x')).read()) satisfies Float32Array;
  (await map({ x }, 'x', { type: 'int4' })) satisfies BufferOf<'int4'>;
  (await (await map({}, 'i', { out: ids })).read()) satisfies BigUint64Array;
  (await (await map({ x, ids }, 'x')).read()) satisfies Float32Array | BigUint64Array;

  const { values } = await reduceByKey(ids, x);
  (await (await map({ values }, 'values')).read()) satisfies Float32Array;
  (await reduce(await map({ values, n: context.createBuffer('uint', 4) }, 'values / n'))) satisfies number;

  (await mapReduce({ x }, 'x', { op: 'max' })) satisfies number;
  (await mapReduce({ ids }, 'ids')) satisfies bigint;
  (await mapReduce({ x }, 'x', { type: 'long' })) satisfies bigint;
  (await mapReduce({ x }, 'x', { out: ids })) satisfies ComputeBuffer<BigUint64Array>;

  (await filter({ p: context.createBuffer(Body, 4) }, 'p.mass > 0')) satisfies BufferOf<typeof Body>;
  (await filter({ x }, 'x > 0', { indices: true })) satisfies BufferOf<'uint'>;
  (await filter({ x, ids }, 'ids > 0')) as BufferOf<'float'>;
  await filter({ x }, 'x > 0', { indices });
}

export async function unsupported(): Promise<void> {
  // @ts-expect-error: inputs have names.
  map(x, 'x');
  // @ts-expect-error: an input is a buffer or a number.
  map({ x: new Float32Array(4) }, 'x');
  // @ts-expect-error: there is no such type.
  map({ x }, 'x', { type: 'f32' });
  // @ts-expect-error: the result has the input's type.
  (await map({ x }, 'x')) satisfies BufferOf<'int'>;
  // @ts-expect-error: reduce takes no vectors.
  reduce(await map({ x }, 'x', { type: 'float2' }));
  // @ts-expect-error: a total has at least 32 bits.
  mapReduce({ x }, 'x', { type: 'uchar' });
  // @ts-expect-error: the length of the result is not known.
  filter({ x }, 'x > 0', { out: x });
}
