/** A process that compares each batch of seeds that it is sent. Drivers compile on one thread, and may crash. */
import { on } from 'node:events';
import { compare, type Mismatch, openDevices } from './compare.js';
import { readOptions } from './options.js';
import { generate, type Program } from './program.js';
import { reduce } from './reduce.js';

/** The answer to a batch. */
export interface Report {
  readonly failedSeeds: readonly number[];
  readonly devices: readonly { readonly name: string; readonly seconds: number }[];
}

const options = readOptions(process.argv.slice(2));
const batches = on(process, 'message');
process.on('disconnect', () => process.exit());
const devices = await openDevices(options.devices).catch((error: Error) => {
  console.error(error.message);
  process.exit(2);
});

async function print({ program, device, description }: Mismatch): Promise<void> {
  console.log(`seed ${program.seed} on ${devices[device].primaryDevice.id}: ${description.split('\n')[0]}`);
  if (options.quiet) return;
  const showsFault = async (trial: Program) =>
    (await compare([devices[0], devices[device]], [trial])).mismatches.length > 0;
  console.log((options.reduce ? await reduce(program, showsFault) : program).source);
}

for await (const [seeds] of batches) {
  const programs = (seeds as number[]).map((seed) => generate(seed, options.size));
  const { mismatches, seconds } = await compare(devices, programs);
  for (const mismatch of mismatches) await print(mismatch);
  const report: Report = {
    failedSeeds: [...new Set(mismatches.map(({ program }) => program.seed))],
    devices: devices.map(({ primaryDevice }, k) => ({ name: primaryDevice.name, seconds: seconds[k] })),
  };
  process.send?.(report);
}
