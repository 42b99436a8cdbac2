/** Type-checked by types.test.ts, and never run. */
import {
  type ComputeBuffer,
  type ComputeContext,
  type Kernel,
  type PluginRegistry,
  pack,
  structOf,
  unpack,
} from '../dist/index.js';

declare const context: ComputeContext;
declare const kernel: Kernel;

interface Particle {
  position: [number, number, number];
  id: bigint;
}

export async function interfaces(particle: Particle): Promise<Particle[]> {
  const type = structOf({ position: 'float3', id: 'ulong' });
  const particles = context.createBuffer(type, [particle]);
  await particles.write(pack(type, [particle]));
  particles.fill(particle);
  kernel.launchTask({ particles, particle });
  kernel.launchTask([particles, particle]);
  kernel.launchTask(particle);
  const bytes: Uint8Array = await particles.read();
  return unpack(type, bytes);
}

export async function arrays(anyFloats: Float32Array, pixels: Uint8ClampedArray): Promise<Uint8ClampedArray> {
  let [front, back] = [context.createBuffer(anyFloats), context.createBuffer('float', 3)];
  [front, back] = [back, front];
  await back.read({ into: anyFloats });
  return context.createBuffer(pixels).read({ into: pixels });
}

export function layouts(): ComputeBuffer {
  const name: 'opencl-c' | 'wgsl' | 'std140' = context.createByteBuffer({ layout: 'wgsl' }).layout;
  const own = { vectors: { 3: { size: 3, alignment: 1 } }, aggregateAlignment: name === 'std140' ? 16 : 1 };
  return context.createSharedBuffer(context.createByteBuffer({ layout: own }));
}

export async function mistakes(): Promise<void> {
  const floats = context.createBuffer('float', 1);
  // @ts-expect-error: the await is missing.
  kernel.launchTask({ values: floats.read() });
  // @ts-expect-error: text is no value.
  kernel.launchTask({ count: '1' });
  // @ts-expect-error: a read gives a plain Uint8Array.
  (await context.createBuffer(Buffer.alloc(4)).read()).readUInt32LE(0);
  // @ts-expect-error: a read gives a plain Uint8Array.
  (await context.createBuffer(new Uint8ClampedArray(4)).read()) satisfies Uint8ClampedArray;
}

export const layoutOf = (registry: PluginRegistry): 'opencl-c' | 'wgsl' | 'std140' => registry.languages[0].layout;
