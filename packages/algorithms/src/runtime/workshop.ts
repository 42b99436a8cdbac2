import { BuildError, type ComputeContext, type Device, type Kernel } from '@kernelport/core';
import { currentRevision, recall, type TuningSettings } from '../tuning/memory.js';
import { mayTakePtx } from './devices.js';
import { ScratchPool } from './scratch.js';

export type Defines = Readonly<Record<string, string | number>>;

/** A program's source and how to build it. */
export interface Recipe {
  /** With the defines, it tells this program from all others. */
  readonly name: string;
  readonly source: string | (() => string);
  readonly language?: 'wgsl';
  readonly defines: Defines;
}

export type Kernels = Readonly<Record<string, Kernel>>;

/** The device that an algorithm is shaped for. */
export interface Target {
  readonly device: Device;
  /** Whether it runs the variants with inline PTX. */
  readonly ptx: boolean;
}

/** An algorithm's ways to run on a device. The first is the default. */
export interface Tunable<S extends TuningSettings> {
  readonly name: string;
  candidates(target: Target): readonly S[];
}

/** It builds from Volta on, which has all that the PTX variants rely on. OpenCL C has no macro for a GPU's generation. */
const PTX_PROBE = `kernel void probe(global uint *p) {
  __asm__ volatile("st.relaxed.gpu.global.u32 [%0], 0;" :: "l"(p) : "memory");
}`;

/** What the algorithms keep for one device of one context: programs, settings and scratch memory. */
export class Workshop {
  readonly pool: ScratchPool;
  readonly #programs = new Map<string, Kernels>();
  readonly #settings = new Map<Tunable<TuningSettings>, { revision: number; settings: TuningSettings }>();
  #target: Promise<Target> | undefined;

  constructor(
    private readonly context: ComputeContext,
    private readonly device: Device,
  ) {
    this.pool = new ScratchPool(context, device);
  }

  async build({ name, source, language, defines }: Recipe): Promise<Kernels> {
    const key = `${name} ${Object.values(defines).join(';')}`;
    const known = this.#programs.get(key);
    if (known) return known;
    const text = typeof source === 'string' ? source : source();
    const program = this.context.createProgram(text, { name: `kernelport-${name}`, language });
    await program.build({ defines, devices: [this.device], debug: false });
    const kernels = Object.fromEntries(program.kernelNames.map((kernel) => [kernel, program.createKernel(kernel)]));
    this.#programs.set(key, kernels);
    return kernels;
  }

  target(): Promise<Target> {
    this.#target ??= this.#takesPtx().then((ptx) => ({ device: this.device, ptx }));
    return this.#target;
  }

  /** The tuned settings, or else the default ones. */
  async settings<S extends TuningSettings>(tunable: Tunable<S>): Promise<S> {
    const known = this.#settings.get(tunable);
    const revision = currentRevision();
    if (known?.revision === revision) return known.settings as S;
    const settings = await recall(this.device, tunable.name, tunable.candidates(await this.target()));
    this.#settings.set(tunable, { revision, settings });
    return settings;
  }

  async #takesPtx(): Promise<boolean> {
    if (!mayTakePtx(this.device)) return false;
    try {
      await this.build({ name: 'probe', source: PTX_PROBE, defines: {} });
      return true;
    } catch (error) {
      if (error instanceof BuildError) return false;
      throw error;
    }
  }
}
