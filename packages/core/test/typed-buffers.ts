/** Type-checked by types.test.ts, and never run. */
import {
  arrayOf,
  type BufferContents,
  type BufferOf,
  type ComputeBuffer,
  type ComputeContext,
  type DataType,
  type Kernel,
  type KernelModule,
  pack,
  type StructType,
  structOf,
  type TypedArray,
  type TypeLike,
  type TypeName,
  unpack,
  type Value,
} from '../dist/index.js';

declare const context: ComputeContext;

const Particle = structOf({ position: 'float4', id: 'ulong' });
const Wall = structOf({ plane: 'float4', bounce: 'float' });
const Tagged = structOf({ position: 'float4', id: 'ulong', tag: 'int' });
const Nested = structOf({ wall: Wall, count: 'uint' });

const floats = context.createBuffer('float', 4);
const pairs = context.createBuffer('float2', 4);
const quads = context.createBuffer('float4', 4);
const ints = context.createBuffer(new Int32Array(4));
const bytes = context.createBuffer('uchar', 4);
const untyped = context.createBuffer(new ArrayBuffer(4));
const particles = context.createBuffer(Particle, 4);
const walls = context.createBuffer(Wall, 4);

declare const module: KernelModule<{
  step: { p: BufferOf<{ position: 'float4'; id: 'ulong' }>; dt: number; gravity: number };
  reset: { p: BufferOf<{ position: 'float4'; id: 'ulong' }> };
  scale: { data: BufferOf<'float4'> } | readonly [BufferOf<'float4'>];
}>;

export async function launches(annotated: ComputeBuffer<Float32Array>, anyBuffer: ComputeBuffer): Promise<void> {
  const kernels = await context.load(module, { defines: { N: 64 } });
  const { step, scale } = kernels;
  for (const data of [quads, quads.subarray(1), pairs.as('float4')]) scale.launchTask({ data });
  scale.launchTask([floats]);
  scale.launchTask([context.createBuffer(new Float32Array(4))]);
  scale.launchTask([annotated]);
  step.launchTask({ p: particles, dt: 1, gravity: 1 });
  step.launchTask({ p: anyBuffer, dt: 1, gravity: 1 });
  step.setArgument('dt', 1);
  step.launchTask({ p: particles, gravity: 1 });
  scale.setArgument(0, quads).launchTask([]);
  for (const kernel of [step, scale]) kernel.launch({}, { global: 1 });
  const some = { p: particles };
  step.launch(some, { global: 1 });
  const untypedKernels: Kernel[] = [step, scale];
  const named: Kernel<{ data: BufferOf<'float4'> }> = scale;
  untypedKernels.push(named);
  const [misspelt, stepping] = [
    { p: particles, td: 1 },
    { p: particles, dt: 1, gravity: 1 },
  ];

  // @ts-expect-error: there is no such kernel.
  kernels.stpe.launchTask();
  // @ts-expect-error: these are another kernel's arguments.
  step.launchTask({ data: quads });
  // @ts-expect-error: these are another kernel's arguments, though they include this one's.
  kernels.reset.launchTask(stepping);
  // @ts-expect-error: a name is misspelt.
  step.launchTask({ p: particles, td: 1 });
  // @ts-expect-error: a name is misspelt.
  step.launchTask(misspelt);
  // @ts-expect-error: text is no number.
  step.launchTask({ dt: '1' });
  // @ts-expect-error: the kernel has one parameter.
  scale.launchTask([quads, 1]);
  // @ts-expect-error: the width is wrong.
  scale.launchTask({ data: pairs });
  // @ts-expect-error: a view keeps the width.
  scale.launchTask([pairs.subarray(1)]);
  // @ts-expect-error: the component is wrong.
  scale.launchTask([ints]);
  // @ts-expect-error: it is another struct.
  step.launchTask({ p: walls, dt: 1, gravity: 1 });
  // @ts-expect-error: this struct has a field more.
  step.launchTask({ p: context.createBuffer(Tagged, 1), dt: 1, gravity: 1 });
  // @ts-expect-error: it is no struct.
  step.launchTask({ p: context.createBuffer(new Float32Array(8)), dt: 1, gravity: 1 });
}

export async function structs(position: number[]): Promise<void> {
  const made = Array.from({ length: 4 }, (_, id) => ({ position: [0, 0, 0, 0], id }));
  await context.createBuffer(Particle, made).write([{ position, id: 1n }]);
  particles.fill({ position: new Float32Array(4), id: 1 });
  pack(Nested, [{ wall: { plane: [1, 2, 3, 4], bounce: 1 }, count: 1 }]);
  const [first] = unpack(Particle, await particles.read());
  first satisfies { position: [number, number, number, number]; id: bigint };
  unpack(Nested, new ArrayBuffer(0))[0].wall.bounce satisfies number;
  const Skinned = structOf({ at: 'float3', weights: arrayOf('float', 4) });
  const skinned: { at: number[]; weights: number[] }[] = unpack(Skinned, new ArrayBuffer(0));
  pack(Skinned, skinned);

  const misspelt = made.map(({ id }) => ({ postion: position, id }));
  // @ts-expect-error: the field is misspelt.
  first.postion;
  // @ts-expect-error: the field is misspelt.
  context.createBuffer(Particle, [{ postion: position, id: 1 }]);
  // @ts-expect-error: the field is misspelt.
  context.createBuffer(Particle, misspelt);
  // @ts-expect-error: the field is misspelt.
  particles.write(misspelt);
  // @ts-expect-error: the field is misspelt.
  pack(Particle, misspelt);
  // @ts-expect-error: there is no such field.
  particles.write([{ position, id: 1, mass: 1 }]);
  // @ts-expect-error: a field is missing.
  particles.fill({ position });
  // @ts-expect-error: the vector is short.
  particles.write([{ position: [1, 2], id: 1 }]);
}

export async function transfers(annotated: ComputeBuffer<Float32Array>): Promise<void> {
  await quads.write(new Float32Array(4));
  await quads.write([[1, 2, 3, 4]]);
  await quads.write(new DataView(new ArrayBuffer(16)));
  await quads.write(new ArrayBuffer(16));
  await quads.write(new Float32Array(4).buffer as ArrayBufferLike);
  await bytes.write(new Uint8ClampedArray(4));
  await untyped.write(new Float64Array(1));
  await particles.write(new Float32Array(8));
  (await untyped.read({ into: new Int32Array(1) })) satisfies Int32Array;
  for (const target of [annotated, untyped, quads]) quads.copyTo(target);
  untyped.copyTo(particles);
  particles.copyTo(particles);
  for (const either of [floats, ints]) {
    either.copyTo(either);
    await either.read({ into: either === floats ? new Float32Array(4) : new Int32Array(4) });
  }
  for (const either of [floats, quads, particles, walls]) for (const target of [either, untyped]) either.copyTo(target);

  // @ts-expect-error: the array is of another type.
  floats.write(new Int32Array(4));
  // @ts-expect-error: the array is of another type.
  annotated.write(new Float64Array(4));
  // @ts-expect-error: the array is of another type.
  bytes.write(new Float32Array(1));
  // @ts-expect-error: the array is of another type.
  ints.read({ into: new Float32Array(4) });
  // @ts-expect-error: the target is of another type.
  floats.copyTo(ints);
  // @ts-expect-error: the target is of another type.
  annotated.copyTo(ints);
  // @ts-expect-error: the target has another width.
  pairs.copyTo(quads);
  // @ts-expect-error: the target is of another struct.
  particles.copyTo(walls);
}

// What follows may run, so it must compile, though the type checker cannot show it to be right.

export function reassigned(): ComputeBuffer[] {
  let [vectors, records, type] = [pairs, particles, Particle];
  [vectors, records, type] = [quads, walls, Wall];
  const list = [floats];
  list.push(vectors);
  return [...list, records, context.createBuffer(type, 1)];
}

export async function wide(
  name: TypeName,
  type: TypeLike,
  struct: StructType,
  element: DataType,
  array: TypedArray,
  view: ArrayBufferView,
  values: Value[],
  contents: BufferContents,
  records: Record<string, number>[],
): Promise<void> {
  const made = [context.createBuffer(name, values), context.createBuffer(type, contents), context.createBuffer(array)];
  for (const buffer of [...made, context.createBuffer(struct, records), floats, particles, untyped]) {
    await Promise.all([buffer.write(array), buffer.write(view), buffer.write(values), buffer.read({ into: array })]);
    buffer.fill(values[0]);
    buffer.copyTo(buffer);
  }
  await Promise.all([floats.write(array), floats.write(view), floats.read({ into: array })]);
  await Promise.all([particles.write(values), particles.write(records), particles.write(pack(element, values))]);
  floats.copyTo(context.createBuffer(name, 1));
  context.createBuffer(name, 1).copyTo(floats);
  context.createBuffer(Particle, contents);
  context.createBuffer(array.length > 0 ? 'float' : Particle, values);
  for (const [each, value] of [
    [Wall, { plane: [0, 1, 0, 0], bounce: 1 }],
    ['int', 1],
  ] as const)
    context.createBuffer(each, [value]);
  const fields: Record<string, TypeLike> = { count: 'uint' };
  context.createBuffer(structOf(fields), [{ count: 1 }]);
  unpack<{ position: number[] }>(Particle, view)[0].position.push(1);
  const read: { count: number }[] = unpack(struct, view);
  read.push(...unpack<{ count: number }>(element, view));
}

export async function generic<T extends TypedArray, Name extends TypeName, Type extends TypeLike, Args extends object>(
  data: T,
  name: Name,
  type: Type,
  given: ComputeBuffer<T>,
  values: Value[],
  kernel: Kernel<Args>,
  args: Args,
): Promise<[T, Kernel<Args>]> {
  const fromData = context.createBuffer(data);
  const fromName = context.createBuffer(name, values);
  await Promise.all([fromData.write(data), fromData.write(values), fromData.read({ into: data })]);
  await Promise.all([fromName.write(data), fromName.write(values), fromName.write(new Float32Array(1))]);
  await Promise.all([given.write(data), given.write(values), given.write(new Uint8Array(1)), floats.write(data)]);
  for (const buffer of [fromData, fromName, given]) buffer.fill(0);
  fromData.copyTo(context.createBuffer(data));
  fromData.copyTo(given);
  fromName.copyTo(context.createBuffer(name, 1));
  fromName.copyTo(untyped);
  given.copyTo(fromData);
  given.copyTo(floats);
  floats.copyTo(given);
  context.createBuffer(type, values);
  pack(type, values);
  kernel.launch(args, { global: 1 });
  pack('long', [values.length > 0 ? 1 : 1n]);
  return [await given.read({ into: data }), kernel.setArgument('n', 1)];
}
