/** The command's options. README.md describes them. */
import { parseArgs } from 'node:util';
import { type Size, sizes } from './program.js';
import { FLOAT_BITS, type FloatName } from './types.js';

export interface Options {
  readonly seed: number;
  readonly count: number;
  readonly size: Size;
  readonly floats: readonly FloatName[];
  readonly devices: readonly string[];
  readonly jobs: number;
  readonly seconds: number;
  readonly reduce: boolean;
  readonly quiet: boolean;
  readonly save: string | undefined;
}

function wholeNumber(name: string, text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new Error(`--${name} takes a number from 1 to 999999999, not '${text}'`);
  return Number(text);
}

/** In one order, so that the order of the list does not change a seed's program. */
function floatNames(text: string): FloatName[] {
  const given = text.split(',');
  if (!given.every((name) => Object.hasOwn(FLOAT_BITS, name))) {
    throw new Error(`--floats takes any of half, float and double, with commas between them, not '${text}'`);
  }
  return (Object.keys(FLOAT_BITS) as FloatName[]).filter((name) => given.includes(name));
}

export function readOptions(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: 'string', default: '1' },
      count: { type: 'string', default: '100' },
      size: { type: 'string', default: 'large' },
      floats: { type: 'string', default: 'float' },
      devices: { type: 'string', default: 'name=pthread webgpu wasm' },
      jobs: { type: 'string', default: '1' },
      seconds: { type: 'string' },
      reduce: { type: 'boolean', default: false },
      quiet: { type: 'boolean', default: false },
      save: { type: 'string' },
    },
  });
  const devices = values.devices.trim().split(/\s+/);
  if (devices.length < 2) throw new Error('--devices takes two or more filters with spaces between them');
  if (!sizes.includes(values.size as Size)) throw new Error(`--size is small, large or loops, not '${values.size}'`);
  return {
    seed: wholeNumber('seed', values.seed),
    count: wholeNumber('count', values.count),
    size: values.size as Size,
    floats: floatNames(values.floats),
    devices,
    jobs: wholeNumber('jobs', values.jobs),
    seconds: values.seconds === undefined ? Number.POSITIVE_INFINITY : wholeNumber('seconds', values.seconds),
    reduce: values.reduce,
    quiet: values.quiet,
    save: values.save,
  };
}
