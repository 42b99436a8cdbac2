/** Tuning results that a release stored for the built-in device, by file name. Like the binaries, they are never replaced. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sort, tunedSettings } from '@kernelport/algorithms';
import { type ComputeContext, type Plugin, PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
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

test('an algorithm is built with its stored settings', async () => {
  const keys = context.createBuffer(Uint32Array.of(3, 1, 2));
  await sort(keys);
  expect(await keys.read()).toEqual(Uint32Array.of(1, 2, 3));
  expect(built.join('\n')).toMatch(/#define ITEMS 262144\b/);
});
