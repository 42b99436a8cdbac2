import type {
  ConstantPlacement,
  ImageKey,
  LaunchShape,
  WasmModule,
  WasmProgramHandle,
} from '@kernelport/clc/internal/wasm';
import type { Source } from '@kernelport/core/plugin';
import type { Allocation } from './heap.js';
import type { DeviceMemory } from './memory.js';
import type { Subject } from './outcome.js';
import type { Scheduler } from './scheduler.js';

/** A kernel's WebAssembly for one shape of launch, which the device's workers have been given. */
export interface LoadedModule extends Omit<WasmModule, 'bytes' | 'checks' | 'constants' | 'prints'> {
  readonly id: number;
  readonly subject: Subject;
}

/** One of a program's kernels. */
export interface KernelReference {
  readonly index: number;
  readonly name: string;
  /** The formats and samplers that it is compiled for, if it uses any. */
  readonly images?: ImageKey;
}

let lastModuleId = 0;

/** It fails only when the device is lost or closed, which every later command tells. */
function unawaited(task: Promise<void>): void {
  task.catch(() => {});
}

/** Has a program's kernels compiled, and puts their modules and the program's constant variables on the device. */
export class ModuleLoader {
  /** Allocated for the first module. */
  #constants: Allocation | undefined;
  #areConstantsWritten = false;

  constructor(
    private readonly program: WasmProgramHandle,
    private readonly source: Source,
    private readonly constantBytes: number,
    private readonly scheduler: Scheduler,
    private readonly memory: DeviceMemory,
  ) {}

  async load({ index, name, images }: KernelReference, shape: LaunchShape): Promise<LoadedModule> {
    return this.#install(name, await this.program.call('module', index, shape, this.#placeConstants(), images));
  }

  /** Compiles on the calling thread, however long that takes. */
  loadNow({ index, name, images }: KernelReference, shape: LaunchShape): LoadedModule {
    return this.#install(name, this.program.callNow('module', index, shape, this.#placeConstants(), images));
  }

  /** The launches already given still run. */
  unload({ id }: LoadedModule): void {
    unawaited(this.scheduler.perform(() => this.scheduler.channel.unload(id)));
  }

  release(): void {
    if (this.#constants) this.memory.free(this.#constants);
  }

  #placeConstants(): ConstantPlacement {
    if (this.constantBytes === 0) return { address: 0, isFilled: true };
    this.#constants ??= this.memory.allocate(this.constantBytes);
    return { address: this.#constants.address, isFilled: this.#areConstantsWritten };
  }

  #install(name: string, { bytes, checks, constants, prints, ...facts }: WasmModule): LoadedModule {
    const { channel } = this.scheduler;
    if (constants) {
      const { address } = this.#constants as Allocation;
      unawaited(this.scheduler.perform(() => channel.write(address, constants)));
      this.#areConstantsWritten = true;
    }
    const id = ++lastModuleId;
    channel.load({ id, name, bytes, checks });
    return { ...facts, id, subject: { name, source: this.source, prints } };
  }
}
