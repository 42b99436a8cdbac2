import { statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { clc } from '@kernelport/clc';
import { ArgumentError, PluginRegistry } from '@kernelport/core';
import { deviceFilter, parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { filterImage, MAX_RADIUS } from './filter.js';
import { readImage, writePng } from './image.js';

const USAGE = `Usage: image-filter INPUT OUTPUT.png [options]

Blurs a PNG or JPEG, or finds its edges, and writes a PNG.

  --filter blur|edges   what to do (default: blur)
  --radius N            how many pixels the blur reaches, 1 to ${MAX_RADIUS} (default: 6)
  --device SPEC         where to run: gpu, opencl, webgpu, wasm, 1:0, … (default: the best device)`;

function sameFile(first: string, second: string): boolean {
  const [a, b] = [first, second].map((path) => statSync(path, { throwIfNoEntry: false, bigint: true }));
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      filter: { type: 'string', default: 'blur' },
      radius: { type: 'string', default: '6' },
      device: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(USAGE);
  const { filter, radius, device } = values;
  const [input, output] = positionals;
  if (positionals.length !== 2) throw new ArgumentError(`Give an input file and an output file.\n\n${USAGE}`);
  if (filter !== 'blur' && filter !== 'edges') throw new ArgumentError(`The filter is blur or edges; got "${filter}"`);
  if (!/\.png$/i.test(output)) throw new ArgumentError(`The output is a PNG, so its name must end in .png: ${output}`);
  if (sameFile(input, output)) throw new ArgumentError(`${output} is the input; give the output another name`);

  const image = await readImage(input);
  const registry = new PluginRegistry([opencl(), webgpu(), wasm(), clc(), deviceFilter()]);
  const context = await registry.createContext({ filter: device === undefined ? undefined : parseFilter(device) });
  try {
    await writePng(output, await filterImage(context, image, { filter, radius: Number(radius) }));
    const { id, name } = context.primaryDevice;
    console.log(`Wrote ${output}: ${filter}, ${image.width} × ${image.height}, on ${id} (${name})`);
  } finally {
    await context.dispose();
  }
}

main().catch((error: Error) => {
  console.error(`image-filter: ${error.message}`);
  process.exitCode = 1;
});
