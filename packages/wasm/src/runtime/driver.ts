import type { Compilation, Driver, DriverProgram, ImageDescription, Source } from '@kernelport/core/plugin';
import type { Allocation } from './heap.js';
import { sizeInBytes } from './images.js';
import type { WasmKernel } from './kernel.js';
import { DeviceMemory } from './memory.js';
import type { DriverOptions } from './options.js';
import { compileProgram } from './program.js';
import { WasmQueue } from './queue.js';
import { Scheduler } from './scheduler.js';
import type { SharedMemory } from './shared-memory.js';

export class WasmDriver implements Driver<Allocation, WasmKernel> {
  readonly queue: WasmQueue;
  readonly lost: Promise<string>;
  readonly cancelsLaunches = true;
  readonly closesWhileBusy = true;
  readonly #options: DriverOptions;
  readonly #scheduler: Scheduler;
  readonly #memory: DeviceMemory;

  constructor(options: DriverOptions, shared: SharedMemory | undefined) {
    this.#options = options;
    this.#scheduler = new Scheduler(
      {
        littleEndian: options.byteOrder === 'little',
        timeOrigin: options.profiling ? performance.timeOrigin : undefined,
      },
      shared?.memory,
    );
    this.lost = this.#scheduler.lost;
    this.queue = new WasmQueue(this.#scheduler, options);
    this.#memory = new DeviceMemory(this.#scheduler, this.queue, shared?.maxPages);
  }

  allocate(byteLength: number, contents?: Uint8Array): Allocation {
    return this.#memory.allocate(byteLength, contents);
  }

  allocateImage(image: ImageDescription, contents?: Uint8Array): Allocation {
    const [rowBytes, rows, slices] = sizeInBytes(image, image.size);
    return this.#memory.allocate(rowBytes * rows * slices, contents);
  }

  free(allocation: Allocation): void {
    this.#memory.free(allocation);
  }

  compile(source: Source): Promise<Compilation<DriverProgram<WasmKernel>>> {
    return compileProgram(source, this.#options, this.#scheduler, this.#memory);
  }

  close(): Promise<void> {
    return this.#scheduler.close();
  }
}
