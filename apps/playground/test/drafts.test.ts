import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  CHECKED,
  firstPixelOf,
  kernelOfRed,
  open,
  openTab,
  PATIENCE,
  servePlayground,
  sourceOf,
  textOf,
  type,
  untilDrawn,
} from './support.js';

const MAX_SHARED_BYTES = 32_768;

servePlayground();

function fragmentOf(source: string): string {
  return `#kernel=${gzipSync(source).toString('base64url')}`;
}

test('a reload keeps the draft and every choice, whatever another tab chooses', async () => {
  const page = await open();
  await page.selectOption('#example', { label: 'Metaballs' });
  await type(page, kernelOfRed(1));
  await page.selectOption('#device', CHECKED);
  await page.selectOption('#size', '256');
  await page.uncheck('#debug');
  const other = await openTab(page.context());
  expect(await other.inputValue('#example')).toBe('Metaballs');
  await other.selectOption('#size', '128');
  await other.selectOption('#example', { label: 'Julia set' });

  await firstPixelOf(page).toEqual([1, 2, 3]);
  await page.reload();
  await firstPixelOf(page).toEqual([1, 2, 3]);
  const choices = await Promise.all(['#example', '#device', '#size'].map((id) => page.inputValue(id)));
  expect(choices).toEqual(['Metaballs', CHECKED, '256']);
  expect(await page.isChecked('#debug')).toBe(false);
});

test.each(['before', 'after'])("a tab that was opened %s another's edit does not overwrite it", async (order) => {
  const first = await open();
  const early = order === 'before' ? await openTab(first.context()) : undefined;
  await type(first, '// first');
  const second = early ?? (await openTab(first.context()));
  await type(second, '// second');
  await textOf(early ?? first, '#notice').toContain('Both versions are kept: this one is now "Julia set (2)"');

  await Promise.all([first.reload(), second.reload()]);
  await expect.poll(() => Promise.all([first, second].map(sourceOf)), PATIENCE).toEqual(['// first', '// second']);
  const third = await openTab(first.context());
  const kept: string[] = [];
  for (const title of ['Julia set', 'Julia set (2)']) {
    await third.selectOption('#example', title);
    kept.push(await sourceOf(third));
  }
  expect(kept.sort()).toEqual(['// first', '// second']);
});

test.each([
  [
    'blocked',
    () => {
      for (const area of ['localStorage', 'sessionStorage']) {
        Object.defineProperty(window, area, {
          get() {
            throw new DOMException('Access is denied', 'SecurityError');
          },
        });
      }
    },
  ],
  [
    'full',
    () => {
      Storage.prototype.setItem = () => {
        throw new DOMException('The quota is exceeded', 'QuotaExceededError');
      };
    },
  ],
])('with %s storage the page says so, draws, and keeps drafts while it is open', async (_, prepare) => {
  const page = await open({ prepare });
  await page.selectOption('#size', '128');
  await type(page, kernelOfRed(1));
  await page.selectOption('#example', { label: 'Game of Life' });
  await page.selectOption('#example', { label: 'Julia set' });
  await firstPixelOf(page).toEqual([1, 2, 3]);
  expect(await page.textContent('#storage-notice')).toContain('blocked or full');
});

test("a link carries a kernel as text, and leaves the visitor's own draft alone", async () => {
  const author = await open({ permissions: ['clipboard-read', 'clipboard-write'] });
  const source = `// é → 😀 </div><img src=x onerror="throw 1">\n${kernelOfRed(7)}`;
  await type(author, source);
  await author.click('#share');
  await textOf(author, '#notice').toContain('Copied');
  const link = new URL(await author.evaluate(() => navigator.clipboard.readText()));
  expect(link.href).toBe(await author.inputValue('#link'));

  const visitor = await open();
  await type(visitor, '// mine');
  await visitor.goto(new URL(link.hash, visitor.url()).href);
  await firstPixelOf(visitor).toEqual([7, 2, 3]);
  await visitor.reload();
  await firstPixelOf(visitor).toEqual([7, 2, 3]);
  expect(await sourceOf(visitor)).toBe(source);
  expect(await visitor.locator('img[src]').count()).toBe(0);

  await type(visitor, kernelOfRed(8));
  await firstPixelOf(visitor).toEqual([8, 2, 3]);
  await visitor.reload();
  await firstPixelOf(visitor).toEqual([8, 2, 3]);
  await visitor.click('#revert');
  expect(await sourceOf(visitor)).toBe(source);
  await visitor.selectOption('#example', { label: 'Julia set' });
  expect(await sourceOf(visitor)).toBe('// mine');
});

test('a damaged or oversized link gets a message, and the page goes on', async () => {
  const whole = fragmentOf(kernelOfRed(7));
  const page = await open({ fragment: whole.slice(0, -3) });
  await textOf(page, '#notice').toContain('This link is damaged');
  await untilDrawn(page);

  const changed = whole.slice(0, 60) + (whole[60] === 'A' ? 'B' : 'A') + whole.slice(61);
  const cases = [
    ...[changed, whole.slice(0, 40), '#kernel=', '#kern', '#kernel=%<b>'].map((each) => [each, 'This link is damaged']),
    ...[fragmentOf(' '.repeat(MAX_SHARED_BYTES + 1)), `#kernel=${'A'.repeat(100_000)}`].map((each) => [
      each,
      'at most 32,768 bytes',
    ]),
  ];
  for (const [fragment, message] of cases) {
    await page.click('#dismiss');
    await page.goto(new URL(fragment, page.url()).href);
    await textOf(page, '#notice').toContain(message);
    expect(await page.inputValue('#example')).toBe('Julia set');
  }
});

test('a kernel can be shared up to the limit, and no further', async () => {
  const page = await open();
  const noise = createHash('shake256', { outputLength: MAX_SHARED_BYTES }).digest('base64');
  const longest = `// ${noise}`.slice(0, MAX_SHARED_BYTES);
  await type(page, longest);
  await page.click('#share');
  await page.waitForSelector('#link');
  const visitor = await openTab(page.context(), new URL(await page.inputValue('#link')).hash);
  expect(await visitor.inputValue('#example')).toMatch(/^Shared kernel/);

  await type(page, `${longest.slice(0, -1)}é`);
  await page.click('#share');
  await textOf(page, '#notice').toContain('it has 32,769 bytes. A link holds at most 32,768 bytes');
});
