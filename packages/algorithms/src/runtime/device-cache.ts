import { BuildError, type ComputeContext, type Device, type Kernel, LimitError, type Program } from '@kernelport/core';
import { currentRevision, recall, type TuningSettings } from '../tuning/memory.js';
import { BoundedMap } from './bounded-map.js';
import { mayTakePtx } from './devices.js';

export type Defines = Readonly<Record<string, string | number>>;

/** Looks for a mistake of the caller's behind a failed build, and gives the error that shows it. */
export type Explain = (
  error: BuildError,
  source: string,
  compile: (source: string) => Promise<unknown>,
) => Promise<BuildError | undefined>;

/** A program's source and how to build it. */
export interface ProgramSpec {
  /** With the defines and `generated`, it tells this program from all others. */
  readonly name: string;
  /** The part of the source that was made from a caller's expression. */
  readonly generated?: string;
  readonly source: string;
  readonly defines: Defines;
  readonly explain?: Explain;
}

export type Kernels = Readonly<Record<string, Kernel>>;

/** The device that an algorithm is shaped for. */
export interface DeviceTraits {
  readonly device: Device;
  /** Whether it runs the variants with inline PTX. */
  readonly ptx: boolean;
}

/** An algorithm's ways to run on a device. The first is the default. */
export interface Tunable<S extends TuningSettings> {
  readonly name: string;
  candidates(traits: DeviceTraits): readonly S[];
  /** The items in each group. */
  groupOf(shape: S): number;
  /** The settings that version 0.1 stored for the shape that this one has replaced. */
  formerly?(shape: S): TuningSettings;
}

/** A driver may allow a kernel smaller groups than its device does, as when the kernel needs many registers. */
class GroupLimitError extends LimitError {
  constructor(
    name: string,
    items: number,
    readonly maxItems: number,
  ) {
    super(`Kernel ${name} needs groups of ${items} items, and the driver allows it ${maxItems}`);
  }
}

/** It builds from Volta on, which has all that the PTX variants rely on. OpenCL C has no macro for a GPU's generation. */
const PTX_PROBE = `kernel void probe(global uint *p) {
  __asm__ volatile("st.relaxed.gpu.global.u32 [%0], 0;" :: "l"(p) : "memory");
}`;

/** Callers' expressions make programs without end. Core frees a forgotten one once no launch can use it. */
const RECENT_PROGRAMS = 128;
/** For each algorithm. */
const RECENT_PLANS = 64;

const caches = new WeakMap<ComputeContext, Map<Device, DeviceCache>>();

/** What the algorithms keep for one device of one context: programs, and the plans that use them. */
export class DeviceCache {
  /** Set while shapes are timed, so that one that does not fit is refused instead of replaced. */
  isTuning = false;
  readonly #programs = new BoundedMap<Promise<Kernels>>(RECENT_PROGRAMS);
  /** Whether the device takes inline PTX, once `traits` has found out. */
  ptx = false;
  /** By the name of their algorithm. */
  readonly #plans = new Map<string, BoundedMap<unknown>>();
  /** The state of the tuning results from which the plans were made. */
  #revision = currentRevision();
  #traits: Promise<DeviceTraits> | undefined;

  private constructor(
    private readonly context: ComputeContext,
    readonly device: Device,
  ) {}

  static of(context: ComputeContext, device: Device): DeviceCache {
    let byDevice = caches.get(context);
    if (!byDevice) {
      byDevice = new Map();
      caches.set(context, byDevice);
      context.signal.addEventListener('abort', () => caches.delete(context));
    }
    if (!byDevice.has(device)) byDevice.set(device, new DeviceCache(context, device));
    return byDevice.get(device) as DeviceCache;
  }

  build(spec: ProgramSpec): Promise<Kernels> {
    const key = `${spec.name} ${Object.values(spec.defines).join(';')} ${spec.generated ?? ''}`;
    let kernels = this.#programs.get(key);
    if (!kernels) {
      kernels = this.#build(spec);
      this.#programs.set(key, kernels);
      kernels.catch((error) => error instanceof GroupLimitError || this.#programs.delete(key));
    }
    return kernels;
  }

  traits(): Promise<DeviceTraits> {
    this.#traits ??= this.#takesPtx().then((ptx) => {
      this.ptx = ptx;
      return { device: this.device, ptx };
    });
    return this.#traits;
  }

  plan<S extends TuningSettings, Plan>(
    tunable: Tunable<S>,
    key: string,
    build: (shape: S) => Promise<Plan>,
  ): Plan | Promise<Plan> {
    const revision = currentRevision();
    if (revision !== this.#revision) this.#plans.clear();
    this.#revision = revision;
    if (!this.#plans.has(tunable.name)) this.#plans.set(tunable.name, new BoundedMap(RECENT_PLANS));
    const plans = this.#plans.get(tunable.name) as BoundedMap<unknown>;
    return (
      (plans.get(key) as Plan | undefined) ?? this.#fit(tunable, build).then((plan) => plans.set(key, plan) as Plan)
    );
  }

  /** Calls `build` with the tuned or default shape, and then with smaller ones until the driver allows its groups. */
  async #fit<S extends TuningSettings, Plan>(tunable: Tunable<S>, build: (shape: S) => Promise<Plan>): Promise<Plan> {
    const candidates = tunable.candidates(await this.traits());
    for (let shape = await recall(this.device, tunable.name, candidates, tunable.formerly); ; ) {
      try {
        return await build(shape);
      } catch (error) {
        if (!(error instanceof GroupLimitError) || this.isTuning) throw error;
        const smaller = candidates.find((next) => tunable.groupOf(next) <= error.maxItems);
        if (!smaller) throw error;
        shape = smaller;
      }
    }
  }

  #compile(name: string, source: string, defines: Defines): Promise<Program> {
    const program = this.context.createProgram(source, { name: `kernelport-${name}` });
    return program.build({ defines, devices: [this.device], debug: false });
  }

  async #build({ name, source, defines, explain }: ProgramSpec): Promise<Kernels> {
    const program = await this.#compile(name, source, defines).catch(async (error) => {
      if (!(error instanceof BuildError && explain)) throw error;
      throw (await explain(error, source, (probe) => this.#compile(name, probe, {}))) ?? error;
    });
    const kernels = program.createAllKernels();
    for (const kernel of kernels) {
      const { requiredSize: [items] = [1], maxItems } = kernel.getWorkGroupInfo(this.device);
      if (items > maxItems) throw new GroupLimitError(kernel.name, items, maxItems);
    }
    return Object.fromEntries(kernels.map((kernel) => [kernel.name, kernel]));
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
