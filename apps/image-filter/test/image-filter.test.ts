import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import sharp from 'sharp';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { filterImage } from '../src/filter.js';
import { readImage, writePng } from '../src/image.js';
import { blur, edges } from './reference.js';

const folder = mkdtempSync(join(tmpdir(), 'my café '));
afterAll(() => rmSync(folder, { recursive: true }));

/** Noise in every channel, with invisible pixels among the rest. */
function noise(ArrayType, width: number, height: number) {
  const pixels = new ArrayType(4 * width * height).map((_, i) =>
    i % 28 === 3 ? 0 : Math.imul(i, i * 0x9e3779b1) >>> 9,
  );
  return { width, height, pixels, hasAlpha: true };
}

function largestError(actual, expected): number {
  expect(actual.length).toBe(expected.length);
  return expected.reduce((most: number, value: number, i: number) => Math.max(most, Math.abs(value - actual[i])), 0);
}

describe.each(['opencl', 'webgpu', 'wasm'])('on %s', (device) => {
  const registry = new PluginRegistry([opencl(), webgpu(), wasm(), clc()]);

  test.each([
    ['blur', 3, Uint8Array, 37, 35],
    ['blur', 3, Uint8Array, 1, 1],
    ['blur', 24, Uint16Array, 18, 11],
    ['edges', 3, Uint8Array, 37, 35],
  ])('%s of radius %i matches the reference (%#)', async (filter, radius, ArrayType, width, height) => {
    const context = await registry.createContext({ filter: parseFilter(device) });
    onTestFinished(() => context.dispose());
    const image = noise(ArrayType, width, height);
    const { pixels } = await filterImage(context, image, { filter, radius, blockSide: 20 });
    expect(largestError(pixels, filter === 'blur' ? blur(image, radius) : edges(image))).toBeLessThanOrEqual(1);
  });
});

describe('reading', () => {
  const plain = (background, channels = 3) => sharp({ create: { width: 2, height: 1, channels, background } });
  const [grey, orange] = [
    { r: 90, g: 90, b: 90, alpha: 0.2 },
    { r: 200, g: 100, b: 50, alpha: 0.2 },
  ];

  test.each([
    ['grey', plain(grey).toColourspace('b-w').png(), [90, 90, 90, 255]],
    ['grey with alpha', plain(grey, 4).toColourspace('b-w').png(), [90, 90, 90, 51]],
    ['a palette', plain(orange, 4).png({ palette: true }), [200, 100, 50, 51]],
    ['a progressive JPEG', plain(orange).jpeg({ quality: 100, progressive: true }), [200, 100, 50, 255]],
    ['a colour profile', plain(orange).withIccProfile('p3').png(), [200, 100, 50, 255]],
  ])('takes %s', async (name, file, colour) => {
    await file.toFile(join(folder, name));
    expect(largestError((await readImage(join(folder, name))).pixels, [...colour, ...colour])).toBeLessThanOrEqual(2);
  });

  test('keeps all 16 bits, in colour and in grey', async () => {
    const image = noise(Uint16Array, 5, 3);
    await writePng(join(folder, 'deep.png'), image);
    expect(await readImage(join(folder, 'deep.png'))).toEqual(image);
    const raw = { width: 1, height: 1, channels: 1 };
    await sharp(Uint16Array.of(12345), { raw }).toColourspace('grey16').toFile(join(folder, 'deep grey.png'));
    expect((await readImage(join(folder, 'deep grey.png'))).pixels).toEqual(Uint16Array.of(12345, 12345, 12345, 65535));
  });

  test.each([
    ['a 16-bit picture with a profile', plain(orange).toColourspace('rgb16').withIccProfile('p3').png(), 257, 2],
    // A colour does not come back exactly from a printer's smaller gamut.
    ['CMYK', plain(orange).toColourspace('cmyk').withIccProfile('cmyk').jpeg({ quality: 100 }), 1, 16],
  ])('converts %s to sRGB', async (name, file, scale, tolerance) => {
    await file.toFile(join(folder, name));
    const colour = Array.from((await readImage(join(folder, name))).pixels.subarray(0, 4), (value) => value / scale);
    expect(largestError(colour, [200, 100, 50, 255])).toBeLessThanOrEqual(tolerance);
  });

  test('turns a photograph upright', async () => {
    const path = join(folder, 'turned.jpg');
    const darkOnTheLeft = sharp(Uint8Array.of(0, 255), { raw: { width: 2, height: 1, channels: 1 } });
    await darkOnTheLeft.withMetadata({ orientation: 8 }).jpeg({ quality: 100 }).toFile(path);
    const { width, height, pixels } = await readImage(path);
    expect([width, height, pixels[0] > 200, pixels[4] < 50]).toEqual([1, 2, true, true]);
  });
});

describe('the command', () => {
  const main = fileURLToPath(new URL('../dist/main.js', import.meta.url));
  const run = (...args: string[]) => promisify(execFile)(process.execPath, [main, ...args], { cwd: folder });

  test('writes the filtered picture, and says where it ran', async () => {
    const image = noise(Uint8Array, 20, 9);
    await writePng(join(folder, 'in.png'), image);
    expect((await run('in.png', 'out.png', '--radius', '2', '--device', 'wasm')).stdout).toMatch(/20 × 9, on wasm:0:0/);
    expect(largestError((await readImage(join(folder, 'out.png'))).pixels, blur(image, 2))).toBeLessThanOrEqual(1);
  });

  test.each([
    [['cut.png', './cut.png'], /is the input/],
    [['cut.png', 'out.png'], /Cannot read cut\.png/],
    [['cut.png', 'out.jpg'], /must end in \.png/],
  ])('refuses %j', async (args, message) => {
    const path = join(folder, 'cut.png');
    await writePng(path, noise(Uint8Array, 40, 40));
    const cut = readFileSync(path).subarray(0, 2000);
    writeFileSync(path, cut);
    await expect(run(...args)).rejects.toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
    expect(readFileSync(path)).toEqual(cut);
  });
});
