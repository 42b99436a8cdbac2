import { chmod, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Plugin } from '@kernelport/core';
import type { Backend, FoundDevice } from '@kernelport/core/plugin';
import { equal, ok, series } from '../assert.js';
import { type Cases, when } from '../case.js';
import type { Fixture } from '../fixture.js';
import { runInProcess } from './run-in-process.js';
import { include, saveSource, scratchFolder } from './scratch.js';

/** The same plugin, but it tells when a driver compiles from source, and whether it could load a binary instead. */
function watchCompiler(plugin: Plugin, onCompile: (hasBinaries: boolean) => void): Plugin {
  const original = plugin.backend;
  if (!original) return plugin;
  const watch = (found: FoundDevice): FoundDevice => ({
    description: found.description,
    async open(options) {
      const driver = await found.open(options);
      const compile = driver.compile.bind(driver);
      driver.compile = (...args) => {
        onCompile(driver.loadBinary !== undefined && !driver.cachesPrograms);
        return compile(...args);
      };
      return driver;
    },
  });
  const discover: Backend['discover'] = async () => {
    const { devices, unavailable } = await original.discover();
    return { devices: devices.map(watch), unavailable };
  };
  return { ...plugin, backend: { name: original.name, languages: original.languages, discover } };
}

/** Builds and runs in a registry of its own, so that only the disk can remember an earlier build. */
async function buildWithCache(fixture: Fixture, directory: string, plugins = fixture.target.plugins): Promise<void> {
  const context = await fixture.openContext({ plugins, cache: { directory } });
  equal(await fixture.buildConstant(fixture.program(fixture.kernels.constant(fixture.kernels.declare(4)), context)), 4);
  await context.dispose();
}

export const cacheCases: Cases = {
  async 'a file is compiled once for the same options in any order'(fixture) {
    const folder = await scratchFolder(fixture);
    let compilations = 0;
    const plugins = fixture.target.plugins.map((plugin) => watchCompiler(plugin, () => compilations++));
    const context = await fixture.openContext({ plugins, cache: { directory: join(folder, 'cache') } });
    const path = await saveSource(fixture, join(folder, 'main'), fixture.kernels.constant(''));
    const program = await context.loadProgram(path);
    equal(await fixture.buildConstant(program, { options: '-D VALUE=8 -D OTHER=1' }), 8);
    const first = compilations;
    equal(await fixture.constantOf(await context.createKernel(path, program.kernelNames[0], '-DOTHER=1 -DVALUE=8')), 8);
    equal(compilations, first, 'The number of compilations');
  },

  async 'a header edited after a cached build is rebuilt'(fixture) {
    const folder = await scratchFolder(fixture);
    const context = await fixture.openContext({ cache: { directory: join(folder, 'cache') } });
    const path = await saveSource(fixture, join(folder, 'main'), fixture.kernels.constant(include(fixture, 'value')));
    for (const value of [7, 9, 7]) {
      await saveSource(fixture, join(folder, 'value'), fixture.kernels.declare(value));
      equal(await fixture.buildConstant(await context.loadProgram(path)), value);
    }
  },

  async 'a driver that has binaries, and no cache of its own, loads them from the disk'(fixture) {
    const directory = await scratchFolder(fixture);
    await buildWithCache(fixture, directory);
    const check = (hasBinaries: boolean) => ok(!hasBinaries, 'the second build to load a binary, but it compiled');
    await buildWithCache(
      fixture,
      directory,
      fixture.target.plugins.map((plugin) => watchCompiler(plugin, check)),
    );
  },

  async 'a corrupt cache does not stop a build'(fixture) {
    const directory = await scratchFolder(fixture);
    await buildWithCache(fixture, directory);
    for (const damage of [
      (bytes: Uint8Array) => bytes.subarray(0, bytes.length >> 1),
      (bytes: Uint8Array) => bytes.fill(0xa5, bytes.length >> 1),
    ]) {
      const entries = await readdir(directory, { recursive: true, withFileTypes: true });
      for (const path of entries.filter((entry) => entry.isFile()).map((file) => join(file.parentPath, file.name))) {
        await writeFile(path, damage(await readFile(path)));
      }
      await buildWithCache(fixture, directory);
    }
  },

  async 'a cache that cannot be written does not stop a build'(fixture) {
    const readOnly = await scratchFolder(fixture);
    await chmod(readOnly, 0o555);
    await buildWithCache(fixture, readOnly);
    // Root ignores permissions, but even root cannot make a directory inside a file.
    const file = await saveSource(fixture, join(await scratchFolder(fixture), 'file'), '');
    await buildWithCache(fixture, join(file, 'cache'));
  },

  ...when((fixture) => fixture.target.module !== undefined, {
    async 'eight processes can share a cache'(fixture) {
      const directory = await scratchFolder(fixture);
      await Promise.all(series(8, () => runInProcess(fixture, { scenario: 'build', directory })));
      await buildWithCache(fixture, directory);
    },
  }),
};
