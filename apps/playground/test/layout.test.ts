import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { kernelThat, reuse, servePlayground, sourceOf, textOf, type, untilDrawn } from './support.js';

servePlayground();

function focusOf(page: Page): Promise<string> {
  return page.evaluate(() => document.activeElement.id || document.activeElement.getAttribute('aria-label'));
}

/** WCAG's contrast ratio of two colours that are written as `rgb(r, g, b)`. */
function contrastOf(...colors: [string, string]): number {
  const luminances = colors.map((color) => {
    const [red, green, blue] = color.match(/\d+/g).map((byte) => ((Number(byte) / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  });
  return (Math.max(...luminances) + 0.05) / (Math.min(...luminances) + 0.05);
}

test('Tab and Shift+Tab pass through the editors and change nothing, and Revert keeps the focus', async () => {
  const page = await reuse();
  await type(page, '  // mine');
  const walk = async (key: string, stops: readonly string[]) => {
    for (const stop of stops) {
      await page.keyboard.press(key);
      expect(await focusOf(page)).toBe(stop);
    }
  };
  await walk('Tab', ['output', 'Generated WGSL']);
  await walk('Shift+Tab', ['output', 'Kernel source', 'share', 'revert']);
  expect(await sourceOf(page)).toBe('  // mine');

  await walk('Enter', ['Kernel source']);
  expect(await sourceOf(page)).toContain('palette');
});

test('comments, all other code and line numbers have a contrast of 4.5 or more', async () => {
  const page = await reuse();
  const colors = await page.$$eval('#source :is(.cm-line, .cm-line span, .cm-gutterElement)', (elements) => [
    ...new Set(elements.map((element) => getComputedStyle(element).color)),
  ]);
  const background = await page.$eval('#source .cm-editor', (editor) => getComputedStyle(editor).backgroundColor);
  expect(colors.length).toBeGreaterThan(4);
  for (const color of colors) expect(contrastOf(color, background), color).toBeGreaterThanOrEqual(4.5);
});

test('at every size the picture is on the first screen, all panes have room, and nothing widens the page', async () => {
  const page = await reuse();
  await untilDrawn(page);
  await type(page, kernelThat(`${'x'.repeat(200)};`));
  await textOf(page, '#error').toContain('unknown name');
  await page.click('#share');
  await page.$eval('#device option:checked', (option) => {
    option.textContent = 'A device with a very long name '.repeat(5);
  });
  const sizes = [
    [932, 430],
    [390, 720],
    [320, 568],
    [667, 375],
    [820, 1180],
    [1024, 620],
    [1440, 900],
  ];
  for (const [width, height] of sizes) {
    const label = `${width}×${height}`;
    await page.setViewportSize({ width, height });
    expect(await page.evaluate(() => document.documentElement.scrollWidth), label).toBe(width);
  }
  await page.click('#dismiss');
  for (const [width, height] of sizes) {
    const label = `${width}×${height}`;
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, 0));
    const picture = await page.locator('#picture').boundingBox();
    expect(picture.y + picture.height, label).toBeLessThanOrEqual(height);
    expect(picture.width, label).toBeCloseTo(picture.height, 0);
    for (const pane of ['#source', '#output', '#translation']) {
      await page.locator(pane).scrollIntoViewIfNeeded();
      const box = await page.locator(pane).boundingBox();
      expect(Math.min(box.y + box.height, height) - Math.max(box.y, 0), `${pane} at ${label}`).toBeGreaterThan(100);
    }
  }
});
