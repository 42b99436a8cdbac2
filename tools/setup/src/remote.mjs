/**
 * `npm run remote`: installs PoCL-Remote, and runs the light tracer on two servers, or with `--test` the remote
 * tests, in a network namespace that has only loopback.
 */
import { spawnSync } from 'node:child_process';
import { ensureDrivers } from './drivers.mjs';
import { installFromConda } from './external-tools.mjs';
import { run } from './shell.mjs';
import { build, install } from './workspace.mjs';

// Version 7.1 mostly hangs while it connects.
const PACKAGES = ['pocl-remote=6.0', 'pocl-cpu=6.0'];
const TOOLS = { unshare: 'util-linux', taskset: 'util-linux', ip: 'iproute2' };

const env = { PATH: `${process.env.PATH}:/usr/sbin:/sbin` };
const missing = Object.entries(TOOLS).filter(([tool]) => spawnSync(tool, ['--help'], { env }).error);
if (missing.length > 0) {
  console.error(`This needs Linux, and ${missing.map(([tool, source]) => `${tool} (${source})`).join(', ')}.`);
  process.exit(1);
}

const args = process.argv.slice(2);
const testing = args[0] === '--test';
if (testing) ensureDrivers();
install();
build('@kernelport/remote');
const prefix = installFromConda('pocl-remote', PACKAGES);
const command = testing
  ? ['node_modules/vitest/vitest.mjs', 'run', '--config', 'tools/remote/vitest.config.mjs', ...args.slice(1)]
  : ['tools/remote/dist/main.js', ...args];
run(
  'unshare',
  ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', process.execPath, ...command],
  { env: { ...env, POCL_REMOTE_PREFIX: prefix } },
);
