import {
  ArgumentError,
  type BuildOptions,
  type ComputeBuffer,
  type ComputeContext,
  type ContextOptions,
  type Device,
  type DeviceFilter,
  type Kernel,
  type LaunchOptions,
  type Plugin,
  PluginRegistry,
  type Program,
} from '@kernelport/core';
import type { Language } from '@kernelport/core/plugin';
import { glslKernels } from './kernels/glsl.js';
import type { KernelName, KernelSet } from './kernels/kernel-set.js';
import { openclCKernels } from './kernels/opencl-c.js';
import { wgslKernels } from './kernels/wgsl.js';
import type { Target } from './target.js';

const SHIPPED_KERNELS = new Map([
  ['opencl-c', openclCKernels],
  ['wgsl', wgslKernels],
  ['glsl', glslKernels],
]);

/** Enqueues `y += a * x` over the whole of `y`. */
export type Saxpy = (
  y: ComputeBuffer,
  x: ComputeBuffer,
  a: number,
  options?: Partial<LaunchOptions>,
) => ReturnType<Kernel['launch']>;

export interface ExtraContextOptions extends ContextOptions {
  /** Stands in for the target's plugins. */
  readonly plugins?: readonly Plugin[];
}

/** What a case works with: the target's device, a context on it, and the suite's kernels, each built once. */
export class Fixture {
  readonly device: Device;
  readonly language: Language;
  readonly kernels: KernelSet;
  readonly #built = new Map<string, Promise<Program>>();
  readonly #cleanUps: (() => Promise<void>)[] = [];

  private constructor(
    readonly target: Target,
    readonly registry: PluginRegistry,
    /** Shared by all cases. A case that makes a command fail, or changes the context, opens its own. */
    readonly context: ComputeContext,
  ) {
    this.device = context.primaryDevice;
    const name = target.language ?? this.device.nativeLanguages[0];
    const language = registry.languages.find((candidate) => candidate.name === name);
    if (!language || !this.device.languages.includes(name)) {
      throw new ArgumentError(`${this.device.id} runs ${this.device.languages.join(', ')}, not ${name}`);
    }
    const kernels = target.kernels ?? SHIPPED_KERNELS.get(name);
    if (!kernels) throw new ArgumentError(`The suite ships no kernels in ${name}: give them as the target's "kernels"`);
    this.language = language;
    this.kernels = kernels;
  }

  static async open(target: Target): Promise<Fixture> {
    const { plugins, filter = (devices) => devices } = target;
    const registry = new PluginRegistry(plugins);
    const first: DeviceFilter = (devices) => filter(devices).slice(0, 1);
    const context = await registry.createContext({ filter: Object.assign(first, filter) });
    try {
      return new Fixture(target, registry, context);
    } catch (error) {
      await context.dispose();
      throw error;
    }
  }

  /** Another context on the device, which lasts until the case ends. */
  async openContext({ plugins, ...options }: ExtraContextOptions = {}): Promise<ComputeContext> {
    const registry = plugins ? new PluginRegistry(plugins) : this.registry;
    const onDevice: DeviceFilter = (devices) => devices.filter(({ id }) => id === this.device.id);
    const filter = Object.assign(onDevice, { backends: [this.device.backend] });
    const context = await registry.createContext({ filter, ...options });
    this.defer(() => context.dispose());
    return context;
  }

  /** Runs `cleanUp` when the case ends, however it does. */
  defer(cleanUp: () => Promise<void>): void {
    this.#cleanUps.unshift(cleanUp);
  }

  /** An unbuilt program in the language under test. */
  program(source: string | string[], context = this.context): Program {
    return context.createProgram(source, { language: this.language.name });
  }

  /** A fresh object for one of the suite's kernels. */
  async kernel(name: KernelName, context = this.context): Promise<Kernel> {
    const source = this.kernels[name];
    const program = await (context === this.context ? this.built(source) : this.program(source, context).build());
    return program.createAllKernels()[0];
  }

  /** A program of the shared context, which is built the first time that a case asks for it. */
  built(source: string): Promise<Program> {
    const program = this.#built.get(source) ?? this.program(source).build();
    this.#built.set(source, program);
    return program;
  }

  async saxpy(context = this.context): Promise<Saxpy> {
    const kernel = await this.kernel('saxpy', context);
    return (y, x, a, options) => kernel.launch([y, x, a, y.length], { global: y.length, ...options });
  }

  /** The `reverse` kernel, and the items in each of its groups: 64, unless the driver allows this kernel fewer. */
  async reverse(): Promise<{ kernel: Kernel; items: number }> {
    const kernel = await this.kernel('reverse');
    const { maxItems } = kernel.getWorkGroupInfo(this.device);
    if (maxItems >= 64) return { kernel, items: 64 };
    const items = 2 ** Math.floor(Math.log2(maxItems));
    const program = await this.program(this.kernels.reverse).build({ defines: { GROUP_ITEMS: items } });
    return { kernel: program.createAllKernels()[0], items };
  }

  floats(values: readonly number[], context = this.context): ComputeBuffer<Float32Array> {
    return context.createBuffer(Float32Array.from(values));
  }

  /** The `VALUE` that a kernel from the set's `constant` was built with. */
  async constantOf(kernel: Kernel): Promise<number> {
    const result = kernel.context.createBuffer('uint', 1);
    kernel.launchTask([result]);
    return (await result.read())[0];
  }

  /** Builds a program from the set's `constant`, and runs it. */
  async buildConstant(program: Program, options?: BuildOptions): Promise<number> {
    return this.constantOf((await program.build(options)).createAllKernels()[0]);
  }

  async runCleanUps(): Promise<void> {
    for (const cleanUp of this.#cleanUps.splice(0)) await cleanUp();
  }

  async close(): Promise<void> {
    await this.runCleanUps();
    await this.context.dispose();
  }
}
