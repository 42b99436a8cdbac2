import { isMainThread, Worker } from 'node:worker_threads';
import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { gles } from '@kernelport/gles';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { simulate } from './simulation.js';

async function report(plugins, options) {
  const step = await simulate(plugins, options);
  console.log(await step());
}

async function main() {
  // In a worker, Dawn runs in a child process.
  if (!isMainThread) return report([webgpu(), clc(), wasm()]);
  await report([opencl(), wasm()]);
  process.once('worker', (worker) => worker.once('message', () => console.log('a worker answered')));
  await report([webgpu(), clc(), wasm()], { long: true });
  await report([wasm()]);
  const { devices } = await new PluginRegistry([gles()]).discover();
  console.log(`gles ${devices.length > 0}`);
  new Worker(process.argv[1]);
}

main();
