import type { Baseline, Bench, Suite } from '../bench.js';
import { checkValues, randomFloats } from '../data.js';
import { seconds } from '../measure.js';
import { type OpenCLPeers, openWithPeers, type Request } from '../opencl-peers.js';

const ITEMS = 64;
const GROUP = 256;

/** Runs `accumulate` for steps 0, 1, ..., and gives the seconds that it took. */
async function accumulate({ context, program }: OpenCLPeers, count: number, readEach: boolean): Promise<number> {
  const kernel = program.createKernel('accumulate');
  const y = context.createBuffer('uint', ITEMS);
  const x = context.createBuffer(new Uint32Array(ITEMS).fill(1));
  await context.finish();
  const elapsed = await seconds(async () => {
    for (let step = 0; step < count; step++) {
      kernel.launch({ y, x, step }, { global: ITEMS });
      if (readEach) await y.read();
    }
    await context.finish();
  });
  checkValues('accumulate', await y.read(), () => ((count * (count + 1)) / 2) % 2 ** 32);
  for (const resource of [kernel, y, x]) resource.dispose();
  return elapsed;
}

function perCall(work: string, count: number, group = 0): Request {
  return { words: [work, count, group], convert: (elapsed) => (1e6 * elapsed) / count };
}

/** NVIDIA's driver is quicker when it is told the size of a group, which Kernelport does for its caller. */
function withGroup(peers: OpenCLPeers, { words: [work, count] }: Request): Baseline {
  return { ...peers.c(perCall(work, count, ITEMS)), name: 'C, with a group size' };
}

async function compareLaunches(bench: Bench, peers: OpenCLPeers): Promise<void> {
  const launches = bench.scaled(10_000);
  const launch = perCall('launch', launches);
  await bench.compare({
    work: 'Launch, 3 arguments by name, one changing',
    unit: 'µs',
    rounds: 15,
    measure: async () => launch.convert(await accumulate(peers, launches, false)),
    baselines: [peers.c(launch, { atMost: 1.05 }), withGroup(peers, launch), ...peers.python(launch, { atMost: 1 })],
  });
  const trips = bench.scaled(2000);
  const roundTrip = perCall('round-trip', trips);
  await bench.compare({
    work: 'Launch and 256-byte read, awaited',
    unit: 'µs',
    rounds: 15,
    measure: async () => roundTrip.convert(await accumulate(peers, trips, true)),
    baselines: [peers.c(roundTrip, { atMost: 1.15 }), withGroup(peers, roundTrip), ...peers.python(roundTrip)],
  });
}

async function compareSaxpy(bench: Bench, peers: OpenCLPeers): Promise<void> {
  const { context, program } = peers;
  const floats = bench.scaled(2 ** 27, 4 * GROUP);
  const runs = 50;
  const request: Request = { words: ['saxpy', runs, floats], convert: (elapsed) => (12e-9 * floats * runs) / elapsed };
  const kernel = program.createKernel('saxpy');
  const x = context.createBuffer('float', floats);
  const y = context.createBuffer('float', floats);
  const run = async (): Promise<void> => {
    for (let left = runs; left > 0; left--) kernel.launch({ y, x, a: 2 }, { global: floats / 4, local: GROUP });
    await context.finish();
  };
  await bench.compare({
    work: `saxpy on ${floats} floats`,
    unit: 'GB/s',
    measure: async () => {
      // The same data as the peers have, since a card's speed depends a little on it.
      x.fill(1);
      await y.fill(0).wait();
      return request.convert(await seconds(run));
    },
    baselines: [peers.c(request, { atLeast: 0.97 }), ...peers.python(request)],
  });
  const input = randomFloats(floats);
  await x.write(input);
  y.fill(0);
  await run();
  checkValues('saxpy', await y.read(), (index) => 2 * runs * input[index], 1e-5);
}

/** The growth of resident memory over a million launches, once a tenth as many have warmed everything up. */
async function reportGrowth(bench: Bench, peers: OpenCLPeers): Promise<void> {
  const launches = bench.scaled(1_000_000, 10);
  await accumulate(peers, launches / 10, false);
  const before = process.memoryUsage.rss();
  await accumulate(peers, launches, false);
  const figure = (process.memoryUsage.rss() - before) / 2 ** 20;
  bench.report({ work: `Memory growth over ${launches} launches`, unit: 'MiB', figure, target: { atMost: 8 } });
}

export const suite: Suite = {
  description: 'the cost of a launch and of a round trip, a kernel bound by memory, and memory over many launches',
  async run(bench) {
    const peers = await openWithPeers(bench);
    await compareLaunches(bench, peers);
    await reportGrowth(bench, peers);
    await compareSaxpy(bench, peers);
  },
};
