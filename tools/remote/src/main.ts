/** Runs the light tracer on two servers. Its arguments are the tracer's. */
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { startServers } from './servers.js';

const tracer = fileURLToPath(new URL('main.js', import.meta.resolve('@kernelport/light-tracer')));

using servers = await startServers(2);
const { status } = spawnSync(process.execPath, [tracer, '--device', 'opencl,all', ...process.argv.slice(2)], {
  env: servers.clientEnvironment,
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
