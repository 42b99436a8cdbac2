/** Type-checked by types.test.ts, and never run. */
import { histogram, reduce, reduceByKey } from '@kernelport/algorithms';
import type { ComputeBuffer, ComputeContext } from '@kernelport/core';

declare const context: ComputeContext;
const [floats, ints, bytes] = [
  context.createBuffer('float', 6),
  context.createBuffer('int', 6),
  context.createBuffer('uchar', 6),
] as const;

export async function supported(): Promise<void> {
  const sums = await reduce(floats, { shape: [2, 3], axis: 0 });
  sums satisfies ComputeBuffer<Float32Array>;
  (await reduce(sums)) satisfies number;
  (await reduce(ints, { shape: [6, 1], axis: -1, op: 'max', out: ints })) satisfies ComputeBuffer<Int32Array>;

  const { keys, values } = await reduceByKey(ints, floats, { op: 'min' });
  (await keys.read()) satisfies Int32Array;
  (await reduce(values)) satisfies number;
  (await reduce(keys)) satisfies number;
  (await reduceByKey(bytes, ints)).keys satisfies ComputeBuffer<Uint8Array>;

  (await histogram(bytes)) satisfies ComputeBuffer<Uint32Array>;
  (await histogram(bytes, { weights: floats })) satisfies ComputeBuffer<Float32Array>;
}

export function unsupported(): void {
  // @ts-expect-error: an axis needs a shape.
  reduce(floats, { axis: 0 });
  // @ts-expect-error: a matrix has two axes.
  reduce(floats, { shape: [2, 3], axis: 2 });
  // @ts-expect-error: out has the input's type.
  reduce(floats, { shape: [2, 3], axis: 0, out: ints });
  // @ts-expect-error: values are not bytes.
  reduceByKey(ints, bytes);
  // @ts-expect-error: weights are not bytes.
  histogram(bytes, { weights: bytes });
  // @ts-expect-error: out has the weights' type.
  histogram(bytes, { weights: floats, out: context.createBuffer('uint', 256) });
}
