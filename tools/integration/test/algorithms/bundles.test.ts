import { fileURLToPath } from 'node:url';
import * as algorithms from '@kernelport/algorithms';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

/** The files of kernels that each export may bring: its own, then those that it builds on. */
const KERNEL_FILES: Record<string, RegExp[]> = {
  map: [/^elementwise\/map-/],
  mapReduce: [/^reduction\/reduce-/],
  filter: [/^elementwise\/filter-/],
  reduce: [/^reduction\/reduce-/, /^reduction\/(axis|team)-/],
  scan: [/^reduction\/scan-/, /^reduction\/(reduce|look-back)-/],
  reduceByKey: [/^reduction\/(key|run|table)-/, /^reduction\/(axis|team)-/, /^sorting\/(?!select|top)/],
  histogram: [/^histogram\//, /^random\/atomic-float-/],
  sort: [/^sorting\/(?!select|top)/],
  argsort: [/^sorting\/(?!select|top)/],
  topK: [/^sorting\//],
  gather: [/^rearranging\/gather-/],
  transpose: [/^rearranging\/transpose-/],
  random: [/^random\/kernels/, /^random\/random-header/],
  headers: [/^random\/.*header/],
  fft: [/^fft\//],
  matmul: [/^matmul\//],
  releaseScratch: [],
  tune: [],
  tunedSettings: [],
};

/** The package's files of OpenCL C that add to a bundle of one export, but for the helpers that all share. */
async function kernelFilesWith(name: string): Promise<string[]> {
  const { metafile } = await build({
    stdin: {
      contents: `export { ${name} } from '@kernelport/algorithms';`,
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    },
    bundle: true,
    format: 'esm',
    external: ['@kernelport/core'],
    metafile: true,
    write: false,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  return Object.entries(inputs)
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /algorithms\/dist\/(\w+\/.*(?:kernel|header).*)$/.exec(path)?.[1] ?? []);
}

test('every export is listed, but for the tuner of them all', () => {
  expect([...Object.keys(KERNEL_FILES), 'tuneAlgorithm'].sort()).toEqual(Object.keys(algorithms).sort());
});

test.each(Object.entries(KERNEL_FILES))(
  'a bundle of %s holds no kernels that it does not run',
  async (name, allowed) => {
    const files = await kernelFilesWith(name);
    expect(files.filter((file) => !allowed.some((pattern) => pattern.test(file)))).toEqual([]);
    if (allowed.length > 0) expect(files).toContainEqual(expect.stringMatching(allowed[0]));
  },
);
