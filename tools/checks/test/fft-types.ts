/** Type-checked by types.test.ts, and never run. */
import { fft } from '@kernelport/algorithms';
import { type ComputeContext, structOf } from '@kernelport/core';

declare const context: ComputeContext;

export async function supported(): Promise<void> {
  let z = context.createBuffer('float2', 8);
  z = await fft(await fft(z), { shape: [2, 2], batch: 2, inverse: true });
  z = await fft(context.createBuffer(new Float32Array(8)), { out: z });
  (await (await fft(z)).read()) satisfies Float32Array;
  (await (await fft(context.createBuffer('double', 8))).read()) satisfies Float64Array;
  await fft(context.createBuffer('double2', 8), { out: context.createBuffer('double2', 8) });
}

export function unsupported(): void {
  // @ts-expect-error: it takes no integers.
  fft(context.createBuffer('int2', 8));
  // @ts-expect-error: a complex number has two parts.
  fft(context.createBuffer('float4', 8));
  // @ts-expect-error: it takes no structs.
  fft(context.createBuffer(structOf({ re: 'float', im: 'float' }), 8));
  // @ts-expect-error: the result has the input's precision.
  fft(context.createBuffer('float2', 8), { out: context.createBuffer('double2', 8) });
}
