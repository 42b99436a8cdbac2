/** A process that does each job that it is sent. Drivers compile on one thread, and may crash. */
import { on } from 'node:events';
import { compare, openDevices } from './compare.js';
import { readOptions } from './options.js';
import { generate, type Program } from './program.js';
import { reduce } from './reduce.js';

/** A program on which one device differs from the reference. */
export interface Finding {
  readonly seed: number;
  /** The device's position in `--devices`. */
  readonly device: number;
  readonly description: string;
}

export interface Report {
  readonly findings: readonly Finding[];
  readonly devices: readonly { readonly name: string; readonly seconds: number }[];
}

const options = readOptions(process.argv.slice(2));
const requests = on(process, 'message');
process.on('disconnect', () => process.exit());
const devices = await openDevices(options.devices).catch((error: Error) => {
  console.error(error.message);
  process.exit(2);
});

const jobs = {
  async compare(seeds: readonly number[]): Promise<Report> {
    const programs = seeds.map((seed) => generate(seed, options.size, options.floats));
    const { mismatches, seconds } = await compare(devices, programs);
    return {
      findings: mismatches.map(({ program: { seed }, device, description }) => ({
        seed,
        device,
        description: `seed ${seed} on ${devices[device].primaryDevice.id}: ${description.split('\n')[0]}`,
      })),
      devices: devices.map(({ primaryDevice: { id, name } }, k) => ({ name: `${id} ${name}`, seconds: seconds[k] })),
    };
  },

  /** Gives the smallest source found by the deadline, which is a time as `Date.now()` gives it. */
  async reduce({ seed, device, deadline }: Finding & { readonly deadline: number }): Promise<string> {
    const showsFault = async (trial: Program) =>
      Date.now() < deadline && (await compare([devices[0], devices[device]], [trial])).mismatches.length > 0;
    return (await reduce(generate(seed, options.size, options.floats), showsFault)).source;
  },
};

export type Jobs = typeof jobs;

process.send?.('ready');
for await (const [{ job, input }] of requests) process.send?.(await jobs[job as keyof Jobs](input));
