/** Type-checked by types.test.ts, and never run. */
import { gather, headers, random, reduce, transpose } from '@kernelport/algorithms';
import { type BufferOf, type ComputeBuffer, type ComputeContext, structOf } from '@kernelport/core';

declare const context: ComputeContext;
const floats = context.createBuffer('float', 4);
const uints = context.createBuffer('uint', 4);
const Particle = structOf({ mass: 'float' });
const particles = context.createBuffer(Particle, 4);

export async function supported(unknown: ComputeBuffer, given: ComputeBuffer<Float32Array>): Promise<void> {
  (await reduce(await random(floats, { seed: 1, distribution: 'normal' }))) satisfies number;
  (await (await random(context.createBuffer('ulong2', 4), { seed: 1n })).read()) satisfies BigUint64Array;
  await random(context.createBuffer('half4', 4), { seed: 1, distribution: 'uniform' });
  await random(context.createBuffer(new Uint8Array(4)), { seed: 1, distribution: 'bits' });
  await random(given, { seed: 1, distribution: 'normal' });
  (await (await gather(floats, uints, { out: given })).read()) satisfies Float32Array;
  (await gather(particles, context.createBuffer(new BigInt64Array(4)))) satisfies BufferOf<typeof Particle>;
  (await (await transpose(given, { shape: [2, 2], out: floats })).read()) satisfies Float32Array;
  await gather(unknown, uints, { out: unknown });
  await context.createProgram('').build({ headers });
}

export async function unsupported(): Promise<void> {
  // @ts-expect-error: it needs a seed.
  random(floats, {});
  // @ts-expect-error: floats are not filled with bits.
  random(floats, { seed: 1, distribution: 'bits' });
  // @ts-expect-error: integers are not normal.
  random(uints, { seed: 1, distribution: 'normal' });
  // @ts-expect-error: it takes no structs.
  random(particles, { seed: 1 });
  // @ts-expect-error: indices are integers.
  gather(floats, floats);
  // @ts-expect-error: out has the input's type.
  gather(floats, uints, { out: uints });
  // @ts-expect-error: the result holds vectors, which reduce does not take.
  reduce(await transpose(context.createBuffer('float4', 4), { shape: [2, 2] }));
  // @ts-expect-error: a shape has two numbers.
  transpose(floats, { shape: [4] });
}
