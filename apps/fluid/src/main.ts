import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { deviceDescriptorFor, webgpu } from '@kernelport/webgpu';
import { pointerBrushes, wanderingBrushes } from './brushes.js';
import { createSimulation } from './simulation.js';
import { createView } from './view.js';

const DEFAULT_ROWS = 144;
/** On a slow device the fluid slows down, since longer steps would blur it. */
const LONGEST_STEP_SECONDS = 1 / 30;
const SHORTEST_STEP_SECONDS = 1 / 1000;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const wander = document.querySelector('#wander') as HTMLInputElement;
const status = document.querySelector('#status') as HTMLElement;

async function run(): Promise<void> {
  wander.checked = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) throw new Error('This page needs a browser with WebGPU.');
  // The page opens one device, and lends it to both libraries.
  const device = await adapter.requestDevice(deviceDescriptorFor(adapter));
  const context = await new PluginRegistry([webgpu({ device }), clc()]).createContext();
  const rows = Number(new URLSearchParams(location.search).get('rows') ?? DEFAULT_ROWS);
  const simulation = await createSimulation(context, rows);
  const view = await createView(canvas, device, simulation.ink.getHandle() as GPUTexture);
  const takePointerBrushes = pointerBrushes(canvas, view);
  status.textContent = 'Drag to stir the fluid.';

  let time = 0;
  let lastFrameAt = await new Promise(requestAnimationFrame);
  for (;;) {
    const frameAt = await new Promise(requestAnimationFrame);
    const seconds = Math.min(Math.max((frameAt - lastFrameAt) / 1000, SHORTEST_STEP_SECONDS), LONGEST_STEP_SECONDS);
    lastFrameAt = frameAt;
    time += seconds;
    const wandering = wander.checked ? wanderingBrushes(time, seconds) : [];
    simulation.step([...takePointerBrushes(time, seconds), ...wandering], seconds);
    // The step is then on the device's queue, ahead of the drawing.
    await context.flush();
    view.render();
  }
}

run().catch((error: Error) => {
  status.textContent = error.message;
});
