// Makes the worker, as tsc wrote it, into a string. Bundlers differ in how they find a worker's file, and esbuild does
// not at all; a string needs nothing of them.
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const inDist = (path) => fileURLToPath(new URL(`../dist/${path}`, import.meta.url));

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
