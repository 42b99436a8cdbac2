/** Renders on every OpenCL device and prints the result. Part-way, it sends a signal to the processes that it is given. */
import { fileURLToPath } from 'node:url';
import { PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { loadScene, render } from '@kernelport/light-tracer';
import { opencl } from '@kernelport/opencl-native';

const { filter = 'opencl,all', victims = [], signal = 'SIGKILL' } = JSON.parse(process.argv[2]);
const scene = await loadScene(
  fileURLToPath(new URL('../../../apps/light-tracer/scenes/still-life.json', import.meta.url)),
);
const context = await new PluginRegistry([opencl()]).createContext({ filter: parseFilter(filter) });
let struck;
const onProgress = ({ shares }) => {
  if (struck || shares.some(({ batches }) => batches < 2)) return;
  struck = performance.now();
  setTimeout(() => {
    for (const pid of victims) process.kill(pid, signal);
  }, 1);
};
const result = await render(context, scene, { width: 48, height: 32, samples: 1024, bounces: 4, onProgress }).then(
  ({ radiance, shares }) => ({ radiance: [...radiance], samples: shares.map(({ items }) => items) }),
  ({ name }) => ({ error: name }),
);
const lost = context.devices.map((device) => context.isLost(device));
console.log(JSON.stringify({ ...result, lost, millisecondsAfter: performance.now() - struck }));
await context.dispose();
