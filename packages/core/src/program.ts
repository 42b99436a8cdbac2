import { untilAborted } from './abort.js';
import type { Build, BuildResources } from './build/build.js';
import type { Envelope } from './build/envelope.js';
import type { ProgramInput, ProgramSource } from './build/inputs.js';
import { buildBinary, buildSource } from './build/pipeline.js';
import { type BuildOptions, parseSettings, type Settings } from './build/settings.js';
import { checkSignal, ignore } from './checks.js';
import type { ComputeContext } from './context.js';
import type { Device } from './contract/device.js';
import type { Diagnostic } from './contract/language.js';
import { describe, listOf, messageOf } from './describe.js';
import { ArgumentError, BuildError, DisposedError } from './errors.js';
import { inspectAs } from './inspect.js';
import { type Arguments, Kernel } from './kernel.js';
import type { OpenDevice } from './runtime/open-device.js';

/** Where a program's last build for a device stands. */
export type BuildStatus = 'none' | 'in-progress' | 'success' | 'error';

interface DeviceState {
  status: BuildStatus;
  log: string;
  build?: Build;
}

// A build is collected once its program has been rebuilt or forgotten, and its kernels too.
const forgotten = /* @__PURE__ */ new FinalizationRegistry<() => void>((release) => release());

function releaser(held: Set<BuildResources>, resources: BuildResources): () => void {
  return () => {
    held.delete(resources);
    resources.release();
  };
}

/** Drops the repeats that building one source for several devices gives. */
function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic])).values()];
}

/** Kernel source, or binaries, and what building it gave on each device. */
export class Program {
  readonly context: ComputeContext;
  readonly #input: ProgramInput;
  readonly #states = new Map<OpenDevice, DeviceState>();
  readonly #resources = new Set<BuildResources>();
  #options = '';
  #disposed = false;

  static {
    inspectAs(Program, ({ language, kernelNames, disposed }) => ({ language, kernelNames, disposed }));
  }

  /** @internal */
  constructor(context: ComputeContext, input: ProgramInput) {
    this.context = context;
    this.#input = input;
  }

  /** What it was made from; `null` for binaries. */
  get source(): ProgramSource | null {
    return this.#input.source;
  }

  /** The language that was built for its first device, or else the first that it has. */
  get language(): string {
    const input = this.#input;
    const given = input.source === null ? [...input.binaries.values()][0].header.language : [...input.files.keys()][0];
    return this.#builds[0]?.language.name ?? given;
  }

  /** The `options` of its last build. */
  get options(): string {
    return this.#options;
  }

  /** The devices that it is built for, or before that, those that it can be built for. */
  get devices(): readonly Device[] {
    const built = this.#builds.map(({ openDevice }) => openDevice);
    return (built.length > 0 ? built : this.#candidates).map(({ device }) => device);
  }

  get kernelNames(): readonly string[] {
    return [...new Set(this.#builds.flatMap(({ kernels }) => [...kernels.keys()]))];
  }

  /** The errors and warnings of its last builds. */
  get diagnostics(): readonly Diagnostic[] {
    return distinct([...this.#states.values()].flatMap(({ build }) => build?.diagnostics ?? []));
  }

  /** Whether it or its context has been disposed. */
  get disposed(): boolean {
    return this.#disposed || this.context.scheduler.programsDisposed;
  }

  /** Builds it for all of its devices at once, or for some. Kernels made before stay as they are. */
  async build(options: BuildOptions = {}): Promise<this> {
    this.#assertLive();
    const settings = parseSettings(options);
    const { devices, signal, debug = this.context.debug } = options;
    checkSignal(signal);
    const live = this.#candidates.filter((openDevice) => !openDevice.loss);
    const openDevices =
      devices === undefined
        ? live.length > 0
          ? live
          : this.#candidates
        : this.context.scheduler.openDevicesOf(devices);
    for (const openDevice of openDevices) {
      openDevice.assertLive();
      if (!this.#candidates.includes(openDevice))
        throw new ArgumentError(`The program has no binary for ${openDevice.label}`);
    }
    this.#options = options.options ?? '';
    const building = Promise.allSettled(
      openDevices.map((openDevice) => this.#buildOn(openDevice, settings, Boolean(debug), signal)),
    );
    const results = await untilAborted(building, signal);
    this.#assertLive();
    const builds = results.map((result) => {
      if (result.status === 'rejected') throw result.reason;
      return result.value;
    });
    const failed = builds.filter(({ succeeded }) => !succeeded);
    if (failed.length === 0) return this;
    const log = [...new Set(failed.map((build) => build.log))].join('\n');
    const diagnostics = distinct(failed.flatMap((build) => build.diagnostics));
    throw new BuildError(
      `The build failed on ${listOf(failed.map(({ openDevice }) => openDevice.label))}`,
      log,
      diagnostics,
    );
  }

  getBuildStatus(device?: Device): BuildStatus {
    return this.#stateOf(device)?.status ?? 'none';
  }

  /** The compiler's messages, with their source lines. */
  getBuildLog(device?: Device): string {
    return this.#stateOf(device)?.log ?? '';
  }

  /** The program in the device's own language, if it was translated. */
  getTranslation(device?: Device): string | undefined {
    return this.#stateOf(device)?.build?.translation?.emit();
  }

  /** The backend's own object for it, if there is one. */
  getHandle(device?: Device): unknown {
    return this.#stateOf(device)?.build?.program?.handle;
  }

  /** A binary for each of `devices`, for `createProgramFromBinaries` in this or any later release. */
  async getBinaries(): Promise<Uint8Array<ArrayBuffer>[]> {
    return Promise.all(this.#assertBuilt().map((build) => build.export()));
  }

  /** It throws a `BuildError` for a kernel that none of the devices can run. */
  createKernel<Args extends object = Arguments>(name: string): Kernel<Args> {
    const builds = this.#buildsWith(name);
    if (builds.length === 0)
      throw new ArgumentError(`The program has no kernel ${describe(name)}. It has ${listOf(this.kernelNames)}`);
    const best = builds[0].kernels.get(name);
    if (best instanceof BuildError) throw best;
    return new Kernel(this, name, builds);
  }

  /** One for each of `kernelNames`. A kernel that cannot run throws its `BuildError` when it is used. */
  createAllKernels(): Kernel[] {
    this.#assertBuilt();
    return this.kernelNames.map((name) => new Kernel(this, name, this.#buildsWith(name)));
  }

  /** Disposes it with its kernels. Launches already given still run. */
  dispose(): void {
    this.#disposed = true;
    for (const resources of this.#resources) resources.release();
    this.#resources.clear();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  get #candidates(): readonly OpenDevice[] {
    return this.#input.source === null ? [...this.#input.binaries.keys()] : this.context.scheduler.openDevices;
  }

  get #builds(): Build[] {
    return this.#candidates
      .flatMap((openDevice) => this.#states.get(openDevice)?.build ?? [])
      .filter(({ succeeded }) => succeeded);
  }

  /** The builds that have a kernel, with those last in which it failed. */
  #buildsWith(name: string): Build[] {
    const failedIn = ({ kernels }: Build): number => Number(kernels.get(name) instanceof BuildError);
    return this.#assertBuilt()
      .filter(({ kernels }) => kernels.has(name))
      .sort((a, b) => failedIn(a) - failedIn(b));
  }

  async #buildOn(
    openDevice: OpenDevice,
    settings: Settings,
    debug: boolean,
    signal: AbortSignal | undefined,
  ): Promise<Build> {
    const before = this.#states.get(openDevice);
    // Each call has a state of its own, so that the last call wins, whichever build ends last.
    const state: DeviceState = { status: 'in-progress', log: '', build: before?.build };
    this.#states.set(openDevice, state);
    const { toolchain, caches } = this.context.parts;
    const input = this.#input;
    const building = openDevice.track(
      input.source === null
        ? buildBinary(toolchain, caches[openDevice.index], input.binaries.get(openDevice) as Envelope)
        : buildSource(toolchain, caches[openDevice.index], input.files, settings, debug),
    );
    building.then((build) => this.#hold(build), ignore);
    try {
      const build = await untilAborted(building, signal);
      Object.assign(state, { status: build.succeeded ? 'success' : 'error', log: build.log, build });
      return build;
    } catch (error) {
      const unchanged = { status: before?.build?.succeeded ? 'success' : 'none', log: before?.log ?? '' };
      Object.assign(state, signal?.aborted ? unchanged : { status: 'error', log: messageOf(error), build: undefined });
      throw openDevice.explain(error);
    }
  }

  #hold(build: Build): void {
    if (this.#disposed) {
      build.resources.release();
      return;
    }
    this.#resources.add(build.resources);
    forgotten.register(build, releaser(this.#resources, build.resources));
  }

  #stateOf(device: Device | undefined): DeviceState | undefined {
    this.#assertLive();
    const usual = this.#candidates.find((openDevice) => this.#states.has(openDevice)) ?? this.#candidates[0];
    return this.#states.get(device === undefined ? usual : this.context.scheduler.openDeviceOf(device));
  }

  #assertBuilt(): Build[] {
    this.#assertLive();
    const builds = this.#builds;
    if (builds.length > 0) return builds;
    const failed = [...this.#states.values()].some(({ status }) => status === 'error');
    throw new BuildError(
      failed ? 'The program failed to build' : 'The program is not built yet: await program.build() first',
    );
  }

  #assertLive(): void {
    this.context.scheduler.assertCanBuild();
    if (this.#disposed) throw new DisposedError('The program has been disposed');
  }
}
