/** What differs between bundlers. tools/packaging runs whole applications. */
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { rollup } from 'rollup';
import * as vite from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import webpack from 'webpack';
import rollupPlugin from '../dist/rollup.js';
import vitePlugin from '../dist/vite.js';
import webpackPlugin from '../dist/webpack.js';
import { evaluate, project } from './support.js';

const SOURCE = '#include "a.h"\nkernel void k(global T* x) {}';
const FILES = {
  'k.cl': SOURCE,
  'a.h': 'typedef int T;',
  'main.js': "export { default as module } from './k.cl'; export { default as text } from './k.cl?raw';",
};
const EXPORTS = { module: { kernelNames: ['k'], headers: { 'a.h': FILES['a.h'] } }, text: SOURCE };
const FAULTY = { ...FILES, 'a.h': '\ntypedef itn T;' };

test('Rollup watches includes, and is told where a mistake is', async () => {
  const folder = project(FILES);
  const bundle = await rollup({ input: join(folder, 'k.cl'), plugins: [rollupPlugin()] });
  expect(bundle.watchFiles).toContain(join(folder, 'a.h'));
  expect((await evaluate((await bundle.generate({})).output[0].code)).default).toMatchObject(EXPORTS.module);

  const faulty = project(FAULTY);
  await expect(rollup({ input: join(faulty, 'k.cl'), plugins: [rollupPlugin()] })).rejects.toMatchObject({
    loc: { file: join(faulty, 'a.h'), line: 2, column: 8 },
    watchFiles: expect.arrayContaining([join(faulty, 'a.h')]),
  });
});

test('an include that is missing is watched for', async () => {
  const folder = project({ 'k.cl': SOURCE });
  await expect(rollup({ input: join(folder, 'k.cl'), plugins: [rollupPlugin()] })).rejects.toMatchObject({
    watchFiles: expect.arrayContaining([join(folder, 'a.h')]),
  });
});

test('Vite keeps ?raw for itself', async () => {
  const build = { ssr: 'main.js', write: false };
  const { output } = await vite.build({ root: project(FILES), logLevel: 'error', plugins: [vitePlugin()], build });
  expect({ ...(await evaluate(output[0].code)) }).toMatchObject(EXPORTS);
});

test("Vite's development server keeps types current with no page open", async () => {
  const root = project({ ...FILES, 'k.cl.d.ts': '' });
  const server = await vite.createServer({ root, cacheDir: 'cache', logLevel: 'error', plugins: [vitePlugin()] });
  onTestFinished(() => server.close());
  /** The watcher may not have started when the file is first written. */
  const typesAfter = (name: string, text: string) => () => {
    writeFileSync(join(root, name), text);
    return readFileSync(join(root, 'k.cl.d.ts'), 'utf8');
  };
  const patiently = { interval: 300, timeout: 60_000 };
  await expect.poll(typesAfter('k.cl', SOURCE), patiently).toContain("BufferOf<'int'>");
  await expect.poll(typesAfter('a.h', 'typedef uint2 T;'), patiently).toContain("BufferOf<'uint2'>");
});

test("a struct's name hides no global from the code for hot reload", async () => {
  const root = project({ 'k.cl': 'typedef struct { int id; } Object; kernel void k(global Object* all) {}' });
  const server = await vite.createServer({ root, cacheDir: 'cache', logLevel: 'error', plugins: [vitePlugin()] });
  onTestFinished(() => server.close());
  const { code } = await server.environments.client.pluginContainer.load(join(root, 'k.cl'));
  const exported = await evaluate(`import.meta.hot = { accept() {}, dispose() {} };\n${code}`);
  expect(exported.Object.size).toBe(4);
  expect(exported.default[Symbol.for('kernelport.onEdit')]).toBeTypeOf('function');
});

function runWebpack(context: string) {
  return promisify(webpack)({
    mode: 'development',
    context,
    entry: './main.js',
    output: { filename: 'main.cjs', path: context, library: { type: 'commonjs2' } },
    module: { rules: [{ resourceQuery: /raw/, type: 'asset/source' }] },
    plugins: [webpackPlugin()],
  });
}

test('webpack keeps ?raw for itself, watches includes, and shows a mistake', async () => {
  const folder = project(FILES);
  const { compilation } = await runWebpack(folder);
  expect([...compilation.fileDependencies]).toContain(join(folder, 'a.h'));
  expect({ ...createRequire(import.meta.url)(join(folder, 'main.cjs')) }).toMatchObject(EXPORTS);
  expect((await runWebpack(project(FAULTY))).toString('errors-only')).toMatch(/a\.h:2:9: error: .*itn/);
});

test('a declaration file that someone wrote is left alone', async () => {
  const folder = project({ ...FILES, 'k.cl.d.ts': 'export {};' });
  const warnings = [];
  await rollup({
    input: join(folder, 'k.cl'),
    plugins: [rollupPlugin()],
    onwarn: ({ message }) => warnings.push(message),
  });
  expect(warnings).toEqual([expect.stringContaining('k.cl.d.ts was not generated')]);
  expect(readFileSync(join(folder, 'k.cl.d.ts'), 'utf8')).toBe('export {};');
});
