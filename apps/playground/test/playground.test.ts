import { fileURLToPath } from 'node:url';
import { type Browser, chromium, type Page } from 'playwright-core';
import { type PreviewServer, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';

const PATIENCE = { timeout: 120_000 };
const DEVICES = ['webgpu:0:0', 'wasm:0:0'];

let server: PreviewServer;
let browser: Browser;
beforeAll(async () => {
  const root = fileURLToPath(new URL('..', import.meta.url));
  server = await preview({ root, preview: { host: '127.0.0.1', port: 0 } });
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'],
  });
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

/** Opens the page with small, still pictures, which software devices draw quickly. */
async function open(device: string): Promise<Page> {
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  const crashes: Error[] = [];
  page.on('pageerror', (error) => crashes.push(error));
  page.setDefaultTimeout(PATIENCE.timeout);
  onTestFinished(async () => {
    await page.close();
    expect(crashes).toEqual([]);
  });
  await page.goto(server.resolvedUrls.local[0]);
  await page.selectOption('#device', device);
  await page.selectOption('#size', '128');
  return page;
}

async function type(page: Page, source: string): Promise<void> {
  await page.getByLabel('Kernel source').press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}

function textOf(page: Page, selector: string) {
  return expect.poll(() => page.textContent(selector), PATIENCE);
}

function pixelsOf(page: Page): Promise<number[]> {
  return page.$eval('#picture', (canvas) => [...canvas.getContext('2d').getImageData(0, 0, 128, 128).data]);
}

function kernelThat(body: string): string {
  return `kernel void draw(global uchar4* pixels) {\nint i = get_global_id(1) * 128 + get_global_id(0);\n${body}\n}`;
}

test('each drawing example gives the same picture on both devices', async () => {
  const page = await open(DEVICES[0]);
  for (const label of ['Julia set', 'Metaballs', 'Ink clouds', 'Game of Life']) {
    await page.selectOption('#example', { label });
    const pictures: number[][] = [];
    for (const device of DEVICES) {
      await page.selectOption('#device', device);
      await textOf(page, '#frame-time').toMatch(/ ms$/);
      pictures.push(await pixelsOf(page));
    }
    const [first, second] = pictures;
    expect(first.filter((value, i) => i % 4 < 3 && value > 50).length, label).toBeGreaterThan(first.length / 10);
    // The devices round differently, which a fractal's edge magnifies.
    expect(first.filter((value, i) => Math.abs(value - second[i]) > 8).length, label).toBeLessThan(first.length / 50);
  }
});

test('an edit shows its error in place, then its picture and its WGSL, and outlives the page', async () => {
  const page = await open(DEVICES[0]);
  await type(page, kernelThat('pixels[i] = missing;'));
  await textOf(page, '#error').toMatch(/kernel\.cl:3:13.*missing/);
  await textOf(page, '#source .cm-lintRange-error').toBe('missing');

  await type(page, kernelThat('uchar4 plum = (uchar4)(90, 20, 70, 255); pixels[i] = plum;'));
  await expect.poll(async () => (await pixelsOf(page)).slice(-4), PATIENCE).toEqual([90, 20, 70, 255]);
  await textOf(page, '#translation').toContain('plum');
  expect(await page.locator('.cm-lintRange-error').count()).toBe(0);

  await page.reload();
  await textOf(page, '#source').toContain('plum');
  await page.click('#revert');
  await textOf(page, '#source').toContain('palette');
});

test.each(DEVICES)('prints and a failed assertion show on %s, and markup in them stays text', async (device) => {
  const page = await open(device);
  await page.selectOption('#example', { label: 'Find the bug' });
  await textOf(page, '#error').toContain('level <= 1.0f');
  await textOf(page, '#source .cm-lintRange-error >> nth=0').toContain('assert');
  await textOf(page, '#prints').toContain('[0,0] p = -1.00,-1.00, radius = 1.414');

  await type(page, kernelThat('if (i == 0) PRINT("<img src=x>"); if (i < 300) printf("<b>%d</b>\\n", 7);'));
  await textOf(page, '#prints').toMatch(/<b>7<\/b>\n… and 101 more lines$/);
  expect(await page.locator('#output img, #output b').count()).toBe(0);
});

test('a kernel that never ends gives way to the next edit on the built-in device', async () => {
  const page = await open('wasm:0:0');
  await type(page, kernelThat('while (((volatile global uchar*)pixels)[0] == 0) {}'));
  await page.waitForFunction(() =>
    /ms–.*–$/s.test([...document.querySelectorAll('dd')].map((dd) => dd.textContent).join('')),
  );
  await type(page, kernelThat('pixels[i] = (uchar4)(1, 2, 3, 255);'));
  await expect.poll(async () => (await pixelsOf(page)).slice(0, 4), PATIENCE).toEqual([1, 2, 3, 255]);
});

test('a still picture plays on when animated, and each frame sees the one before', async () => {
  const page = await open('wasm:0:0');
  await type(
    page,
    `kernel void draw(global uchar4* pixels, global const uchar4* previous, uint frame) {
      if (get_global_id(0) + get_global_id(1) == 0) pixels[0] = (uchar4)(min(previous[0].x + 2, 10), min(frame, 4u), 7, 255);
    }`,
  );
  const firstPixel = () => expect.poll(async () => (await pixelsOf(page)).slice(0, 3), PATIENCE);
  await firstPixel().toEqual([2, 0, 7]);
  await page.check('#animate');
  await firstPixel().toEqual([10, 4, 7]);
});

test('a parameter that the page cannot fill is named', async () => {
  const page = await open('wasm:0:0');
  await type(page, 'kernel void draw(global uchar4* pixels, float speed) {}');
  await textOf(page, '#error').toMatch(/no value for 'speed'. It knows pixels, previous/);
});
