import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DRIVERS, kernelOf, open } from './support.js';

const page = readFileSync(new URL('../../../../docs/driver-faults.md', import.meta.url), 'utf8');
const wordsOf = (cell: string): Int32Array => Int32Array.from(cell.split(','), Number);

test('the cases that the docs give for random kernels have the stated results on a sound driver', async () => {
  const rows = page.split('\n').filter((line) => /^\| \d+ \|/.test(line));
  expect(rows).not.toEqual([]);
  const context = await open(DRIVERS.PoCL);
  for (const row of rows) {
    const [, seed, , , body, before, after] = row.split('|');
    const words = context.createBuffer(wordsOf(before));
    (await kernelOf(context, `kernel void k(global int* w) { ${body.replaceAll('`', '')} }`, 'k')).launchTask([words]);
    expect(await words.read(), seed).toEqual(wordsOf(after));
  }
});
