import { afterAll, expect, test } from 'vitest';
import { openPage } from '../support/browser.js';

const { call, problems, close } = await openPage({
  module: `export * from './test/textures/all-cases.mjs';`,
  canvas: true,
});
afterAll(close);

test.for([
  ['textures', 'own'],
  ['sharing', 'lent'],
  ['pictures', 'own'],
  ['pictures', 'built-in'],
  ['pictures', 'big-endian'],
  ['canvases', 'own'],
  ['canvases', 'lent'],
])('the cases for %s pass in Chromium, with the %s device', async ([group, kind]) => {
  expect(await call('runGroup', group, kind)).toEqual([]);
  // Only one of the formats that the cases try can be the preferred one.
  expect(problems.filter((problem) => !problem.includes('different format than is preferred'))).toEqual([]);
});
