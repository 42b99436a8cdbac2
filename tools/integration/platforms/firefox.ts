/** Runs test code in headless Firefox on Mesa's lavapipe, through WebDriver. Playwright drives only its own build. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { installFromConda } from '../../setup/src/external-tools.mjs';
import { type PageOptions, servePage, type TestPage } from '../test/support/browser.js';

const PREFERENCES = {
  'dom.webgpu.enabled': true,
  // Software drivers are on the list.
  'gfx.webgpu.ignore-blocklist': true,
  // The page is on the loopback address, and the browser has no other business.
  'network.dns.disabled': true,
};

/**
 * WebDriver cannot read Firefox's console, so the page keeps a list. WebDriver's scripts have globals of their own, so
 * the page itself must import the module.
 */
const LOAD = `
  window.problems = [];
  addEventListener('error', (event) => problems.push(event.message));
  addEventListener('unhandledrejection', (event) => problems.push(String(event.reason)));
  console.warn = console.error = (...parts) => problems.push(parts.join(' '));
  window.bundle = await window.eval("import('/bundle.js')");`;

/** Only a hang takes so long. Firefox does not accept `null` for no limit. */
const SCRIPT_MILLISECONDS = 600_000;

const prefix = installFromConda('firefox', ['firefox=157', 'geckodriver', 'mesalib=26']);

async function startDriver(home: string) {
  const manifests = join(prefix, 'share/vulkan/icd.d');
  const driver = spawn(join(prefix, 'bin/geckodriver'), ['--host=127.0.0.1', '--port=0', '--websocket-port=0'], {
    env: { ...process.env, HOME: home, TMPDIR: home, VK_ICD_FILENAMES: join(manifests, readdirSync(manifests)[0]) },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [greeting] = await once(createInterface(driver.stdout), 'line');
  const [address] = /127\.0\.0\.1:\d+/.exec(greeting);

  async function send(method: string, path: string, body?: object) {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(`http://${address}${path}`, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.message}\n${value.stacktrace}`);
    return value;
  }
  return { send, stop: () => driver.kill() && once(driver, 'exit') };
}

/** Opens a page that has loaded `options.module`. */
export async function openPage(options: PageOptions): Promise<Omit<TestPage, 'page'>> {
  const home = mkdtempSync(join(tmpdir(), 'firefox-'));
  const [server, { send, stop }] = await Promise.all([servePage(options), startDriver(home)]);
  const problems: string[] = [];
  let session: string | undefined;

  async function close(): Promise<void> {
    if (session) await send('DELETE', session);
    await stop();
    server.close();
    rmSync(home, { recursive: true, maxRetries: 3 });
  }

  async function evaluate(body: string, ...args: unknown[]) {
    const script = `return (async (...args) => { ${body} })(...arguments).then((value) => [value, problems.splice(0)]);`;
    const [value, news] = await send('POST', `${session}/execute/sync`, { script, args });
    problems.push(...news);
    return value;
  }

  try {
    const firefox = { binary: join(prefix, 'bin/FirefoxApp/firefox'), args: ['--headless'], prefs: PREFERENCES };
    const capabilities = { alwaysMatch: { 'moz:firefoxOptions': firefox, timeouts: { script: SCRIPT_MILLISECONDS } } };
    session = `/session/${(await send('POST', '/session', { capabilities })).sessionId}`;
    await send('POST', `${session}/url`, { url: server.url });
    await evaluate(LOAD);
    return { problems, call: (...args) => evaluate('return bundle[args[0]](...args.slice(1));', ...args), close };
  } catch (error) {
    await close();
    throw error;
  }
}
