/** The routine that computes `fma` in integers, on a device whose own rounds twice. */
import { PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { expect, test } from 'vitest';
import { fma } from '../builtins/references.js';
import { closeAfterTests, openWebGpu } from '../clc/devices.js';
import { doubleOperands, evaluate, floatOperands } from './arithmetic.mjs';

const context = await openWebGpu();
const builtIn = closeAfterTests(await new PluginRegistry([wasm()]).createContext());

// The built-in device takes another way, through doubles, and ../builtins holds that to exact results.
test("a float's gives the bits that the built-in device gives, subnormals included", async () => {
  const [x, y, z] = [1, 2, 3].map((seed) => floatOperands(2 ** 19, seed));
  // Every other addend is near the product's negative, so that most digits cancel.
  for (let i = 0; i < z.length; i += 2) z[i] = -x[i] * y[i] * (1 + ((i % 14) - 6) * 2 ** -(i % 27));
  const [got, wanted] = await Promise.all(
    [context, builtIn].map((on) => evaluate(on, 'float', [x, y, z], ['fma(x, y, z)'])),
  );
  expect(wanted.filter((value) => value !== 0 && Math.abs(value) < 2 ** -126).length).toBeGreaterThan(1000);
  const wrong = got.findIndex((value, i) => !Object.is(value, wanted[i]));
  expect(wrong, `fma(${x[wrong]}, ${y[wrong]}, ${z[wrong]}) is ${got[wrong]}, not ${wanted[wrong]}`).toBe(-1);
});

test("a double's is the exact result, rounded once", async () => {
  const count = 2 ** 15;
  const [[x, y], [z]] = [1, 2].map((seed) => doubleOperands(count, seed));
  for (let i = 0; i < count; i += 2)
    z[i] = -x[i] * y[i] * (i % 8 === 0 ? 2 ** ((i % 230) - 115) : 1 + ((i % 14) - 6) * 2 ** -(i % 57));
  const got = await evaluate(context, 'double', [x, y, z], ['fma(x, y, z)']);
  const wrong = got.findIndex((value, i) => !Object.is(value, fma(x[i], y[i], z[i], 'double')));
  expect(wrong, `fma(${x[wrong]}, ${y[wrong]}, ${z[wrong]}) is ${got[wrong]}`).toBe(-1);
});
