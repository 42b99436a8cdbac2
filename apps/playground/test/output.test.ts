import { expect, test } from 'vitest';
import {
  BUILT_IN,
  CHECKED,
  expectPicture,
  firstPixelOf,
  kernelThat,
  open,
  pixelsOf,
  reuse,
  servePlayground,
  textOf,
  type,
  WEBGPU,
} from './support.js';

servePlayground();

test.each([WEBGPU, BUILT_IN, CHECKED])(
  '"Find the bug" has a picture, prints and a failed assertion on %s',
  async (device) => {
    const page = await reuse(device);
    await page.selectOption('#example', { label: 'Find the bug' });
    await textOf(page, '#error').toContain('level <= 1.0f');
    await textOf(page, '#source .cm-lintRange-error >> nth=0').toContain('assert');
    await textOf(page, '#prints').toContain('[0,0] p = -1.00,-1.00, radius = 1.414');
    expectPicture(await pixelsOf(page));
  },
);

test.each([WEBGPU, BUILT_IN])(
  'prints stay text on %s, and those that are hidden or dropped are counted',
  async (device) => {
    const page = await reuse(device);
    await type(page, kernelThat('if (i == 0) PRINT("<img src=x>"); if (i < 300) printf("<b>%d</b>\\n", 7);'));
    await textOf(page, '#prints').toMatch(/<b>7<\/b>\n… and 101 more lines$/);
    expect(await page.locator('#output img, #output b').count()).toBe(0);

    await type(page, kernelThat('for (int n = 0; n < 5; n++) PRINT("%d", n);'));
    await textOf(page, '#prints').toMatch(new RegExp(`\n… and ${5 * 128 * 128 - 200} more lines$`));

    await type(page, kernelThat('for (int n = 0; n < 7; n++) printf("%d %d\\n", i, n);'));
    await textOf(page, '#prints').toMatch(/\n… and at least \d{5} more lines$/);
  },
);

test('PRINT and assert are on from the start, and the page says so when they are off', async () => {
  const page = await open();
  await type(page, kernelThat('PRINT_IF(i == 0, "here"); assert(i != 5);'));
  await textOf(page, '#error').toContain('i != 5');
  expect(await page.textContent('#prints')).toBe('[0,0] here');
  await page.uncheck('#debug');
  await textOf(page, '#hint').toContain('do nothing while "Asserts and prints" is off');
});

test('the prints of early frames stay, and the latest are shown after them', async () => {
  const page = await reuse();
  await page.check('#animate');
  await type(
    page,
    kernelThat(`PRINT_IF(i == 0 && frame == 0, "first");
      PRINT_IF(i < 300 && frame == 2, "flood");
      PRINT_IF(i == 0 && (frame == 4 || frame == 5), "late %u", frame);
      pixels[i] = (uchar4)(min(frame, 8u), 0, 0, 255);`),
  );
  await firstPixelOf(page).toEqual([8, 0, 0]);
  expect(await page.textContent('#prints')).toMatch(
    /^\[0,0\] first\nFrame 2:\n(.* flood\n){199}… and 102 more lines\nFrame 5:\n\[0,0\] late 5$/,
  );
});

test('the WGSL pane shows only what the source in the editor became', async () => {
  const page = await reuse(WEBGPU);
  await type(page, kernelThat('uchar4 plum = (uchar4)(90, 20, 70, 255); pixels[i] = plum;'));
  await firstPixelOf(page).toEqual([90, 20, 70]);
  await textOf(page, '#translation').toContain('plum');

  await type(page, kernelThat('pixels[i] = missing;'));
  await textOf(page, '#error').toMatch(/kernel\.cl:3:13.*missing/);
  await textOf(page, '#source .cm-lintRange-error').toBe('missing');
  expect(await page.textContent('#translation')).toContain('There is no WGSL');

  await page.selectOption('#example', { label: 'Game of Life' });
  await textOf(page, '#translation').toContain('@group');
  await page.selectOption('#example', { label: 'Julia set' });
  await textOf(page, '#error').toContain('missing');
  expect(await page.textContent('#translation')).toContain('There is no WGSL');
});

test('a missing semicolon marks one line', async () => {
  const page = await reuse();
  await type(page, kernelThat('int n = 0\nfor (; n < 3; n++) {\n  pixels[i].x++;\n}'));
  await textOf(page, '#error').toContain("expected ';'");
  expect((await page.textContent('#error')).match(/kernel\.cl:\d+/g)).toEqual(['kernel.cl:3']);
  await expect.poll(() => page.locator('#source .cm-lint-marker-error').count()).toBe(1);
});

test('messages advise only what the page can do', async () => {
  const page = await reuse();
  const cases: [source: string, message: RegExp][] = [
    [kernelThat('pixels[i + 0x20000000] = 1;'), /The device "Built-in, checked" finds the line that is at fault\.$/],
    [kernelThat('to_global(pixels);'), /needs OpenCL C 2.0, and the playground builds OpenCL C 1.2\n/],
    ['@compute fn draw() {}', /The playground does not run WGSL\n/],
    ['#include "noise.h"', /noise\.h.*\. The playground has no files to include\n/],
    ['kernel void draw(float speed) {}', /no value for 'speed'. It knows pixels, previous, photo/],
    [
      'kernel void draw(global half* pixels) {}',
      /^[^.]*\. Declare the parameters like this:\n {2}global uchar4\* pixels/,
    ],
    ['kernel void draw(global uchar4* photo) {}', /like this:\n {2}read_only image2d_t photo$/],
  ];
  for (const [source, message] of cases) {
    await type(page, source);
    await textOf(page, '#error').toMatch(message);
  }
});
