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

async function runOnTwoServers(victims) {
  const servers = await startServers(2);
  onTestFinished(() => servers[Symbol.dispose]());
  return runClient(servers.clientEnvironment, { victims: victims.map((i) => servers.processes[i].pid) });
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

test('when a server is killed, the other finishes the picture', async () => {
  const { radiance, lost, millisecondsAfter } = await runOnTwoServers([1]);
  console.log(`The picture was whole ${millisecondsAfter.toFixed(0)} ms after the kill`);
  expect(lost).toEqual([false, true]);
  expectSamePicture(radiance, local.radiance);
});

test('when every server is killed, the call rejects', async () => {
  const { error, lost, millisecondsAfter } = await runOnTwoServers([0, 1]);
  console.log(`The call rejected ${millisecondsAfter.toFixed(0)} ms after the kill`);
  expect([error, lost]).toEqual(['DeviceLostError', [true, true]]);
});
