/** Tuning results that a release stored for the built-in device, by file name. Like the binaries, they are never replaced. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sort, tune, tunedSettings } from '@kernelport/algorithms';
import { type ComputeContext, type Plugin, PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { wasmDescribedAs } from '../algorithms/support.js';
import files from './format-1-tuning.json' with { type: 'json' };

const built: string[] = [];
const recordSources: Plugin = {
  name: 'record-sources',
  contract: 1,
  instrument: { apply: async ({ text }) => void built.push(text) },
};

let cache: string;
let context: ComputeContext;

beforeAll(async () => {
  cache = mkdtempSync(join(tmpdir(), 'kernelport-stored-'));
  mkdirSync(join(cache, 'tuning'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cache, 'tuning', name), text);
  vi.stubEnv('KERNELPORT_CACHE', cache);
  context = await new PluginRegistry([wasm(), recordSources]).createContext();
});

afterAll(async () => {
  await context.dispose();
  rmSync(cache, { recursive: true });
});

test("a user's task finds its stored settings", async () => {
  const candidates = [16, 32].map((tile) => ({ tile, unroll: true, order: 'rows' }));
  expect(await tunedSettings(context, { name: 'blur 640×480', candidates })).toBe(candidates[1]);
});

/** Sorts enough keys to need the tuned kernels, and gives the sources that were built. */
async function sourcesOfSort(on: ComputeContext): Promise<string> {
  const ascending = Uint32Array.from({ length: 5000 }, (_, i) => i);
  built.length = 0;
  expect(await (await sort(on.createBuffer(ascending.toReversed()))).read()).toEqual(ascending);
  return built.join('\n');
}

test('an algorithm is built with its stored settings', async () => {
  expect(await sourcesOfSort(context)).toMatch(/#define ITEMS 262144\b/);
});

test.each([
  [512, 12, 13],
  [256, 32, 31],
  [256, 24, 23],
  [256, 16, 19],
])("a GPU's stored sort of %i by %i becomes its successor, of %i", async (group, items, successor) => {
  const gpu = wasmDescribedAs({}, { type: 'gpu', name: `Tuned for ${items}` });
  await using tuned = await new PluginRegistry([gpu, recordSources]).createContext();
  await tune(tuned, { name: 'kernelport/sort', candidates: [{ group, items, ballots: false }] }, () => () => {});
  const sources = await sourcesOfSort(tuned);
  expect(sources).toContain(`#define GROUP ${group}\n`);
  expect(sources).toContain(`#define ITEMS ${successor}\n`);
});
