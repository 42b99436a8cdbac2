import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { driverEnvironment } from './tools/setup/src/environment.mjs';

Object.assign(process.env, driverEnvironment());

export default defineConfig({
  test: {
    include: ['{packages,apps,tools}/*/test/**/*.test.ts'],
    // Software drivers compile slowly on a busy machine; no test depends on being quick.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    // Many tests wait on a browser, an install or a deadline, so one more worker keeps the cores busy.
    maxWorkers: availableParallelism() + 1,
    execArgv: ['--expose-gc'],
    // Built packages are loaded by Node itself, as they are for users.
    server: { deps: { external: [/\/(packages|apps|tools)\/(?!conformance\/)[^/]+\/dist\//] } },
  },
});
