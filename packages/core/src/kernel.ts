import type { ComputeBuffer } from './buffer.js';
import type { Build } from './build/build.js';
import { checkCount, checkOptions, checkSignal } from './checks.js';
import type { ComputeContext } from './context.js';
import type { Device } from './contract/device.js';
import type { WorkGroupInfo } from './contract/driver.js';
import type { Sampler } from './contract/image.js';
import type { Parameter } from './contract/signature.js';
import { describe, listOf } from './describe.js';
import { ArgumentError, DisposedError } from './errors.js';
import type { ComputeEvent } from './event.js';
import type { ComputeImage } from './image.js';
import { inspectAs } from './inspect.js';
import { Executable } from './launch/executable.js';
import { Launcher } from './launch/launcher.js';
import type { LocalMemory } from './launch/local.js';
import type { Size } from './launch/range.js';
import type { StructValue, Value } from './layout/values.js';
import type { Program } from './program.js';
import { COMMAND_OPTIONS, type CommandOptions } from './queue.js';
import type { OpenDevice } from './runtime/open-device.js';
import { type Scheduler, signalOf } from './runtime/scheduler.js';

/** What a parameter can be given. `null` is a null pointer in OpenCL C. */
export type Argument = Value | ComputeBuffer | ComputeImage | Sampler | LocalMemory | null;

/** A launch's arguments: a list in the order of the parameters, or an object by name. */
export type Arguments =
  readonly (Argument | undefined)[] | { readonly [name: string]: Argument | undefined } | StructValue;

/** Options of `launchTask`. */
export interface TaskOptions extends CommandOptions {}

/** Options of `launch`. Sizes count work-items. */
export interface LaunchOptions extends TaskOptions {
  readonly global: Size;
  /** The size of a work-group. By default the source or the driver chooses. */
  readonly local?: Size;
  /** The first global id. */
  readonly offset?: Size;
}

/** No argument has this type. It is here for TypeScript's messages to quote. */
export type NotAParameter = 'the kernel has no such parameter';

/** The names that arguments may have, in any of their forms. */
export type NamesOf<Args> = Args extends readonly unknown[] ? never : keyof Args;

/** An untyped kernel takes any name. A typed one has a type for each, to which `Argument` would only add long messages. */
type ArgumentNamed<Name, Names> = string extends Names ? Argument : Name extends Names ? unknown : NotAParameter;

/**
 * Some of a kernel's arguments, since the type checker cannot see which `setArgument` has given. `Given` is inferred as
 * the names of those that are there, so that a misspelt one does not pass for one that is left out.
 */
type SomeOf<Args, Given extends PropertyKey> =
  | Args
  | Partial<Extract<Args, readonly unknown[]>>
  | (Partial<Exclude<Args, readonly unknown[]>> & {
      readonly [Name in Given]?: ArgumentNamed<Name, NamesOf<Args>>;
    });

const LAUNCH_OPTIONS = ['global', 'local', 'offset', ...COMMAND_OPTIONS];

/** A function of a built program. `Args` is the type of its arguments, as `kernelport types` writes it. */
export class Kernel<Args extends object = Arguments> {
  readonly name: string;
  /** The program that it is from. A hot reload of its module replaces that. */
  readonly program: Program;
  readonly context: ComputeContext;
  readonly #scheduler: Scheduler;
  /** Held so that the compiled code lives as long as the kernel, whatever its program builds later. */
  #builds: readonly Build[];
  /** By the index of their device. */
  #launchers: (Launcher | undefined)[] = [];
  #presets: Map<string, unknown> | undefined;
  #disposed = false;
  /** @internal Whether the program was made for this kernel alone, and goes with it. */
  ownsProgram = false;

  static {
    inspectAs(Kernel, (kernel) => ({
      name: kernel.name,
      parameters: kernel.#launchers
        .find(Boolean)
        ?.slots.map(({ parameter }) => `${parameter.name}: ${parameter.typeName}`),
      disposed: kernel.disposed,
    }));
  }

  /** @internal */
  constructor(program: Program, name: string, builds: readonly Build[]) {
    this.name = name;
    this.program = program;
    this.context = program.context;
    this.#scheduler = program.context.scheduler;
    this.#builds = builds;
    for (const { openDevice, kernels } of builds) {
      const built = kernels.get(name);
      if (built instanceof Executable) this.#launchers[openDevice.index] = new Launcher(this.#scheduler, built);
    }
  }

  /** Its parameters, on the first device that it was built for. */
  get parameters(): readonly Parameter[] {
    return this.#usual.slots.map((slot) => slot.parameter);
  }

  get argumentCount(): number {
    return this.#usual.slots.length;
  }

  /** Where the uniform block with its by-value arguments is bound, in a language that has one. */
  get bindingPoint(): number | undefined {
    return this.#usual.executable.driverKernel?.bindingPoint;
  }

  /** Whether it, its program or its context has been disposed. */
  get disposed(): boolean {
    return this.#disposed || this.program.disposed;
  }

  /** Enqueues the kernel and returns at once. The arguments are captured now, and not remembered. */
  launch<Given extends PropertyKey = never>(args: SomeOf<Args, Given>, options: LaunchOptions): ComputeEvent {
    this.#assertLive();
    checkOptions(options, LAUNCH_OPTIONS, 'launch');
    const scheduler = this.#scheduler;
    const chosen = scheduler.streamOf(options);
    const launcher = chosen === undefined ? this.#usual : this.#launcherOn(chosen.openDevice);
    const stream = chosen ?? launcher.executable.origin.openDevice.stream;
    const { launch } = launcher;
    try {
      launcher.bind(args, this.#presets);
      launch.set(options.global, options.local, options.offset);
      launch.signal = signalOf(stream, options.signal);
      return launch.isEmpty ? scheduler.issueNothing(stream, options) : scheduler.issue(stream, launcher, options);
    } finally {
      launcher.clear();
    }
  }

  /**
   * Compiles what a launch with these arguments and sizes would need, so that its first launch does not wait for that.
   * Nothing runs, and no queue waits.
   */
  async prepare<Given extends PropertyKey = never>(args: SomeOf<Args, Given>, options: LaunchOptions): Promise<void> {
    this.#assertLive();
    checkOptions(options, LAUNCH_OPTIONS, 'prepare');
    checkSignal(options.signal);
    const chosen = this.#scheduler.streamOf(options);
    const launcher = chosen === undefined ? this.#usual : this.#launcherOn(chosen.openDevice);
    const { launch, executable } = launcher;
    try {
      launcher.bind(args, this.#presets);
      launch.set(options.global, options.local, options.offset);
      launch.signal = options.signal;
      return launch.isEmpty ? undefined : executable.origin.openDevice.wait(launcher.prepare(), options.signal);
    } finally {
      launcher.clear();
    }
  }

  /** Launches one work-item, or one group of a shader that fixes its size. */
  launchTask<Given extends PropertyKey = never>(
    args: SomeOf<Args, Given> = [] as Args,
    options: TaskOptions = {},
  ): ComputeEvent {
    checkOptions(options, COMMAND_OPTIONS, 'launchTask');
    return this.launch(args, { ...options, global: 1 });
  }

  /** Checks one argument and remembers it, for launches that leave it out. */
  setArgument(indexOrName: number | string, value: Argument): this {
    this.#assertLive();
    const launcher = this.#usual;
    if (launcher.slots.length === 0) throw new ArgumentError(`Kernel ${this.name} has no parameters`);
    const position =
      typeof indexOrName === 'string'
        ? launcher.names.positionOf(indexOrName)
        : checkCount(indexOrName, `The index of a parameter of ${this.name}`, 0, launcher.slots.length - 1);
    const slot = launcher.slots[position];
    try {
      slot.bind(value, launcher);
    } finally {
      launcher.clear();
    }
    this.#presets ??= new Map();
    this.#presets.set(slot.parameter.name, slot.remember(value));
    return this;
  }

  /** Forgets what `setArgument` remembered. */
  clearArguments(): this {
    this.#assertLive();
    this.#presets = undefined;
    return this;
  }

  /** Binds the uniform block with its by-value arguments elsewhere, for later launches. */
  setBindingPoint(bindingPoint: number): this {
    this.#assertLive();
    checkCount(bindingPoint, 'The binding point');
    const rebound = this.#builds.map(({ openDevice }) => {
      const { origin, driverKernel } = this.#launcherOn(openDevice).executable;
      if (driverKernel?.bindingPoint === undefined || !driverKernel.withBindingPoint) {
        throw new ArgumentError(`Kernel ${this.name} has no uniform block to bind on ${openDevice.label}`);
      }
      return Executable.of(origin, driverKernel.withBindingPoint(bindingPoint));
    });
    for (const executable of rebound)
      this.#launchers[executable.origin.openDevice.index] = new Launcher(this.#scheduler, executable);
    return this;
  }

  /** How it can be grouped on a device. */
  getWorkGroupInfo(device?: Device): WorkGroupInfo {
    return this.#executableOn(device).workGroupInfo;
  }

  /** The backend's own object for it, if there is one. */
  getHandle(device?: Device): unknown {
    return this.#executableOn(device).driverKernel?.handle;
  }

  /** @internal Runs another kernel's code from now on, with the arguments that it remembers. */
  become(other: Kernel): void {
    Object.assign(this, { program: other.program });
    this.#builds = other.#builds;
    this.#launchers = other.#launchers;
  }

  /** Launches already given still run. */
  dispose(): void {
    this.#disposed = true;
    this.#presets = undefined;
    if (this.ownsProgram) this.program.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** The launcher on the first of its devices that is still alive. */
  get #usual(): Launcher {
    const builds = this.#builds;
    const { openDevice } = builds[0].openDevice.loss
      ? (builds.find((build) => !build.openDevice.loss) ?? builds[0])
      : builds[0];
    return this.#launchers[openDevice.index] ?? this.#launcherOn(openDevice);
  }

  #launcherOn(openDevice: OpenDevice): Launcher {
    const launcher = this.#launchers[openDevice.index];
    if (launcher) return launcher;
    const failure = this.#builds.find((build) => build.openDevice === openDevice)?.kernels.get(this.name);
    if (failure) throw failure;
    const built = listOf(this.#builds.map((build) => build.openDevice.device.id));
    throw new ArgumentError(`Kernel ${this.name} was built for ${built}, not for ${describe(openDevice.device.id)}`);
  }

  #executableOn(device: Device | undefined): Executable {
    this.#assertLive();
    return (device === undefined ? this.#usual : this.#launcherOn(this.#scheduler.openDeviceOf(device))).executable;
  }

  #assertLive(): void {
    if (!this.disposed) return;
    this.#scheduler.assertOpen();
    throw new DisposedError(`${this.#disposed ? 'Kernel' : 'The program of kernel'} ${this.name} has been disposed`);
  }
}
