import { expect, test } from 'vitest';
import { createProgram } from '../../../src/compilers/wasm.js';
import { disassemble } from '../../snapshots/wat.js';

function compiled(body: string, helpers = ''): { width: number; text: string } {
  const text = `${helpers} kernel void k(global float* a, int n) { int i = get_global_id(0); ${body} }`;
  const program = createProgram({ source: { text }, byteOrder: 'little', checked: false, sharedMemory: true });
  const { bytes, batching } = program.module(
    0,
    { row: 64, globalRow: 64, abortable: false },
    { address: 2 ** 16, isFilled: true },
  );
  return { width: batching.width, text: disassemble(bytes) };
}

test.each([
  ['a[i] *= 2;', 16],
  ['a[i] *= 2; printf("%d", i);', 1],
  ['a[i] *= 2; atomic_xchg((global int*)a, 1);', 1],
])('`%s` runs %i items side by side', (body, width) => {
  expect(compiled(body).width).toBe(width);
});

test('neighbouring elements are loaded as vectors, and scattered ones lane by lane', () => {
  expect(compiled('a[i] = a[i + n] * 2;').text).not.toContain('load32_lane');
  expect(compiled('a[i] = sqrt(a[i * n]) * a[i];').text).toContain('load32_lane');
});

test('what inlining makes constant is folded by the rules of the IR', () => {
  const helper = 'int bits(float x) { return as_int((-(float4)(x) * 3).y); }';
  const { text } = compiled('a[i] = bits(2);', helper);
  expect(text).not.toMatch(/f32(x4)?\.(neg|mul)|reinterpret/);
});

test('a short loop is unrolled, so that its private array needs no memory', () => {
  const loops = (count: string) =>
    compiled(`float t[4]; for (int j = 0; j < ${count}; j++) t[j] = a[i] + j; a[i] = t[1] * t[3];`).text;
  const stores = (text: string) => text.match(/v128\.store/g)?.length;
  expect(stores(loops('4'))).toBe(stores(compiled('a[i] += 1;').text));
  expect(stores(loops('n'))).toBeGreaterThan(stores(loops('4')) as number);
});

test('always_inline lets a kernel grow further by inlining, but not without bound', () => {
  const calls = (attribute: string, count: number): number => {
    const helper = `${attribute} float step_of(float x) { ${'x = x * x + 1;'.repeat(50)} return x; }`;
    return compiled('a[i] = step_of(a[i]);'.repeat(count), helper).text.split(/\bcall /).length;
  };
  const always = '__attribute__((always_inline))';
  const inlined = calls('', 1);
  expect(calls('', 55)).toBeGreaterThan(inlined);
  expect(calls(always, 55)).toBe(inlined);
  expect(calls(always, 130)).toBeGreaterThan(inlined);
});
