import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { clc } from '@kernelport/clc';
import { ArgumentError, PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { checkOutput, checkTraceOutput } from './outputs.js';
import { writePng } from './png.js';
import { describeShare, progressBar } from './progress.js';
import { render } from './render.js';
import { loadScene } from './scene.js';

const SAMPLE_SCENE = fileURLToPath(new URL('../scenes/still-life.json', import.meta.url));

const USAGE = `Usage: light-tracer [SCENE.json] [options]

Renders a scene, by default the sample one, on all of the chosen devices.

  --out FILE.png    where the picture goes (default: light-tracer.png)
  --width N         up to 8192 (default: 640)
  --height N        up to 8192 (default: 400)
  --samples N       paths for each pixel (default: 128)
  --bounces N       up to 100 (default: 8)
  --device SPEC     all, gpu, opencl,all, gpu+wasm, … (default: KERNELPORT_DEVICE, or else all)
  --trace FILE      also write a trace of the devices' work, for Perfetto`;

function count(name: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new ArgumentError(`--${name} is a whole number from ${min} to ${max}; got "${text}"`);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      out: { type: 'string', default: 'light-tracer.png' },
      width: { type: 'string', default: '640' },
      height: { type: 'string', default: '400' },
      samples: { type: 'string', default: '128' },
      bounces: { type: 'string', default: '8' },
      device: { type: 'string', default: process.env.KERNELPORT_DEVICE || 'all' },
      trace: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(USAGE);
  if (positionals.length > 1) throw new ArgumentError(`Give one scene.\n\n${USAGE}`);
  if (!/\.png$/i.test(values.out))
    throw new ArgumentError(`The picture is a PNG, so --out must end in .png: ${values.out}`);
  const settings = {
    width: count('width', values.width, 1, 8192),
    height: count('height', values.height, 1, 8192),
    samples: count('samples', values.samples, 1, 2 ** 24),
    bounces: count('bounces', values.bounces, 0, 100),
  };
  // Checked first, so that a bad path does not waste a long render.
  await checkOutput(values.out);
  if (values.trace !== undefined) await checkTraceOutput(values.trace, values.out);

  const scene = await loadScene(positionals[0] ?? SAMPLE_SCENE);
  const registry = new PluginRegistry([opencl(), webgpu(), wasm(), clc()]);
  await using context = await registry.createContext({
    filter: parseFilter(values.device),
    profiling: values.trace !== undefined,
  });
  const { radiance, shares, milliseconds } = await render(context, scene, {
    ...settings,
    onProgress: progressBar(process.stderr),
  });
  await writePng(values.out, radiance, settings.width, settings.height);
  if (values.trace !== undefined) await writeFile(values.trace, await context.exportTrace());
  for (const share of shares)
    console.log(describeShare(share, settings.samples) + (context.isLost(share.device) ? ', then lost' : ''));
  console.log(`Wrote ${values.out}: ${scene.shapes.length} shapes, ${(milliseconds / 1000).toFixed(2)} s`);
}

main().catch((error: Error) => {
  console.error(`light-tracer: ${error.message}`);
  process.exitCode = 1;
});
