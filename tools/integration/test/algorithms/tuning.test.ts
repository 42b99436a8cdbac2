import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tune, tuneAlgorithm, tunedSettings } from '@kernelport/algorithms';
import { ArgumentError, BuildError } from '@kernelport/core';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { runScript } from '../support/script.js';
import { checkHistogram, checkMatmul, checkReduce, checkScan, checkSort } from './references.js';
import { DEVICES, open, useContext, wasmDescribedAs } from './support.js';

const cache = mkdtempSync(join(tmpdir(), 'kernelport tuning é-'));
vi.stubEnv('KERNELPORT_CACHE', cache);
afterAll(() => rmSync(cache, { recursive: true }));

const fixture = useContext(DEVICES.wasm);
const candidates = [{ cost: 3 }, { cost: 1 }, { cost: 2 }];

/** Tunes against a clock that each run advances by its candidate's cost. */
function tuneByCost(name) {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  return tune(fixture.context, { name, candidates }, ({ cost }) => () => {
    now += cost;
  });
}

function costInNewProcess(name) {
  return runScript(`
    import { tunedSettings } from '@kernelport/algorithms';
    import { PluginRegistry } from '@kernelport/core';
    import { wasm } from '@kernelport/wasm';
    const context = await new PluginRegistry([wasm()]).createContext();
    console.log((await tunedSettings(context, ${JSON.stringify({ name, candidates })})).cost);`).stdout;
}

test('the first candidate serves until the fastest is known', async () => {
  const task = { name: 'first', candidates };
  expect(await tunedSettings(fixture.context, task)).toBe(candidates[0]);
  const { best, trials } = await tuneByCost('first');
  expect(trials.map(({ milliseconds }) => milliseconds)).toEqual([3, 1, 2]);
  expect(best).toBe(candidates[1]);
  expect(await tunedSettings(fixture.context, task)).toBe(best);
  expect(await tunedSettings(fixture.context, { ...task, candidates: [{ cost: 7 }] })).toEqual({ cost: 7 });
});

test('a result holds for one driver', async () => {
  await tuneByCost('driver');
  const upgraded = await open([wasmDescribedAs({}, { driverVersion: 'next' })]);
  onTestFinished(() => upgraded.dispose());
  expect(await tunedSettings(upgraded, { name: 'driver', candidates })).toBe(candidates[0]);
});

test('another process finds the result, and survives a damaged file', async () => {
  await tuneByCost('../kept');
  expect(costInNewProcess('../kept')).toBe('1');
  for (const file of readdirSync(join(cache, 'tuning'))) writeFileSync(join(cache, 'tuning', file), '{"cost":');
  expect(costInNewProcess('../kept')).toBe('3');
});

test('a candidate that does not build is passed over, unless all are', async () => {
  const trial = async (defines) => {
    const program = await fixture.context.createProgram('kernel void f(void) { int a[SIZE]; }').build({ defines });
    return () => program.createKernel('f').launchTask();
  };
  const { best, trials } = await tune(
    fixture.context,
    { name: 'builds', candidates: [{ SIZE: -1 }, { SIZE: 1 }] },
    trial,
  );
  expect(best).toEqual({ SIZE: 1 });
  expect(trials[0].error).toBeInstanceOf(BuildError);
  await expect(tune(fixture.context, { name: 'builds', candidates: [{ SIZE: -1 }] }, trial)).rejects.toThrow(
    BuildError,
  );
});

test.each([
  () => tunedSettings(fixture.context, { name: '', candidates }),
  () => tunedSettings(fixture.context, { name: 'none', candidates: [] }),
  () => tunedSettings(fixture.context, { name: 'nested', candidates: [{ tile: [1, 2] }] }),
  () => tune(fixture.context, { name: 'untimed', candidates }, () => 5),
  () => tuneAlgorithm(fixture.context, 'toString'),
])('a bad task is refused (%#)', (call) => expect(call()).rejects.toThrow(ArgumentError));

const view = { length: 70_001, offset: 0, seed: 2 };

test.each([
  ['reduce', () => checkReduce(fixture.context, 'uint', 'sum', view)],
  ['scan', () => checkScan(fixture.context, 'uint', 'sum', {}, view)],
  ['sort', () => checkSort(fixture.context, 'uint', undefined, view)],
  ['histogram', () => checkHistogram(fixture.context, 'uchar', { bins: 256, min: 0, max: 256 }, view)],
  ['matmul', () => checkMatmul(fixture.context, { m: 33, n: 36, k: 9 })],
])('every candidate of %s runs, and the chosen one is right', async (name, check) => {
  const { trials } = await tuneAlgorithm(fixture.context, name, { length: 256 });
  expect(trials.length).toBeGreaterThan(1);
  expect(trials.filter(({ error }) => error)).toEqual([]);
  await check();
});
