import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { type ComputeContext, PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { loadScene, render, type Scene } from '@kernelport/light-tracer';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import type { Bench, Suite } from '../bench.js';
import { checkValues } from '../data.js';

const SCENE = new URL('../scenes/still-life.json', import.meta.resolve('@kernelport/light-tracer'));
const PICTURE = { width: 320, height: 200, bounces: 8 };

interface SplitComparison {
  readonly work: string;
  readonly registry: PluginRegistry;
  readonly together: string;
  readonly alone: string;
  readonly samples: number;
  readonly atLeast: number;
}

async function compareSplit(
  bench: Bench,
  scene: Scene,
  { work, registry, together, alone, samples, atLeast }: SplitComparison,
): Promise<void> {
  await using many = await registry.createContext({ filter: parseFilter(together) });
  await using one = await registry.createContext({ filter: parseFilter(alone) });
  for (const { id, name, driverVersion } of many.devices) bench.devices.add(`${id} ${name}, ${driverVersion}`);
  const brightness: number[] = [];
  const measure = async (context: ComputeContext): Promise<number> => {
    const { radiance, milliseconds } = await render(context, scene, { ...PICTURE, samples });
    brightness.push(radiance.reduce((sum, value) => sum + value) / radiance.length);
    return (PICTURE.width * PICTURE.height * samples) / milliseconds / 1e3;
  };
  await bench.compare({
    work: `${work}, ${samples} samples`,
    unit: 'M paths/s',
    rounds: 3,
    measure: () => measure(many),
    baselines: [{ name: `${one.primaryDevice.name} alone`, measure: () => measure(one), target: { atLeast } }],
  });
  checkValues(work, brightness, () => brightness[0], 1e-3);
}

export const suite: Suite = {
  description: 'The light tracer on two devices, beside one of them alone',
  async run(bench) {
    const scene = await loadScene(fileURLToPath(SCENE));
    const threads = Math.max(1, Math.floor(availableParallelism() / 4));
    await compareSplit(bench, scene, {
      work: `Two built-in devices of ${threads} threads`,
      registry: new PluginRegistry([wasm({ threads }), wasm({ threads })]),
      together: 'wasm:0:0+wasm:1:0',
      alone: 'wasm:0:0',
      samples: bench.scaled(16 * threads),
      atLeast: 1.8,
    });
    await compareSplit(bench, scene, {
      work: 'A GPU beside the CPU',
      registry: new PluginRegistry([opencl()]),
      together: 'gpu+cpu',
      alone: 'gpu',
      samples: bench.scaled(16_384),
      atLeast: 0.95,
    });
  },
};
