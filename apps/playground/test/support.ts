/** Serves the production build, and works its page in Chromium. */
import { fileURLToPath } from 'node:url';
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from 'vitest';

export const PATIENCE = { timeout: 120_000 };
export const WEBGPU = 'webgpu:0:0';
export const BUILT_IN = 'wasm:0:0';
export const CHECKED = 'wasm:1:0';
export const LAUNCH_OPTIONS = {
  executablePath: process.env.CHROMIUM,
  args: ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'],
};

interface Visit extends BrowserContextOptions {
  readonly browser?: Browser;
  readonly device?: string;
  readonly fragment?: string;
  /** Runs in each page before the playground does, and in a new tab's blank page, which has no WebGPU. */
  readonly prepare?: () => void;
}

let address: string;
let sharedBrowser: Browser;
let sharedPage: Page | undefined;
const crashes: Error[] = [];

export function servePlayground(): void {
  let stopServer: () => Promise<void>;
  beforeAll(async () => {
    const root = fileURLToPath(new URL('..', import.meta.url));
    const server = await preview({ root, preview: { host: '127.0.0.1', port: 0 } });
    stopServer = () => server.close();
    [address] = server.resolvedUrls.local;
    sharedBrowser = await chromium.launch(LAUNCH_OPTIONS);
  });
  afterEach(() => {
    expect(crashes.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([sharedBrowser?.close(), stopServer?.()]));
}

/** Opens the page as someone who last chose small pictures and likes them still, which software devices draw quickly. */
async function visitPage(visit: Visit): Promise<Page> {
  const { browser = sharedBrowser, device = BUILT_IN, fragment, prepare, ...options } = visit;
  const localStorage = Object.entries({ device, size: '128' }).map(([name, value]) => {
    return { name: `kernelport-playground/setting:${name}`, value };
  });
  const storageState = { cookies: [], origins: [{ origin: new URL(address).origin, localStorage }] };
  const context = await browser.newContext({ reducedMotion: 'reduce', storageState, ...options });
  context.on('weberror', (crash) => crashes.push(crash.error()));
  context.setDefaultTimeout(PATIENCE.timeout);
  if (prepare) await context.addInitScript(prepare);
  return openTab(context, fragment);
}

/** A page with storage of its own, for one test. */
export async function open(visit: Visit = {}): Promise<Page> {
  const page = await visitPage(visit);
  if (!visit.browser) onTestFinished(() => page.context().close());
  return page;
}

/** The one page that a file's tests share, since loading it and its compilers is most of a test's cost. */
export async function reuse(device = BUILT_IN): Promise<Page> {
  sharedPage ??= await visitPage({ device });
  await sharedPage.uncheck('#animate');
  await sharedPage.check('#debug');
  await sharedPage.selectOption('#example', { label: 'Julia set' });
  if (await sharedPage.isEnabled('#revert')) await sharedPage.click('#revert');
  await sharedPage.selectOption('#device', device);
  return sharedPage;
}

export async function openTab(context: BrowserContext, fragment = ''): Promise<Page> {
  const page = await context.newPage();
  await page.goto(address + fragment);
  await textOf(page, '#source .cm-content').not.toBe('');
  return page;
}

export async function type(page: Page, source: string): Promise<void> {
  await page.getByLabel('Kernel source').press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}

/** The lines that the editor shows, which are all of a short text. */
export async function sourceOf(page: Page): Promise<string> {
  return (await page.locator('#source .cm-line').allTextContents()).join('\n');
}

export function textOf(page: Page, selector: string) {
  return expect.poll(() => page.textContent(selector), PATIENCE);
}

export function pixelsOf(page: Page, side = 128): Promise<number[]> {
  return page.$eval(
    '#picture',
    (canvas: HTMLCanvasElement, side) => [...canvas.getContext('2d').getImageData(0, 0, side, side).data],
    side,
  );
}

export function firstPixelOf(page: Page) {
  return expect.poll(async () => (await pixelsOf(page, 1)).slice(0, 3), PATIENCE);
}

export function untilDrawn(page: Page): Promise<void> {
  return textOf(page, '#frame-time').toMatch(/ ms$/);
}

export function expectPicture(pixels: readonly number[], label?: string): void {
  expect(pixels.filter((value, i) => i % 4 < 3 && value > 50).length, label).toBeGreaterThan(pixels.length / 10);
}

/** The body starts on line 3, and has the index of its pixel as `i`. */
export function kernelThat(body: string): string {
  return `kernel void draw(global uchar4* pixels, uint frame) {\nint i = get_global_id(1) * 128 + get_global_id(0);\n${body}\n}`;
}

/** A kernel whose pixels are `[red, 2, 3]`. */
export function kernelOfRed(red: number): string {
  return kernelThat(`pixels[i] = (uchar4)(${red}, 2, 3, 255);`);
}
