/** Prints the milliseconds from loading a workload's kernel to its first result. Arguments: its index, and a device. */
import { Bench } from '../bench.js';
import { seconds } from '../measure.js';
import { buildKernel, createArguments } from './load.js';
import { SMALLEST_SCALE, workloads } from './workloads.js';

const [index, device] = process.argv.slice(2);
const bench = new Bench(device, 1);
const context = await bench.open('webgpu');
const workload = workloads[Number(index)](SMALLEST_SCALE);
const { args, buffers } = createArguments(context, workload);
const firstWord = buffers[0].subarray(0, 4);
await firstWord.read();

const elapsed = await seconds(async () => {
  (await buildKernel(context, workload)).launch(args, workload.range);
  await firstWord.read();
});
console.log(1000 * elapsed);
await bench.close();
