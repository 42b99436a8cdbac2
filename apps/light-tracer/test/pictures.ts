import { expect } from 'vitest';

/**
 * Devices round differently, so a rare path that grazes an edge goes another way. Any other fault, such as a sample
 * taken twice, changes nearly every pixel.
 */
export function expectSamePicture(got, expected) {
  expect(got.length).toBe(expected.length);
  const errors = Array.from(got, (value, i) => Math.abs(value - expected[i]) / (expected[i] + 0.01)).sort(
    (a, b) => a - b,
  );
  expect(errors[Math.floor(errors.length * 0.75)]).toBeLessThan(1e-4);
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(1e-3);
}
