import { compile } from '@kernelport/clc/internal';
import type { Compilation, DriverProgram, Source } from '@kernelport/core/plugin';
import { Constants } from './constants.js';
import { WasmKernel } from './kernel.js';
import type { DeviceMemory } from './memory.js';
import type { DriverOptions } from './options.js';
import type { Scheduler } from './scheduler.js';
import type { ProgramResources } from './variants.js';

let lastModuleId = 0;

/** Checks a program. Its kernels become WebAssembly when they are launched. */
export function compileProgram(
  source: Source,
  options: DriverOptions,
  scheduler: Scheduler,
  memory: DeviceMemory,
): Compilation<DriverProgram<WasmKernel>> {
  const { byteOrder } = options;
  const { module, signatures, messages } = compile(source, { fp64: 'native', int64Atomics: true, byteOrder });
  if (!module) return { program: undefined, messages };

  const { channel } = scheduler;
  const constants = new Constants(memory, byteOrder === 'little');
  const loaded: number[] = [];
  const resources: ProgramResources = {
    source,
    options,
    channel,
    memory,
    constants,
    load(name, { bytes, checks }) {
      const id = ++lastModuleId;
      channel.load({ id, name, bytes, checks });
      loaded.push(id);
      return id;
    },
  };

  function release(): void {
    constants.release();
    const unloaded = scheduler.perform(() => {
      for (const id of loaded) channel.unload(id);
    });
    // It fails only when the workers are gone, and their modules with them.
    unloaded.catch(() => {});
  }

  const kernels = module.kernels.map((definition, index) => new WasmKernel(definition, signatures[index], resources));
  return { program: { kernels, release }, messages };
}
