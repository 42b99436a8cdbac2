/** The declarations that the plugin writes, as TypeScript finds and checks them. Core's tests cover buffers' own methods. */
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { importKernels, pathOf, project } from './support.js';

const KERNELS = `
typedef struct { float4 position; ulong id; float weights[3]; } Particle;
typedef struct { float4 plane; } Wall;
typedef union { int whole; float real; } Record;
kernel void step(global Particle* p, float dt) {}
kernel void bounce(global Wall* walls, Wall floor, global Record* records, local float* tile) {}
kernel void scale(global float4* data, float4 by) {}
kernel void narrow(global half* halves, global const double2* doubles, double factor) {}
kernel void resize(read_only image2d_t photo, write_only image2d_t small, sampler_t sampler) {}
kernel void spawn(Particle first, int constructor) {}
kernel void nothing(void) {}
kernel void generic(global REAL* x, REAL a) {}`;

const SHADER = `
struct Params { matrix: mat4x4f, count: u32 }
struct Body { at: vec3f, hits: atomic<u32> }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> bodies: array<Body>;
@group(0) @binding(2) var<storage> poses: array<mat4x4f>;
@compute @workgroup_size(1) fn main() { bodies[params.count].at = poses[0][0].xyz; }`;

const USE = `
import { arrayOf, type BufferOf, type ComputeContext, local, structOf, unpack } from '@kernelport/core';
import particles, { Particle, Record, Wall } from './k.cl';
import shader, { Body } from './k.wgsl';

declare const context: ComputeContext;
const kernels = await context.load(particles, { defines: { REAL: 'double' } });
const { step, bounce, scale, narrow, resize, generic } = kernels;
const { main } = await context.load(shader);
const [p, walls] = [context.createBuffer(Particle, 9), context.createBuffer(Wall, 9)];
const [halves, doubles] = [context.createBuffer('half', 9), context.createBuffer('double2', 9)];
const photo = context.createImage({ format: 'rgba8unorm', width: 2, height: 2 });
const [bodies, poses] = [context.createBuffer(Body, 1), context.createBuffer(arrayOf('float4', 4), 1)];
const matrix = new Float32Array(16);

step.launch({ p, dt: 0.01 }, { global: p.length });
step.setArgument('dt', 0.01);
step.launchTask({ p });
bounce.launchTask([walls, { plane: [0, 1, 0, 0] }, context.createBuffer(Record, [{ whole: 1 }]), local(4)]);
bounce.launchTask([context.createBuffer(structOf({ plane: 'float4' }), 1), { plane: matrix }, null, local(4)]);
scale.launchTask({ data: context.createBuffer(matrix), by: [1, 2, 3, 4] });
narrow.launchTask({ halves, doubles, factor: 2 });
resize.launchTask({ photo, small: photo, sampler: { filter: 'linear' } });
generic.launchTask({ x: context.createBuffer('double', 1), a: 1 });
kernels.nothing.launch({}, { global: 1 });
main.launchTask({ bodies, poses, matrix, count: 1 });
main.launchTask({ bodies, poses: context.createBuffer(matrix), params: { matrix, count: 1 } });
const read: Particle[] = unpack(Particle, await p.read());
read[0] satisfies { position: [number, number, number, number]; id: bigint; weights: number[] };
await p.write(read);
kernels.spawn.launchTask({ first: read[0], constructor: 1 });
const [by, annotated]: [number[], BufferOf<typeof Particle>] = [[1, 2, 3, 4], p];
scale.launchTask({ by });
step.launchTask({ p: annotated });
unpack(Record, new ArrayBuffer(4))[0] satisfies { whole: number; real: number };

// @ts-expect-error: there is no such kernel.
kernels.stpe;
// @ts-expect-error: these are another kernel's arguments.
scale.launchTask({ p, dt: 0.01 });
// @ts-expect-error: the name is misspelt.
step.launchTask({ p, td: 0.01 });
// @ts-expect-error: it has no parameters.
kernels.nothing.launchTask({ dt: 0.01 });
// @ts-expect-error: the width is wrong.
scale.launchTask({ data: context.createBuffer('float2', 2), by: [1, 2, 3, 4] });
// @ts-expect-error: the vector is short.
scale.launchTask({ by: [1, 2] });
// @ts-expect-error: it is another struct.
walls satisfies BufferOf<typeof Particle>;
// @ts-expect-error: the union's field is misspelt.
context.createBuffer(Record, [{ hole: 1 }]);
// @ts-expect-error: it is another struct.
step.launchTask({ p: walls, dt: 0.01 });
// @ts-expect-error: the field is misspelt.
bounce.launchTask([walls, { plain: [0, 1, 0, 0] }, null, local(4)]);
// @ts-expect-error: the field is misspelt.
context.createBuffer(Wall, [{ plain: [0, 1, 0, 0] }]);
// @ts-expect-error: the field is misspelt.
unpack(Particle, await p.read())[0].postion;
// @ts-expect-error: these are integers.
narrow.launchTask({ halves: context.createBuffer('ushort', 9), doubles, factor: 2 });
// @ts-expect-error: a buffer is no image.
resize.launchTask({ photo: halves, small: photo, sampler: {} });
// @ts-expect-error: there is no such filter.
resize.launchTask({ photo, small: photo, sampler: { filter: 'cubic' } });
// @ts-expect-error: WGSL has no null pointers.
main.launchTask({ bodies: null, poses, matrix, count: 1 });
// @ts-expect-error: the matrices are of floats.
main.launchTask({ bodies, poses: doubles, matrix, count: 1 });
`;

test.each([{ module: 'preserve' }, { module: 'nodenext', allowArbitraryExtensions: true }])(
  'each mistake is a type error with %j',
  async (options) => {
    const folder = project({
      'k.cl': KERNELS,
      'k.wgsl': SHADER,
      'use.ts': USE,
      'package.json': '{ "type": "module" }',
      'tsconfig.json': JSON.stringify({
        compilerOptions: { strict: true, noEmit: true, target: 'esnext', ...options },
      }),
    });
    for (const name of ['k.cl', 'k.wgsl']) await importKernels(folder, name);
    const checked = spawnSync(pathOf('../../../node_modules/.bin/tsc'), { cwd: folder, encoding: 'utf8' });
    expect(checked).toMatchObject({ status: 0, stdout: '' });
  },
);
