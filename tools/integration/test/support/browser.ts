/** Runs test code in headless Chromium, on a page served from the loopback address. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { type Browser, chromium, type Page } from 'playwright-core';

const PACKAGE_FOLDER = fileURLToPath(new URL('../..', import.meta.url));
const WEBGPU_FLAGS = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];
/** Without these, a page that draws on a WebGPU canvas loses its device. */
const CANVAS_FLAGS = ['--use-angle=swiftshader', '--enable-features=Vulkan', '--use-vulkan=swiftshader'];
const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const CONTENT_TYPES: Record<string, string> = { html: 'text/html', js: 'text/javascript' };

export interface PageOptions {
  /** The text of a module. It is bundled, and its exports become the page's `globalThis.bundle`. */
  readonly module: string;
  /** Where the module's imports are resolved from. By default, this package. */
  readonly resolveDir?: string;
  readonly minify?: boolean;
  /** Whether the page is cross-origin isolated, and so has SharedArrayBuffer. */
  readonly isolated?: boolean;
  /** False for a browser that has no WebGPU adapter. */
  readonly webgpu?: boolean;
  /** Whether the page uses a WebGPU canvas. */
  readonly canvas?: boolean;
  /** More files to serve, by path: `/kernels/add.wgsl`. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
}

export interface TestPage {
  readonly page: Page;
  /** Uncaught errors, and the console's warnings and errors. */
  readonly problems: string[];
  /** Calls a function that the module exports. Arguments and result are copied. */
  call<Result>(name: string, ...args: unknown[]): Promise<Result>;
  close(): Promise<void>;
}

/** Bundles a module as a browser application would. It gives /bundle.js, and with `splitting` the files that it imports. */
export async function bundleFiles(
  module: string,
  { resolveDir = PACKAGE_FOLDER, minify = false, splitting = true } = {},
): Promise<Record<string, string>> {
  const { outputFiles } = await build({
    stdin: { contents: module, resolveDir, loader: 'ts' },
    bundle: true,
    format: 'esm',
    platform: 'browser',
    target: 'es2023',
    outdir: '/',
    entryNames: 'bundle',
    write: false,
    minify,
    splitting,
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]));
}

/** Bundles a module into one file. */
export async function bundle(module: string, { resolveDir = PACKAGE_FOLDER, minify = false } = {}): Promise<string> {
  return (await bundleFiles(module, { resolveDir, minify, splitting: false }))['/bundle.js'];
}

export function launchChromium({ webgpu = true, canvas = false } = {}): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [
      '--disable-quic',
      '--js-flags=--expose-gc',
      ...(webgpu ? WEBGPU_FLAGS : ['--disable-gpu']),
      ...(canvas ? CANVAS_FLAGS : []),
    ],
  });
}

/** Serves files by path. `/` is `/index.html`. */
export async function serve(files: NonNullable<PageOptions['files']>, { isolated = false } = {}) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://127.0.0.1');
    const path = pathname === '/' ? '/index.html' : decodeURIComponent(pathname);
    response.writeHead(path in files ? 200 : 404, {
      'Content-Type': CONTENT_TYPES[path.split('.').at(-1) ?? ''] ?? 'text/plain; charset=utf-8',
      ...(isolated ? ISOLATION_HEADERS : {}),
    });
    response.end(files[path]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Serves an empty page, and `options.module` as /bundle.js. */
export async function servePage(options: PageOptions) {
  const files = {
    '/index.html': '<!doctype html><link rel="icon" href="data:,"><title>Test</title>',
    ...(await bundleFiles(options.module, options)),
    ...options.files,
  };
  return serve(files, options);
}

/** Opens a page that has loaded `options.module`. */
export async function openPage(options: PageOptions): Promise<TestPage> {
  const server = await servePage(options);
  const browser = await launchChromium(options);
  const close = async () => {
    await browser.close();
    server.close();
  };
  try {
    const page = await browser.newPage();
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => {
      if (['warning', 'error'].includes(message.type())) problems.push(message.text());
    });
    await page.goto(server.url);
    // As text, because Vitest rewrites `import()` in the functions of a test file.
    await page.evaluate(`import('/bundle.js').then((exports) => { globalThis.bundle = exports; })`);
    const call: TestPage['call'] = (name, ...args) =>
      page.evaluate(([name, args]) => globalThis.bundle[name](...args), [name, args] as const);
    return { page, problems, call, close };
  } catch (error) {
    await close();
    throw error;
  }
}
