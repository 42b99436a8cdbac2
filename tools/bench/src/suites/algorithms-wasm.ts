import { fft, filter, map, reduceByKey, topK } from '@kernelport/algorithms';
import { type ComputeBuffer, type ComputeContext, PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { MAP_EXPRESSION } from '../algorithms/elementwise.js';
import { count } from '../algorithms/work.js';
import type { Bench, Suite } from '../bench.js';
import { filterLoop, mapLoop, planFftLoops, reduceByKeyLoop, topKLoop } from '../cpu/array-loops.js';
import { checkValues, randomFloats, randomUints, wordAt } from '../data.js';
import { type Measure, seconds } from '../measure.js';

const THREADS = 2;
const TOP = 100;
const DISTINCT_KEYS = 10_000;
/** Both sides need a few runs before the JavaScript engine has optimised them. */
const WARM_RUNS = 3;

interface Case {
  readonly title: string;
  readonly tolerance?: number;
  /** Gives new buffers, which hold what `loops` gives. */
  run(): Promise<ComputeBuffer<Float32Array | Uint32Array>[]>;
  loops(): ArrayLike<number>[];
}

const CASES = {
  map(context, n) {
    const hosts = [1, 2, 3].map((seed) => randomFloats(n, seed));
    const [a, b, c] = hosts.map((host) => context.createBuffer(host));
    const out = new Float32Array(n);
    return {
      title: `map of 3 × ${count(n)} floats`,
      tolerance: 1e-5,
      run: async () => [await map({ a, b, c }, MAP_EXPRESSION)],
      loops: () => [mapLoop(hosts[0], hosts[1], hosts[2], out)],
    };
  },

  filter(context, n) {
    const [host, out] = [randomFloats(n), new Float32Array(n)];
    const x = context.createBuffer(host);
    return {
      title: `filter of ${count(n)} floats, half kept`,
      run: async () => [await filter({ x, t: 0.5 }, 'x < t')],
      loops: () => [filterLoop(host, 0.5, out)],
    };
  },

  top_k(context, n) {
    const host = randomFloats(n);
    const x = context.createBuffer(host);
    return {
      title: `Top ${TOP} of ${count(n)} floats`,
      run: () => topK(x, TOP).then(({ values, indices }) => [values, indices]),
      loops: () => topKLoop(host, TOP),
    };
  },

  reduce_by_key(context, n) {
    // Like ids, they are too far apart to index an array. With 30 bits, a Map takes them as small integers.
    const hostKeys = randomUints(n, 2).map((word) => wordAt(word % DISTINCT_KEYS) >>> 2);
    const hostValues = randomFloats(n);
    const inputs = [context.createBuffer(hostKeys), context.createBuffer(hostValues)] as const;
    return {
      title: `reduceByKey of ${count(n)} floats, ${count(DISTINCT_KEYS)} keys`,
      tolerance: 1e-5,
      run: () => reduceByKey(...inputs).then(({ keys, values }) => [keys, values]),
      loops: () => reduceByKeyLoop(hostKeys, hostValues),
    };
  },

  fft(context, wanted) {
    const n = 2 ** Math.round(Math.log2(wanted));
    // Small values with a mean of 0 keep every bin near 1 in size, which is what the tolerance assumes.
    const host = randomFloats(2 * n).map((part) => (part - 0.5) / Math.sqrt(n));
    const [z, out] = [context.createBuffer('float2', host), context.createBuffer('float2', n)];
    const transform = planFftLoops(n);
    return {
      title: `FFT of ${count(n)}`,
      tolerance: 1e-5,
      run: async () => [(await fft(z, { out })).as('float')],
      loops: () => [transform(host)],
    };
  },
} satisfies Record<string, (context: ComputeContext, length: number) => Case>;

async function compare(bench: Bench, context: ComputeContext, name: keyof typeof CASES): Promise<void> {
  const { title, tolerance, run, loops }: Case = CASES[name](context, bench.scaled(2e6, 1000));
  const expected = loops();
  for (const [index, result] of (await run()).entries()) {
    const values = await result.read();
    checkValues(`The length of ${name}`, [values.length], () => expected[index].length);
    checkValues(name, values, (i) => expected[index][i], values instanceof Float32Array ? tolerance : 0);
    result.dispose();
  }
  const runAndFinish = async (): Promise<void> => {
    for (const result of await run()) result.dispose();
    await context.finish();
  };
  const [measure, baseline] = [runAndFinish, loops].map(
    (work): Measure =>
      async () =>
        1 / (await seconds(work)),
  );
  for (let i = 0; i < WARM_RUNS; i++) for (const side of [measure, baseline]) await side();
  const baselines = [{ name: 'JavaScript loop', measure: baseline, target: { atLeast: 1 } }];
  await bench.compare({ work: title, name, unit: 'runs/s', measure, baselines, rounds: 15 });
}

export const suite: Suite = {
  description: `array operations on the built-in device with ${THREADS} threads, beside plain JavaScript on one
  Each run is waited for. Inputs and results stay in each side's own memory. The loops reuse their outputs and twiddles.`,
  async run(bench) {
    await using context = await new PluginRegistry([wasm({ threads: THREADS })]).createContext();
    for (const name of bench.chosen(Object.keys(CASES) as (keyof typeof CASES)[])) await compare(bench, context, name);
  },
};
