import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { clc } from '@kernelport/clc';
import { DeviceLostError, PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { loadScene, render } from '../dist/index.js';
import { expectSamePicture } from './pictures.js';

const sample = (name) => fileURLToPath(new URL(`../scenes/${name}`, import.meta.url));
const SMALL = { width: 21, height: 13, samples: 24, bounces: 4 };
const POCL = 'platform=portable';

async function renderOn(
  spec,
  scene,
  options,
  plugins = [opencl(), webgpu(), wasm(), wasm({ byteOrder: 'big' }), clc()],
) {
  const context = await new PluginRegistry(plugins).createContext({ filter: parseFilter(spec), profiling: true });
  onTestFinished(() => context.dispose());
  return { context, ...(await render(context, scene, options)) };
}

function sceneOf(description) {
  const folder = mkdtempSync(join(tmpdir(), 'scene-'));
  const path = join(folder, 'scene.json');
  writeFileSync(path, JSON.stringify({ camera: { position: [0.1, 0.2, 0.3], lookAt: [1, 0.7, -4] }, ...description }));
  return loadScene(path).finally(() => rmSync(folder, { recursive: true }));
}

function expectEverywhere(radiance, color) {
  const errors = radiance.map((value, i) => Math.abs(value / color[i % 3] - 1));
  expect(Math.max(...errors)).toBeLessThan(1e-4);
}

test.each(['sphere', sample('cube.obj')])(
  'inside a glowing furnace, radiance is a geometric series (%#)',
  async (shape) => {
    const color = [0.2, 0.5, 0.8];
    const scene = await sceneOf({
      materials: { wall: { color, emission: [1, 1, 1] } },
      objects: [{ shape, material: 'wall', scale: 2 }],
    });
    const { radiance } = await renderOn(POCL, scene, { ...SMALL, samples: 4, bounces: 6 });
    expectEverywhere(
      radiance,
      color.map((albedo) => (1 - albedo ** 7) / (1 - albedo)),
    );
  },
);

test.each(['diffuse', 'metal', 'glass'])('a white %s object vanishes under an even sky', async (kind) => {
  const objects = [{ shape: 'sphere', material: 'white', position: [1, 0.7, -4] }];
  const scene = await sceneOf({ sky: [1, 2, 3], materials: { white: { kind, color: [1, 1, 1] } }, objects });
  expectEverywhere((await renderOn(POCL, scene, { ...SMALL, bounces: 100 })).radiance, [1, 2, 3]);
});

test('a diffuse floor gathers a graded sky by the cosine law', async () => {
  const objects = [{ shape: sample('square.obj'), material: 'floor', scale: 100 }];
  const camera = { position: [0, 1, 0], lookAt: [0, 0, -0.1] };
  const scene = await sceneOf({
    camera,
    sky: [1, 1, 1],
    ground: [0, 0, 0],
    materials: { floor: { color: [1, 1, 1] } },
    objects,
  });
  const { radiance } = await renderOn(POCL, scene, { ...SMALL, samples: 256 });
  // The sky is (1 + cos) / 2, and the mean cosine of cosine-weighted directions is 2/3.
  expect(radiance.reduce((sum, value) => sum + value) / radiance.length).toBeCloseTo(5 / 6, 2);
});

let stillLife;
let reference;
beforeAll(async () => {
  stillLife = await loadScene(sample('still-life.json'));
  const context = await new PluginRegistry([opencl()]).createContext({ filter: parseFilter(POCL) });
  reference = (await render(context, stillLife, SMALL)).radiance;
  await context.dispose();
});

test.each([`${POCL}+platform=oclgrind`, 'webgpu', `wasm,endian=big+${POCL}+wasm,endian=little`])(
  'the picture on %s is the one that a single device gives',
  async (spec) => {
    const { context, radiance, shares } = await renderOn(spec, stillLife, SMALL);
    expectSamePicture(radiance, reference);
    expect(shares.map(({ items }) => items > 0)).toEqual(spec.split('+').map(() => true));
    const { traceEvents } = JSON.parse(await context.exportTrace());
    const traced = traceEvents.filter(({ ph, name, dur }) => ph === 'X' && name === 'trace' && dur >= 0);
    expect(new Set(traced.map(({ pid }) => pid)).size).toBe(shares.length);
  },
);

/** A plugin whose device is lost at its second read, which is its first of real samples. */
function unreliable(plugin) {
  const wrap = (driver) => {
    const read = driver.queue.read.bind(driver.queue);
    let reads = 0;
    driver.queue.read = (...args) => (++reads < 2 ? read(...args) : Promise.reject(new DeviceLostError('unplugged')));
    return driver;
  };
  const discover = async () => {
    const { devices, unavailable } = await plugin.backend.discover();
    return {
      unavailable,
      devices: devices.map(({ description, open }) => ({ description, open: (options) => open(options).then(wrap) })),
    };
  };
  return { ...plugin, backend: { ...plugin.backend, discover } };
}

test('the picture is whole when a device is lost', async () => {
  const { context, radiance } = await renderOn(`wasm+${POCL}`, stillLife, SMALL, [unreliable(wasm()), opencl()]);
  expect(context.devices.map((device) => context.isLost(device))).toEqual([true, false]);
  expectSamePicture(radiance, reference);
});
