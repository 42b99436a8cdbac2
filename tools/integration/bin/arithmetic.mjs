/** Compares a device's `double` and `half` arithmetic with JavaScript's. The exit status is 1 if any result differs. */
import { parseArgs } from 'node:util';
import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { doubleMismatches, halfMismatches } from '../test/numbers/arithmetic.mjs';

const { values } = parseArgs({ options: { device: { type: 'string', default: 'webgpu' } } });
const context = await new PluginRegistry([webgpu(), wasm(), clc()]).createContext({
  filter: parseFilter(values.device),
});
const squaring = await context.createProgram('kernel void square(global half* p) { *p *= *p; }').build();
console.log(`half is computed in ${squaring.getTranslation()?.includes('enable f16') ? 'f16' : 'float'}`);
const found = [...(await doubleMismatches(context, 2 ** 20)), ...(await halfMismatches(context, 8))];
console.log([...found, `${context.primaryDevice.name}: ${found.length} operations differ`].join('\n'));
await context.dispose();
process.exitCode = found.length > 0 ? 1 : 0;
