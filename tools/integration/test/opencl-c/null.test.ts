/** A kernel that uses a null pointer, where that is no reason to crash. The conformance suite has those that test one. */
import { clc } from '@kernelport/clc';
import type { ComputeContext } from '@kernelport/core';
import { KernelTrapError, wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { expect, test } from 'vitest';
import { kernelOf, open } from '../wasm/devices.js';

const SOURCE = `kernel void k(global int* p, global int* out) {
  p[get_global_id(0) + 20000] = 1;
  *out = atomic_inc(p) + *p;
}`;

/** Launches with `p` null, and checks that a buffer which is no argument is left alone. */
async function misuse(context: ComputeContext): Promise<unknown> {
  const bystander = context.createBuffer('int', 1 << 16);
  const launched = (await kernelOf(context, SOURCE)).launch([null, context.createBuffer('int', 1)], { global: 4096 });
  const failure = await launched.wait().catch((error) => error);
  expect((await bystander.read()).every((value) => value === 0)).toBe(true);
  return failure;
}

test('WebGPU drops the accesses', async () => {
  expect(await misuse(await open([webgpu(), clc()]))).toBeUndefined();
});

test('the built-in device stops the kernel', async () => {
  expect(await misuse(await open([wasm()]))).toBeInstanceOf(KernelTrapError);
});

test('the checked device names the parameter', async () => {
  expect(await misuse(await open([wasm({ checked: true })]))).toMatchObject({
    findings: expect.arrayContaining([
      expect.objectContaining({
        kind: 'out-of-bounds',
        line: 2,
        buffer: 'p',
        message: 'writes p[20000], and p is a null pointer',
      }),
    ]),
  });
});
