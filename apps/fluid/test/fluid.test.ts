/** Runs the production build. The test steps the page's frames itself, so nothing depends on the machine's speed. */
import { fileURLToPath } from 'node:url';
import { type Browser, chromium, type Page } from 'playwright-core';
import { type PreviewServer, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';

const VIEWPORT = { width: 160, height: 90 };
/** A canvas needs the last three: without them it loses its device. */
const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  '--use-vulkan=swiftshader',
  '--enable-features=Vulkan',
];

let server: PreviewServer;
let browser: Browser;
beforeAll(async () => {
  const root = fileURLToPath(new URL('..', import.meta.url));
  server = await preview({ root, configFile: false, preview: { host: '127.0.0.1', port: 0 } });
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: SOFTWARE_WEBGPU });
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

/** In the page: counts WebGPU's calls, and holds animation frames until `runFrames` gives them. */
function instrument(): void {
  const calls: Record<string, number> = {};
  for (const { prototype } of [GPUBuffer, GPUCommandEncoder, GPUComputePassEncoder, GPUDevice, GPUQueue]) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (typeof value !== 'function' || name === 'constructor') continue;
      prototype[name] = function (...args) {
        calls[name] = (calls[name] ?? 0) + 1;
        return value.apply(this, args);
      };
    }
  }
  const nextFrame = requestAnimationFrame.bind(window);
  const waiting: FrameRequestCallback[] = [];
  let time = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  async function runFrames(count: number): Promise<Record<string, number>> {
    for (const name in calls) delete calls[name];
    // Each frame of the page's draws once, and the first ones take longer, since they compile.
    for (let drawn = 0; drawn < count; ) {
      const passes = calls.beginRenderPass;
      await new Promise(nextFrame);
      if (calls.beginRenderPass === passes) {
        time += 1000 / 30;
        for (const callback of waiting.splice(0)) callback(time);
        await new Promise((resolve) => setTimeout(resolve));
      }
      if (calls.beginRenderPass !== passes) drawn++;
      const status = document.querySelector('#status').textContent;
      if (!/^(Starting|Drag)/.test(status)) throw new Error(status);
    }
    return calls;
  }
  Object.assign(window, { runFrames });
}

async function open(initialise: () => void): Promise<Page> {
  const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: 'reduce' });
  const problems: string[] = [];
  page.on('pageerror', ({ message }) => problems.push(message));
  page.on('console', (message) => /warning|error/.test(message.type()) && problems.push(message.text()));
  page.setDefaultTimeout(150_000);
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.addInitScript(initialise);
  await page.goto(`${server.resolvedUrls.local[0]}?rows=36`);
  return page;
}

/** The columns of the screen that show ink, which unlike the tank and the light on it has a strong colour. */
async function inkedColumns(page: Page): Promise<number[]> {
  const screenshot = await page.screenshot();
  return page.evaluate(
    async (bytes) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
      context.drawImage(bitmap, 0, 0);
      const { data, width } = context.getImageData(0, 0, bitmap.width, bitmap.height);
      const columns = new Set<number>();
      for (let i = 0; i < data.length; i += 4) {
        const colour = data.subarray(i, i + 3);
        if (Math.max(...colour) - Math.min(...colour) > 60) columns.add((i / 4) % width);
      }
      return [...columns].sort((a, b) => a - b);
    },
    [...screenshot],
  );
}

test('the pointer sets the fluid moving, and a frame neither reads back nor copies', async () => {
  const page = await open(instrument);
  const runFrames = (count: number) => page.evaluate((count) => window.runFrames(count), count);
  await page.addStyleTag({ content: 'footer { display: none }' });
  await runFrames(2);
  expect(await inkedColumns(page)).toEqual([]);

  await page.mouse.move(30, 45);
  await page.mouse.down();
  for (let x = 35; x <= 60; x += 5) {
    await page.mouse.move(x, 45);
    await runFrames(1);
  }
  await page.mouse.up();
  const stroke = await inkedColumns(page);
  expect(stroke).toContain(50);
  expect(stroke.at(-1)).toBeLessThan(80);

  const calls = await runFrames(12);
  expect((await inkedColumns(page)).at(-1)).toBeGreaterThan(stroke.at(-1) + 5);
  expect(calls.dispatchWorkgroups).toBeGreaterThan(12 * 30);
  expect(Object.keys(calls).filter((name) => /^(map|copy|writeTexture|onSubmitted|createTexture)/.test(name))).toEqual(
    [],
  );
});

test('a browser without WebGPU is told so', async () => {
  const page = await open(() => delete Navigator.prototype.gpu);
  await expect.poll(() => page.textContent('#status')).toBe('This page needs a browser with WebGPU.');
});
