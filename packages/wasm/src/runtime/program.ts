/** The launch half of a program. The compile half is in clc, which runs it in a worker if the source is large. */
import { openWasmProgram } from '@kernelport/clc/internal/wasm';
import type { Compilation, DriverProgram, Source } from '@kernelport/core/plugin';
import { WasmKernel } from './kernel.js';
import type { DeviceMemory } from './memory.js';
import { ModuleLoader } from './modules.js';
import type { DriverOptions } from './options.js';
import type { Scheduler } from './scheduler.js';

/** Checks a program. Its kernels become WebAssembly when they are launched. */
export async function compileProgram(
  source: Source,
  options: DriverOptions,
  scheduler: Scheduler,
  memory: DeviceMemory,
): Promise<Compilation<DriverProgram<WasmKernel>>> {
  const { channel } = scheduler;
  const handle = openWasmProgram({
    source: { text: source.text, flags: source.flags },
    byteOrder: options.byteOrder,
    checked: options.checked,
    sharedMemory: channel.view !== undefined,
  });
  const build = await handle.call('build');
  if (!build.kernels) return { program: undefined, messages: build.messages };

  const loader = new ModuleLoader(handle, source, build.constantBytes, scheduler, memory);
  const resources = { options, channel, memory, loader };
  const kernels = build.kernels.map((facts, index) => new WasmKernel(facts, index, resources));

  function release(): void {
    for (const kernel of kernels) kernel.release();
    loader.release();
  }

  return { program: { kernels, release }, messages: build.messages, failedKernels: build.failedKernels };
}
