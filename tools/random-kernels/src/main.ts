/** The command line. See README.md. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import type { ComputeContext } from '@kernelport/core';
import { compare, type Mismatch, openDevices } from './compare.js';
import { generate } from './program.js';
import { reduce } from './reduce.js';

const PROGRAMS_PER_BUILD = 10;

const { values: flags } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '100' },
    devices: { type: 'string', default: 'name=pthread webgpu wasm' },
    jobs: { type: 'string', default: '1' },
    reduce: { type: 'boolean', default: false },
    quiet: { type: 'boolean', default: false },
  },
});

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function wholeNumber(name: 'seed' | 'count' | 'jobs'): number {
  if (!/^[1-9]\d{0,8}$/.test(flags[name]))
    refuse(`--${name} takes a whole number from 1 to 999999999, not '${flags[name]}'`);
  return Number(flags[name]);
}

async function report(devices: readonly ComputeContext[], { program, device, description }: Mismatch): Promise<void> {
  console.log(`seed ${program.seed} on ${devices[device].primaryDevice.id}: ${description.split('\n')[0]}`);
  if (flags.quiet) return;
  const pair = [devices[0], devices[device]];
  const shown = flags.reduce
    ? await reduce(program.seed, async (each) => (await compare(pair, [each])).length > 0)
    : program;
  console.log(shown.source);
}

async function check(first: number, count: number, filters: readonly string[]): Promise<boolean> {
  const devices = await openDevices(filters);
  const failed = new Set<number>();
  for (let done = 0; done < count; done += PROGRAMS_PER_BUILD) {
    const length = Math.min(PROGRAMS_PER_BUILD, count - done);
    const programs = Array.from({ length }, (_, k) => generate(first + done + k));
    for (const mismatch of await compare(devices, programs)) {
      failed.add(mismatch.program.seed);
      await report(devices, mismatch);
    }
  }
  const names = devices.map(({ primaryDevice }) => primaryDevice.name).join(', ');
  console.log(`seeds ${first} to ${first + count - 1}: ${count - failed.size} of ${count} agree on ${names}`);
  await Promise.all(devices.map((context) => context.dispose()));
  return failed.size === 0;
}

/** Shares the seeds among processes, since drivers compile on one thread. The last of a repeated option counts. */
async function checkInParallel(first: number, count: number, jobs: number): Promise<boolean> {
  const start = (job: number) => first + Math.floor((job * count) / jobs);
  const shards = Array.from({ length: jobs }, async (_, job) => {
    const share = [`--seed=${start(job)}`, `--count=${start(job + 1) - start(job)}`, '--jobs=1'];
    const [code, signal] = await once(
      spawn(process.execPath, [...process.argv.slice(1), ...share], { stdio: 'inherit' }),
      'exit',
    );
    if (signal) console.log(`the process for ${share.join(' ')} was ended by ${signal}`);
    return code === 0;
  });
  return (await Promise.all(shards)).every(Boolean);
}

const [seed, count] = [wholeNumber('seed'), wholeNumber('count')];
const jobs = Math.min(wholeNumber('jobs'), count);
const filters = flags.devices.trim().split(/\s+/);
if (filters.length < 2)
  refuse('--devices takes two or more filters with spaces between them; the first is the reference');
const agreed = await (jobs > 1 ? checkInParallel(seed, count, jobs) : check(seed, count, filters));
process.exitCode = agreed ? 0 : 1;
