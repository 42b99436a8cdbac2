import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import {
  BUILT_IN,
  firstPixelOf,
  kernelOfRed,
  kernelThat,
  LAUNCH_OPTIONS,
  open,
  servePlayground,
  sourceOf,
  textOf,
  type,
  untilDrawn,
  WEBGPU,
} from './support.js';

/** It stores, since a driver may remove a loop that has no effect. */
const LOOP = 'if (i == 0) for (uint n = 0; n != 2 * frame + 1; n += 2) pixels[1 + n % 64].x++;';
const ENDLESS = kernelThat(LOOP);

servePlayground();

async function expectHeld(page: Page, source: string): Promise<void> {
  await textOf(page, '#run-notice').toContain('never ended, so it has not been started');
  expect(await sourceOf(page)).toBe(source);
  // Longer than the page waits before it starts a draft.
  await page.waitForTimeout(500);
  expect(await page.textContent('#run-notice')).toContain('has not been started');
  expect(await page.textContent('#build-time')).toBe('–');
}

test('an endless kernel on WebGPU is reported, leaves the built-in device usable, and is not started again', async () => {
  // The kernel keeps SwiftShader's threads busy until its browser's processes are killed, and they then leave temporary files.
  const folder = mkdtempSync(join(tmpdir(), 'killed-'));
  const env = { ...process.env, TMPDIR: folder };
  const server = await chromium.launchServer({ ...LAUNCH_OPTIONS, host: '127.0.0.1', env });
  onTestFinished(async () => {
    await server.kill();
    rmSync(folder, { recursive: true, maxRetries: 3 });
  });
  const page = await open({ browser: await chromium.connect(server.wsEndpoint()), device: WEBGPU });
  await type(page, kernelOfRed(9));
  await firstPixelOf(page).toEqual([9, 2, 3]);
  await type(page, ENDLESS);
  await textOf(page, '#frame-time').toBe('–');
  await textOf(page, '#build-time').toMatch(/ ms$/);
  await textOf(page, '#run-notice').toContain('has not ended after 3 seconds');
  expect(await page.isVisible('#use-built-in')).toBe(true);
  const storageState = await page.context().storageState();

  await page.click('#use-built-in');
  expect(await page.inputValue('#device')).toBe(BUILT_IN);
  await page.check('#animate');
  await type(page, kernelThat('pixels[i] = (uchar4)(min(frame, 5u), 2, 3, 255);'));
  await firstPixelOf(page).toEqual([5, 2, 3]);
  await server.kill();

  // A new browser, since Chromium waits for SwiftShader when it unloads a page.
  const later = await open({ storageState });
  await expectHeld(later, ENDLESS);
  expect(await later.textContent('#device option:checked')).toBe('WebGPU');
});

test('a kernel that hangs in a later frame can be stopped on the built-in device, and gives way to an edit', async () => {
  const page = await open();
  const source = kernelThat(`pixels[i] = (uchar4)(6, 6, 6, 255); if (frame == 2) ${LOOP}`);
  await type(page, source);
  await page.check('#animate');
  await firstPixelOf(page).toEqual([6, 6, 6]);
  await page.waitForSelector('#stop');
  await page.press('#stop', 'Enter');
  await textOf(page, '#run-notice').toContain('The run was stopped');
  expect(await page.evaluate(() => document.activeElement.id)).toBe('output');

  await page.reload();
  await expectHeld(page, source);
  await page.click('#run');
  await untilDrawn(page);
  await type(page, kernelOfRed(1));
  await firstPixelOf(page).toEqual([1, 2, 3]);
  await page.reload();
  await firstPixelOf(page).toEqual([1, 2, 3]);
});

test('the editor and the built-in device work while WebGPU never answers', async () => {
  const prepare = () => {
    if (navigator.gpu) navigator.gpu.requestAdapter = () => new Promise(() => {});
  };
  const page = await open({ device: WEBGPU, prepare });
  expect(await sourceOf(page)).toContain('palette');
  await page.click('#use-built-in');
  await untilDrawn(page);
});

test('without WebGPU the page says so, and draws on the built-in device', async () => {
  const prepare = () => {
    if (navigator.gpu) navigator.gpu.requestAdapter = async () => null;
  };
  const page = await open({ device: WEBGPU, prepare });
  await untilDrawn(page);
  expect(await page.inputValue('#device')).toBe(BUILT_IN);
  expect(await page.textContent('#hint')).toContain('WebGPU is not available');
});

test('a lost device is reported, and opened anew for the next run', async () => {
  const prepare = () => {
    if (!navigator.gpu) return;
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      globalThis.lastDevice = await requestDevice.call(this, descriptor);
      return globalThis.lastDevice;
    };
  };
  const page = await open({ device: WEBGPU, prepare });
  await type(page, kernelOfRed(9));
  await firstPixelOf(page).toEqual([9, 2, 3]);
  await page.check('#animate');
  await page.evaluate(() => globalThis.lastDevice.destroy());
  await textOf(page, '#run-notice').toContain('The device was lost');
  expect(await page.isVisible('#use-built-in')).toBe(true);

  await page.click('#run');
  await untilDrawn(page);
  expect(await page.textContent('#error')).toBe('');
  expect(await page.isVisible('#run')).toBe(false);
});
