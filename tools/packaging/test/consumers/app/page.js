import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { simulate } from './simulation.js';

/** How many workers have answered. One that cannot start is silently done without. */
globalThis.answered = 0;
globalThis.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    this.addEventListener('message', () => globalThis.answered++, { once: true });
  }
};

globalThis.start = async (backend, options) => {
  globalThis.step = await simulate(backend === 'wasm' ? [wasm()] : [webgpu(), clc()], options);
  return globalThis.step();
};

const FILES = {
  saxpy: new URL('../saxpy.cl', import.meta.url),
  particles: new URL('./kernels/particles.cl', import.meta.url),
};

/** Builds a file as an application without the plugin does. */
globalThis.buildByUrl = async (name) => {
  const context = await new PluginRegistry([wasm()]).createContext();
  const program = await context.loadProgram(FILES[name]);
  return program.build().then(
    ({ kernelNames }) => kernelNames.join(),
    ({ message }) => message,
  );
};
