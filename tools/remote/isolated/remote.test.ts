import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { expectSamePicture } from '../../../apps/light-tracer/test/pictures.js';
import { startServers } from '../dist/servers.js';

/** It rejects unless the client ends by itself, with status 0. */
async function runClient(env, options) {
  const client = fileURLToPath(new URL('client.mjs', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [client, JSON.stringify(options)], {
    env,
    timeout: 150_000,
  });
  return JSON.parse(stdout);
}

async function runOnTwoServers(victims, signal) {
  const servers = await startServers(2);
  onTestFinished(() => servers[Symbol.dispose]());
  return runClient(servers.clientEnvironment, { victims: victims.map((i) => servers.processes[i].pid), signal });
}

let local;
beforeAll(async () => {
  local = await runClient(process.env, { filter: 'opencl' });
});

test('two servers share the samples and give the local picture', async () => {
  const { radiance, samples } = await runOnTwoServers([]);
  expect(samples.map((count) => count > 0)).toEqual([true, true]);
  expectSamePicture(radiance, local.radiance);
});

test('when a server freezes, the other finishes the picture', async () => {
  const { radiance, lost, millisecondsAfter } = await runOnTwoServers([1], 'SIGSTOP');
  console.log(`The picture was whole ${millisecondsAfter.toFixed(0)} ms after the freeze`);
  expect(lost).toEqual([false, true]);
  expectSamePicture(radiance, local.radiance);
});

// A PoCL 6.0 server ends its own session, silently, when its link to another of the client's servers breaks.
test.each([
  ['one server is', [1]],
  ['both servers are', [0, 1]],
])('when %s killed, the call rejects', async (_, victims) => {
  const { error, lost, millisecondsAfter } = await runOnTwoServers(victims);
  console.log(`The call rejected ${millisecondsAfter.toFixed(0)} ms after the kill`);
  expect([error, lost]).toEqual(['DeviceLostError', [true, true]]);
});
