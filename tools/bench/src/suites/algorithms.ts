import type { ComputeContext, Device } from '@kernelport/core';
import { WORK, type WorkName } from '../algorithm-work.js';
import type { Baseline, Bench, Suite } from '../bench.js';
import { seconds } from '../measure.js';
import type { Peer } from '../peer.js';

type Library = 'PyTorch' | 'CuPy' | 'PyOpenCL' | 'CLBlast';

/** The peers for each work, with the least ratio to each. */
type LeastRatios = Readonly<Record<WorkName, Partial<Record<Library, number>>>>;

const OPENCL_GPU: LeastRatios = {
  sum: { PyTorch: 1 },
  sum_and_wait: { PyTorch: 1 },
  scan: { PyTorch: 1 },
  sort: { CuPy: 0.6 },
  histogram: { PyTorch: 1, CuPy: 1 },
  matmul: { PyTorch: 0.8 },
};

const WEBGPU: LeastRatios = {
  sum: { PyTorch: 0.9 },
  sum_and_wait: { PyTorch: 0.9 },
  scan: { PyTorch: 0.7 },
  sort: { CuPy: 0.3 },
  histogram: { PyTorch: 0.7, CuPy: 0.7 },
  matmul: { PyTorch: 0.6 },
};

const OPENCL_CPU: LeastRatios = {
  sum: { PyOpenCL: 1 },
  sum_and_wait: { PyOpenCL: 1 },
  scan: { PyOpenCL: 1 },
  sort: { PyOpenCL: 1 },
  histogram: {},
  matmul: { CLBlast: 1 },
};

const NO_PEERS: LeastRatios = { sum: {}, sum_and_wait: {}, scan: {}, sort: {}, histogram: {}, matmul: {} };

/** Whole quads of floats, and whole words of bytes. */
const SIZE_STEP = 4;

function targetsFor({ backend, type }: Device): LeastRatios {
  if (backend === 'opencl') return type === 'gpu' ? OPENCL_GPU : OPENCL_CPU;
  return type === 'gpu' ? WEBGPU : NO_PEERS;
}

async function startPeers(bench: Bench, device: Device): Promise<Map<string, Peer>> {
  const libraries = new Set(Object.values(targetsFor(device)).flatMap(Object.keys));
  const start = async (library: string): Promise<[string, Peer]> => {
    const place = library === 'PyTorch' || library === 'CuPy' ? [] : [device.platform.index, device.index];
    return [library, await bench.peer('algorithms_python.py', [library.toLowerCase(), ...place])];
  };
  return new Map(await Promise.all([...libraries].map(start)));
}

async function compare(
  bench: Bench,
  context: ComputeContext,
  peers: Map<string, Peer>,
  name: WorkName,
  share: number,
): Promise<void> {
  const device = context.primaryDevice;
  const work = WORK[name];
  const size = Math.ceil((work.size * (bench.scale * share) ** (1 / work.power)) / SIZE_STEP) * SIZE_STEP;
  const runs = device.type === 'gpu' ? Math.round(20 / share) : 1;
  const toRate = (time: number): number => work.amount(size) / time;
  const baselines = Object.entries(targetsFor(device)[name]).map(
    ([library, atLeast]): Baseline => ({
      name: library,
      measure: (peers.get(library) as Peer).measure([name, size, runs], toRate),
      target: { atLeast },
    }),
  );
  // The peers make their data and compile meanwhile.
  const warmed = Promise.allSettled(
    baselines.map(({ measure }) => (typeof measure === 'string' ? undefined : measure())),
  );
  const { run, check } = work.prepare(context, size);
  const runAndFinish = async (count: number): Promise<void> => {
    for (let i = 0; i < count; i++) await run();
    await context.finish();
  };
  const measure = async (): Promise<number> => {
    // The first run after a peer's pays for the GPU's switch between processes, so it is not timed. Peers do the same.
    await runAndFinish(1);
    return toRate((await seconds(() => runAndFinish(runs))) / runs);
  };
  await runAndFinish(1);
  await check();
  await warmed;
  await bench.compare({
    work: work.title(size),
    unit: work.unit,
    measure,
    baselines,
    rounds: device.type === 'gpu' ? 7 : 3,
  });
}

export const suite: Suite = {
  description:
    'reduce, scan, sort, histogram and matmul with their default settings, in full and at a tenth of the work',
  async run(bench) {
    const context = await bench.open();
    const peers = await startPeers(bench, context.primaryDevice);
    for (const share of [1, 0.1]) {
      for (const name of Object.keys(WORK) as WorkName[]) await compare(bench, context, peers, name, share);
    }
  },
};
