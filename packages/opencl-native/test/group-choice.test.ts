import { expect, test } from 'vitest';
import { GroupChoice } from '../src/faults/group-choice.js';

test("a launch gets the group size that NVIDIA's driver 580 was seen to choose", () => {
  const choice = new GroupChoice(256);
  const seen = { 7: 7, 100: 100, 251: 251, 256: 256, 300: 150, 768: 256, 1000: 250, 4096: 256, 10000000: 250 };
  for (const [items, size] of Object.entries(seen)) {
    expect(choice.sizeFor(Number(items))).toEqual([size, 1, 1]);
    expect(choice.sizeFor(Number(items))).toEqual([size, 1, 1]);
  }
});

test.each([257, 1009, 65537])('a prime number of items over the limit is left to the driver: %i', (items) => {
  const choice = new GroupChoice(256);
  choice.sizeFor(64);
  expect(choice.sizeFor(items)).toEqual([0, 0, 0]);
});
