// Finishes the build, in the folder that tsc wrote.
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const inDist = (path) => fileURLToPath(new URL(`../dist/${path}`, import.meta.url));

// The worker becomes a string. Bundlers differ in how they find a worker's file, and esbuild does not at all; a string
// needs nothing of them.
const { outputFiles } = await build({
  entryPoints: [inDist('worker/main.js')],
  bundle: true,
  format: 'iife',
  globalName: 'worker',
  target: 'es2022',
  write: false,
});
const source = JSON.stringify(outputFiles[0].text);
await writeFile(inDist('runtime/worker-source.js'), `export const workerSource = ${source};\n`);

// The two parts that load on first use take in the modules under them. Node needs nearly a millisecond for each file,
// which would be a good part of the time to the first result. Error classes stay in one place, for `instanceof`.
await build({
  entryPoints: [inDist('runtime/driver.js'), inDist('runtime/program.js')],
  outdir: inDist('runtime'),
  allowOverwrite: true,
  bundle: true,
  format: 'esm',
  external: ['@kernelport/*', '#threads', '../errors.js', './program.js'],
});
