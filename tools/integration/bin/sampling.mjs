#!/usr/bin/env node
/** Compares one device's reads and writes of images with the OpenCL specification, for every format, dimension and sampler. */
import { inspect, parseArgs } from 'node:util';
import { PluginRegistry } from '@kernelport/core';
import { makeTarget } from '../test/conformance/target.mjs';
import { Comparison, DIMENSIONS, FORMATS } from '../test/images/compare.mjs';
import { isPoclDeparture } from '../test/images/pocl-departures.mjs';

const USAGE = `Usage: node sampling.mjs [options]
  --device SPEC     the device, as for kernelport --device (default: the best)
  --big-endian      make the wasm device big-endian
  --checked         make the wasm device checked
  --match PATTERN   compare only the images whose "FORMAT DIMENSION" matches
  --tolerance X     how far a filtered value, between -2 and 2, may be off (default: 4e-6; a GPU's filter needs 0.03)`;

const { values: options } = parseArgs({
  options: {
    device: { type: 'string', default: 'fastest' },
    'big-endian': { type: 'boolean' },
    checked: { type: 'boolean' },
    match: { type: 'string', default: '' },
    tolerance: { type: 'string' },
    help: { type: 'boolean' },
  },
});
if (options.help) {
  console.log(USAGE);
  process.exit();
}

const wasm = { byteOrder: options['big-endian'] ? 'big' : 'little', checked: options.checked ?? false };
const { plugins, filter } = await makeTarget({ device: options.device, language: 'opencl-c', wasm });
const context = await new PluginRegistry(plugins).createContext({ filter });
const { name, backend, platform } = context.primaryDevice;
const isPocl = platform.name === 'Portable Computing Language';
const filterTolerance = options.tolerance ? Number(options.tolerance) : undefined;
// OpenCL C 1.2, which is what every native driver has, lacks read_write images.
const comparison = new Comparison(context, { readWrite: backend !== 'opencl', filterTolerance });

const images = DIMENSIONS.flatMap((dimension) => FORMATS.map((format) => [format, dimension]));
const chosen = images.filter((image) => new RegExp(options.match).test(image.join(' ')));
let failures = 0;
for (const [format, dimension] of chosen) {
  const differences = (await comparison.differences(format, dimension)).filter(
    (each) => !(isPocl && isPoclDeparture(each)),
  );
  if (differences.length > 0) failures++;
  const firstOfEachKind = new Map(
    differences.toReversed().map((each) => [inspect([each.operation, each.sampler]), each]),
  );
  for (const difference of firstOfEachKind.values()) console.log(inspect(difference, { breakLength: Infinity }));
}
console.log(`${name}: ${chosen.length - failures} of ${chosen.length} images agree with the specification`);
await context.dispose();
process.exitCode = failures > 0 ? 1 : 0;
