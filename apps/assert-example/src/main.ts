import { parseArgs } from 'node:util';
import { assertPrint, KernelAssertionError } from '@kernelport/assert-print';
import { clc } from '@kernelport/clc';
import { ArgumentError, type ComputeContext, PluginRegistry } from '@kernelport/core';
import { deviceFilter, parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';

const USAGE = `Usage: assert-example [options]

Runs a kernel that prints and asserts, first in a debug build and then with NDEBUG.

  --device SPEC   where to run: an OpenCL platform and device such as 0:0, or any filter (default: the best device)
  --groups N      the number of work-groups (default: 2)
  --items N       the number of work-items in a group (default: 4)`;

const KERNEL_FILE = new URL('../kernels/example.cl', import.meta.url);

interface Range {
  readonly global: number;
  readonly local: number;
}

function parseCount(option: string, text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new ArgumentError(`--${option} must be a whole number from 1; got "${text}"`);
  return Number(text);
}

async function runSquares(context: ComputeContext, range: Range, debug: boolean): Promise<BigUint64Array> {
  const program = await (await context.loadProgram(KERNEL_FILE)).build({ debug });
  const out = context.createBuffer('ulong', range.global);
  program.createKernel('squares').launch({ out, count: range.global }, range);
  return out.read();
}

async function showDebugBuild(context: ComputeContext, range: Range): Promise<void> {
  console.log('\nDebug build');
  try {
    await runSquares(context, range, true);
  } catch (error) {
    if (!(error instanceof KernelAssertionError)) throw error;
    console.log(error.message);
    const [first, ...others] = error.failures;
    if (first.globalId[0] === range.global - 1 && others.length === 0) return;
  }
  throw new Error('Only the last work-item should have failed an assertion');
}

async function showReleaseBuild(context: ComputeContext, range: Range): Promise<void> {
  console.log('\nRelease build, with NDEBUG');
  const squares = await runSquares(context, range, false);
  const wrong = squares.findIndex((square, id) => square !== BigInt(id) ** 2n);
  if (wrong >= 0) throw new Error(`The square of ${wrong} came out as ${squares[wrong]}`);
  console.log(`No prints and no assertions; all ${squares.length} squares are right`);
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      device: { type: 'string' },
      groups: { type: 'string', default: '2' },
      items: { type: 'string', default: '4' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(USAGE);
  const local = parseCount('items', values.items);
  const range = { global: parseCount('groups', values.groups) * local, local };

  const debugging = assertPrint({ onPrint: ({ globalId, text }) => console.log(`item ${globalId[0]}: ${text}`) });
  const registry = new PluginRegistry([opencl(), webgpu(), wasm(), clc(), deviceFilter(), debugging]);
  const filter = values.device === undefined ? undefined : parseFilter(values.device);
  const context = await registry.createContext({ filter });
  try {
    console.log(`Running on ${context.primaryDevice.id} (${context.primaryDevice.name})`);
    await showDebugBuild(context, range);
    await showReleaseBuild(context, range);
  } finally {
    await context.dispose();
  }
}

main().catch((error: Error) => {
  console.error(`assert-example: ${error.message}`);
  process.exitCode = 1;
});
