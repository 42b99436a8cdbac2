import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Suite } from '../bench.js';
import type { FirstBuild } from '../first-build.js';
import { median } from '../measure.js';
import type { SOURCES } from '../sources.js';

const SCRIPT = fileURLToPath(new URL('../first-build.js', import.meta.url));
const BACKENDS = ['wasm', 'webgpu', 'opencl'];

const PROGRAMS: readonly { kind: keyof typeof SOURCES; name: string; rounds: number }[] = [
  { kind: 'smallKernel', name: 'a small kernel', rounds: 7 },
  { kind: 'manyKernels', name: '10,000 lines of small kernels', rounds: 3 },
  { kind: 'longKernel', name: '10,000 lines of one kernel', rounds: 3 },
];

async function inNewProcesses(rounds: number, args: readonly string[]): Promise<FirstBuild[]> {
  const runs: FirstBuild[] = [];
  while (runs.length < rounds) {
    const { stdout } = await promisify(execFile)(process.execPath, [SCRIPT, ...args]);
    runs.push(JSON.parse(stdout));
  }
  return runs;
}

export const suite: Suite = {
  description: "a process's first build of OpenCL C, up to the first result: its time and its longest stall",
  async run(bench) {
    for (const backend of BACKENDS) {
      // `--device` may leave a backend with no device.
      if (!(await bench.open(backend).catch(() => undefined))) continue;
      for (const { kind, name, rounds } of PROGRAMS) {
        const runs = await inNewProcesses(rounds, [backend, kind, bench.device ?? '']);
        const figure = median(runs.map(({ milliseconds }) => milliseconds));
        bench.report({ work: `First result on ${backend}: ${name}`, unit: 'ms', figure });
        if (kind === 'smallKernel') continue;
        const stall = Math.max(...runs.map(({ stall }) => stall));
        const work = `Longest event-loop stall on ${backend}: ${name}`;
        bench.report({ work, unit: 'ms', figure: stall, target: { atMost: 10 } });
      }
    }
    if (bench.rows.length === 0) throw new Error(`No device matches ${bench.device}`);
  },
};
