import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { SMALLEST_SCALE, workloads } from '../applications/workloads.js';
import type { Suite } from '../bench.js';
import type { Row } from '../table.js';

const SCRIPT = fileURLToPath(new URL('../applications/first-result.js', import.meta.url));

/** The times of two processes, one after the other, which start with empty caches: Kernelport's, NVIDIA's and Mesa's. */
async function inTwoProcesses(args: readonly string[]): Promise<[first: number, second: number]> {
  const folder = await mkdtemp(join(tmpdir(), 'kernelport-bench-'));
  const caches = { KERNELPORT_CACHE: folder, __GL_SHADER_DISK_CACHE_PATH: folder, MESA_SHADER_CACHE_DIR: folder };
  const run = async (): Promise<number> => {
    const { stdout } = await promisify(execFile)(process.execPath, [SCRIPT, ...args], {
      env: { ...process.env, ...caches },
    });
    return Number(stdout);
  };
  try {
    return [await run(), await run()];
  } finally {
    await rm(folder, { recursive: true });
  }
}

export const suite: Suite = {
  description: "the time to an application kernel's first result on WebGPU, in a second process beside the first",
  async run(bench) {
    await bench.open('webgpu');
    const rows: Row[] = [];
    for (const [index, make] of workloads.entries()) {
      const [first, figure] = await inTwoProcesses([String(index), bench.device ?? '']);
      const peers = [{ name: 'The first process', figure: first, target: { atMost: 0.33 } }];
      rows.push(bench.report({ work: make(SMALLEST_SCALE).title, unit: 'ms', figure, peers }));
    }
    bench.reportMean(rows, [{ atMost: 0.33 }]);
  },
};
