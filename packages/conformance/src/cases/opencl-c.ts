/** What OpenCL C has and the shading languages lack. */
import { ArgumentError, fromHalf, local, padTriples, toHalf } from '@kernelport/core';
import { equal, series, throws } from '../assert.js';
import { type Cases, when } from '../case.js';
import type { Fixture } from '../fixture.js';

const SOURCE = `
typedef ulong Count;
typedef struct { char tag; float3 position; Count id; } Particle;

kernel void wide(global ulong* result, Count big, ulong plain, long negative) {
  result[0] = big;
  result[1] = plain;
  result[2] = negative;
}

kernel void narrow(global int* result, char c, uchar3 colour, short s, ushort8 many) {
  result[0] = c;
  result[1] = colour.z;
  result[2] = s;
  result[3] = many.s7;
}

kernel void particles(global ulong* result, Particle one, constant Particle* others) {
  result[0] = one.id + one.tag + (ulong)one.position.z;
  result[1] = others[1].id + others[1].tag + (ulong)others[1].position.z;
}

kernel void increment(global uchar* bytes, global short* shorts) {
  bytes[get_global_id(0)] += 1;
  shorts[get_global_id(0)] += 1;
}

kernel void swap(global uchar3* pixels) {
  pixels[get_global_id(0)] = pixels[get_global_id(0)].zyx;
}

kernel void halve(global half* values) {
  vstore_half(vload_half(get_global_id(0), values) * 0.5f, get_global_id(0), values);
}

kernel void rotate_groups(global uint* data, local uint* tile) {
  tile[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[(get_local_id(0) + 1) % get_local_size(0)];
}

kernel void alias(global uint* first, global uint* second) {
  first[1] = 5;
  second[1] = second[0] + 1;
}

kernel void shape(global uint* result) {
  if (get_global_id(0) != get_global_offset(0) || get_global_id(1) != get_global_offset(1)) return;
  vstore4((uint4)(get_work_dim(), get_global_size(1), get_local_size(1), get_global_offset(1)), 0, result);
}
`;

const DOUBLE_SOURCE = `
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void scale(global double* values, double factor) {
  values[0] *= factor;
}
`;

const HALF_SOURCE = `
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void shift(global half* values, half step) {
  values[get_global_id(0)] += step;
}
`;

async function kernelOf(fixture: Fixture, name: string) {
  return (await fixture.built(SOURCE)).createKernel(name);
}

export const openclCCases: Cases = when((fixture) => fixture.language.name === 'opencl-c', {
  async 'a program gives all its kernels'(fixture) {
    const names = (await fixture.built(SOURCE)).createAllKernels().map(({ name }) => name);
    equal(names.sort(), [...SOURCE.matchAll(/kernel void (\w+)/g)].map(([, name]) => name).sort());
  },

  async 'a kernel with no parameters runs, and so do its neighbours'(fixture) {
    const source = 'kernel void nothing(void) {}\nkernel void store(global int* y, int value) { *y = value; }';
    const program = await fixture.built(source);
    const result = fixture.context.createBuffer('int', 1);
    await program.createKernel('nothing').launchTask([]).wait();
    program.createKernel('store').launchTask({ y: result, value: 5 });
    equal(await result.read(), [5]);
  },

  async '64-bit arguments are exact, as bigints or as safe integers'(fixture) {
    const wide = await kernelOf(fixture, 'wide');
    const result = fixture.context.createBuffer('ulong', 3);
    wide.launchTask([result, 2n ** 53n + 1n, 5, -2]);
    equal(await result.read(), [2n ** 53n + 1n, 5n, 2n ** 64n - 2n]);
    for (const wrong of [2 ** 53 + 2, -1, 2n ** 64n]) {
      throws(() => wide.launchTask([result, wrong, 0, 0]), ArgumentError, /big/);
    }
  },

  async '8- and 16-bit scalars and vectors arrive'(fixture) {
    const result = fixture.context.createBuffer('int', 4);
    (await kernelOf(fixture, 'narrow')).launchTask([result, -128, [1, 2, 255], -32768, series(8, (i) => 65528 + i)]);
    equal(await result.read(), [-128, 255, -32768, 65535]);
  },

  async 'a struct with a float3 and a ulong is padded, by value and in a buffer'(fixture) {
    const kernel = await kernelOf(fixture, 'particles');
    const particle = (id: bigint) => ({ tag: 1, position: [0, 0, 20], id });
    const [, , parameter] = kernel.parameters;
    const element = parameter.kind === 'buffer' ? parameter.element : undefined;
    equal(element?.size, 48, "The struct's size");
    const others = fixture.context.createBuffer(element as NonNullable<typeof element>, [particle(0n), particle(300n)]);
    const result = fixture.context.createBuffer('ulong', 2);
    kernel.launchTask([result, particle(2n ** 60n), others]);
    equal(await result.read(), [2n ** 60n + 21n, 321n]);
  },

  async 'narrow stores through odd views leave their neighbours intact'(fixture) {
    const bytes = fixture.context.createBuffer(Uint8Array.of(10, 20, 30, 40, 50, 60, 70));
    const shorts = fixture.context.createBuffer(Int16Array.of(-1, 255, -1));
    const increment = await kernelOf(fixture, 'increment');
    increment.launch([bytes.subarray(3, 5), shorts.subarray(1)], { global: 2 });
    increment.launch([bytes.subarray(0, 1), shorts.subarray(0, 1)], { global: 1 });
    equal(await Promise.all([bytes.read(), shorts.read()]), [
      [11, 20, 30, 41, 51, 60, 70],
      [0, 256, 0],
    ]);
  },

  async 'packed triples for uchar3 are an error, and padTriples mends them'(fixture) {
    const swap = await kernelOf(fixture, 'swap');
    const packed = Uint8Array.of(1, 2, 3, 4, 5, 6);
    throws(() => swap.launch([fixture.context.createBuffer(packed)], { global: 2 }), ArgumentError, /padTriples/);
    const pixels = fixture.context.createBuffer(padTriples(packed));
    swap.launch([pixels], { global: 2 });
    equal(
      (await pixels.read()).filter((_, i) => i % 4 < 3),
      [3, 2, 1, 6, 5, 4],
    );
  },

  async 'half data is stored as its bits'(fixture) {
    const values = fixture.context.createBuffer('half', Uint16Array.from([1, -3, 65504], toHalf));
    (await kernelOf(fixture, 'halve')).launch([values], { global: 3 });
    equal(Array.from(await values.read(), fromHalf), [0.5, -1.5, 32752]);
  },

  async 'a local pointer is sized at launch, within the limit'(fixture) {
    const kernel = await kernelOf(fixture, 'rotate_groups');
    for (const size of [3, 32]) {
      const data = fixture.context.createBuffer(Uint32Array.from(series(96)));
      kernel.launch([data, local(4 * size)], { global: 96, local: size });
      equal(
        await data.read(),
        series(96, (i) => i - (i % size) + ((i + 1) % size)),
      );
    }
    const data = fixture.context.createBuffer('uint', 1);
    throws(() => kernel.launchTask([data, local(fixture.device.limits.localMemoryBytes + 4)]), ArgumentError);
    throws(() => kernel.launchTask([data, 4]), ArgumentError, /tile/, /local/);
  },

  async 'overlapping written views see one another'(fixture) {
    const buffer = fixture.context.createBuffer('uint', 5);
    (await kernelOf(fixture, 'alias')).launchTask([buffer.subarray(1, 4), buffer.subarray(2)]);
    equal(await buffer.read(), [0, 0, 5, 6, 0]);
  },

  async 'items see the dimensions, sizes and offset of their launch'(fixture) {
    const result = fixture.context.createBuffer('uint', 4);
    (await kernelOf(fixture, 'shape')).launch([result], { global: [4, 6], local: [2, 3], offset: [1, 7] });
    equal(await result.read(), [2, 6, 3, 7]);
  },

  // A translator computes doubles in software.
  ...when(({ device }) => device.features.has('fp64') || !device.nativeLanguages.includes('opencl-c'), {
    async 'doubles keep every bit'(fixture) {
      const values = fixture.context.createBuffer(Float64Array.of(Math.PI));
      const scale = (await fixture.built(DOUBLE_SOURCE)).createKernel('scale');
      scale.setArgument(1, Math.E);
      scale.launchTask([values]);
      equal(await values.read(), [Math.PI * Math.E]);
    },
  }),

  ...when(({ device }) => device.features.has('fp16') || !device.nativeLanguages.includes('opencl-c'), {
    async 'a sum of halves is rounded to a half'(fixture) {
      const values = fixture.context.createBuffer('half', [0.5, 2048, -3]);
      (await fixture.built(HALF_SOURCE)).createKernel('shift').launch([values, 0.75], { global: 3 });
      equal(Array.from(await values.read(), fromHalf), [1.25, 2048, -2.25]);
    },
  }),
});
