#!/usr/bin/env -S node --expose-gc
/** Runs the conformance suite on one device, with no test framework. */
import { parseArgs } from 'node:util';
import { openSuite } from '@kernelport/conformance';
import { makeTarget } from '../test/conformance/target.mjs';

const USAGE = `Usage: node --expose-gc conformance.mjs [options]
  --device SPEC     the device, as for kernelport --device (default: the best)
  --language NAME   the kernel language; opencl-c on WebGPU goes through clc (default: the device's own)
  --big-endian      make the wasm device big-endian
  --match PATTERN   run only the cases whose names match
  --skip PATTERN    leave out the cases whose names match
  --launches N      launches over which memory must stay flat (default: a million)
  --verbose         list the cases that pass too`;

const { values: options } = parseArgs({
  options: {
    device: { type: 'string', default: 'fastest' },
    language: { type: 'string' },
    'big-endian': { type: 'boolean' },
    match: { type: 'string', default: '' },
    skip: { type: 'string' },
    launches: { type: 'string' },
    verbose: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
if (options.help) {
  console.log(USAGE);
  process.exit();
}

const suite = await openSuite(
  await makeTarget({
    device: options.device,
    language: options.language,
    wasm: options['big-endian'] ? { byteOrder: 'big' } : undefined,
    launches: options.launches ? Number(options.launches) : undefined,
  }),
);
const names = suite.cases.filter((name) => name.match(options.match) && !(options.skip && name.match(options.skip)));
let passed = 0;
for (const name of names) {
  const start = performance.now();
  try {
    await suite.run(name);
    passed++;
    if (options.verbose) console.log(`ok    ${name} (${Math.round(performance.now() - start)} ms)`);
  } catch (error) {
    console.log(`FAIL  ${name}\n${String(error.stack ?? error).replace(/^/gm, '      ')}`);
  }
}
await suite.close();
console.log(`${passed} of ${names.length} cases passed on ${suite.device.id} (${suite.device.name})`);
process.exitCode = passed > 0 && passed === names.length ? 0 : 1;
