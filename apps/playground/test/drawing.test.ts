import { expect, test } from 'vitest';
import {
  BUILT_IN,
  CHECKED,
  expectPicture,
  firstPixelOf,
  pixelsOf,
  reuse,
  servePlayground,
  textOf,
  type,
  untilDrawn,
  WEBGPU,
} from './support.js';

servePlayground();

test('each drawing example gives the same picture on WebGPU and the built-in device', async () => {
  const page = await reuse();
  for (const label of ['Julia set', 'Metaballs', 'Ink clouds', 'Game of Life', 'Photo lens', 'Wet paint']) {
    await page.selectOption('#example', { label });
    const pictures: number[][] = [];
    for (const device of [WEBGPU, BUILT_IN]) {
      await page.selectOption('#device', device);
      await untilDrawn(page);
      expect(await page.textContent('#error'), label).toBe('');
      pictures.push(await pixelsOf(page));
    }
    const [first, second] = pictures;
    expectPicture(first, label);
    // The devices round differently, which a fractal's edge magnifies.
    expect(first.filter((value, i) => Math.abs(value - second[i]) > 8).length, label).toBeLessThan(first.length / 50);
  }
});

test.each([BUILT_IN, WEBGPU])('each frame sees the one before on %s, as a buffer or as an image', async (device) => {
  const page = await reuse(device);
  const next = 'min(before + 2, 10u), min(frame, 4u), 7, 255';
  const kernels = [
    `kernel void draw(global uchar4* pixels, global const uchar4* previous, uint frame) {
      uint before = previous[0].x;
      if (get_global_id(0) + get_global_id(1) == 0) pixels[0] = (uchar4)(${next});
    }`,
    `kernel void draw(write_only image2d_t pixels, global const uchar4* previous, uint frame) {
      uint before = previous[0].x;
      write_imagef(pixels, (int2)0, (float4)(${next}) / 255);
    }`,
    `kernel void draw(global uchar4* pixels, read_only image2d_t previous, uint frame) {
      uint before = rint(255 * read_imagef(previous, (int2)0).x);
      if (get_global_id(0) + get_global_id(1) == 0) pixels[0] = (uchar4)(${next});
    }`,
  ];
  for (const kernel of kernels) {
    await type(page, kernel);
    await firstPixelOf(page).toEqual([2, 0, 7]);
    await page.check('#animate');
    await firstPixelOf(page).toEqual([10, 4, 7]);
    await page.uncheck('#animate');
  }
});

test("the user's own photo is drawn, and a file that is no image is refused", async () => {
  const page = await reuse();
  await page.selectOption('#example', { label: 'Photo lens' });
  await untilDrawn(page);
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 7, height: 3 });
    Object.assign(canvas.getContext('2d'), { fillStyle: 'rgb(10 200 30)' }).fillRect(0, 0, 7, 3);
    return canvas.toDataURL().split(',')[1];
  });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#choose-photo')]);
  await chooser.setFiles({ name: 'green.png', mimeType: 'image/png', buffer: Buffer.from(png, 'base64') });
  await firstPixelOf(page).toEqual([10, 200, 30]);

  await page.setInputFiles('#photo', { name: '<b>.png', mimeType: 'image/png', buffer: Buffer.from('text') });
  await textOf(page, '#notice').toContain('<b>.png is not an image');
});

test('the checked device marks the line of a race, until it is mended', async () => {
  const page = await reuse(CHECKED);
  await page.selectOption('#example', { label: 'Find the race' });
  await textOf(page, '#error').toMatch(/failed its checks:\n {2}kernel\.cl:\d+:\d+: work-item.*tile/);
  expect(await page.locator('#source .cm-line:has(.cm-lintRange-error)').allTextContents()).toContain(
    '  write_imagef(pixels, at, tile[SIDE * SIDE - 1 - mine]);',
  );

  await page.getByText('// barrier').click();
  await page.keyboard.press('ControlOrMeta+/');
  await textOf(page, '#error').toBe('');
  await untilDrawn(page);
  expect(await page.textContent('#error')).toBe('');
  expectPicture(await pixelsOf(page));
});
