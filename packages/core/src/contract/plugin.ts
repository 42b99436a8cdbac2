import type { Device, DeviceDescription, DeviceFilter, Size3, Unavailable } from './device.js';
import type { Compilation, Driver, Launch, Region, WorkGroupInfo } from './driver.js';
import type { CompilerMessage, Language, Rewrite, Source } from './language.js';
import type { KernelSignature } from './signature.js';

/** What a backend is told when it opens a device. */
export interface OpenOptions {
  readonly profiling: boolean;
  /** Adds a line to the context's log. */
  log(message: string): void;
}

/** A device that a backend found. */
export interface FoundDevice {
  readonly description: DeviceDescription;
  /** Each call gives a driver of its own. */
  open(options: OpenOptions): Promise<Driver>;
}

/** What a backend found, and what it could not use. */
export interface BackendListing {
  readonly devices: readonly FoundDevice[];
  readonly unavailable: readonly Omit<Unavailable, 'backend'>[];
}

/** A way to reach devices. */
export interface Backend {
  /** The first part of its devices' ids. */
  readonly name: string;
  /** The languages that its drivers compile. */
  readonly languages: readonly Language[];
  /** Loads the code that talks to the system, and lists devices. A registry calls it once. */
  discover(): Promise<BackendListing>;
}

/** The finished launch that a probe inspects. */
export interface ProbedLaunch {
  readonly kernel: string;
  readonly device: Device;
  readonly global: Size3;
  /** Reads the probe's buffer, in the device's byte order. */
  read(offset: number, byteLength: number): Promise<Uint8Array>;
}

/**
 * A buffer argument that users never see, through which a kernel reports to the host. It belongs to each kernel that
 * has a buffer parameter of its name, and such a launch holds its queue until it has been inspected.
 */
export interface Probe {
  readonly parameter: string;
  readonly byteLength: number;
  /** Written to the start of the buffer before each launch, in the device's byte order. */
  readonly header: Uint8Array;
  /** Runs after each launch, before any read of its results resolves. Rejecting fails the launch. */
  inspect(launch: ProbedLaunch): Promise<void>;
}

/** What an instrument or translator is told of a build. */
export interface BuildTarget {
  readonly device: Device;
  readonly debug: boolean;
  /**
   * For a translator that must learn how the device really behaves. Compiles a program in the translator's target
   * language, runs its kernel as `launchTask` would, on one buffer that holds a copy of `bytes`, and gives that
   * buffer's contents. It may have to wait for commands that the device already has. Absent where no device is open.
   */
  runOnce?(program: Variant, bytes: Uint8Array): Promise<Uint8Array>;
  /**
   * For a translator. Gives what `compute` gave for this key and device before, if the disk cache has it, and else calls
   * `compute` and stores the result, which must survive JSON. The key must hold all else that the result depends on, the
   * translator's name and version included. Absent where there is no disk cache.
   */
  cached?<Data>(key: string, compute: () => Promise<Data>): Promise<Data>;
}

/** A source as an instrument left it. A message that is an error fails the build. */
export interface Instrumented extends Rewrite {
  readonly messages?: readonly CompilerMessage[];
  readonly probe?: Probe;
}

/** Rewrites source before it is translated or compiled. */
export interface Instrument {
  /** Gives nothing to leave the source as it is. */
  apply(source: Source, target: BuildTarget): Promise<Instrumented | undefined>;
}

/** A program in the target language, made for one kind of launch. Give the same object again, and core reuses its code. */
export interface Variant {
  readonly text: string;
  /** The kernel in it to run. */
  readonly kernel: string;
}

/** A region, and where its copy starts in a pack. */
export interface PackedRegion {
  readonly region: Region;
  readonly offset: number;
}

/** Temporary memory that holds copies of several regions, for a device that binds too few buffers. */
export interface Pack {
  /** The position of the variant's parameter that gets it, in place of the launch's own region. */
  readonly index: number;
  readonly byteLength: number;
  /** Copied in before the launch. The rest of the pack may hold anything. */
  readonly inputs: readonly PackedRegion[];
  /** Copied back after it. */
  readonly outputs: readonly PackedRegion[];
}

/** A kernel as its author wrote it, and how to run it in the target language. */
export interface TranslatedKernel {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  /** Set where a buffer parameter may be given `null`. A launch then has no region for it. */
  readonly takesNull?: boolean;
  /**
   * Called before each `lower`. A kernel that must first translate a variant for the launch returns a promise, as
   * `VariantCache.prepare` gives one: core then holds the queue until it settles, and fails the launch if it rejects.
   */
  prepare?(launch: Launch): Promise<void> | undefined;
  /**
   * Turns a launch of `signature` into a launch of a variant's kernel, laid out as the target language reflects it.
   * Its regions reach the driver as they are, so they must keep the device's `offsetAlignment`. The result may be
   * reused by the next call, its `packs` aside. It may throw, to refuse the launch.
   */
  lower(launch: Launch): {
    readonly variant: Variant;
    readonly launch: Launch;
    readonly packs?: readonly Pack[] | undefined;
  };
}

/** A translated program. */
export interface Translation {
  readonly kernels: readonly TranslatedKernel[];
  readonly probes?: readonly Probe[];
  /** The whole program in the target language, for people to read. */
  emit(): string;
}

/** Runs one kernel language on devices that compile another. */
export interface Translator {
  readonly from: Language;
  /** The name of the language that it writes. */
  readonly to: string;
  /**
   * The `allocationPadding` that it needs of a device, because it binds the end of a buffer as whole words or vectors.
   * Core refuses to build for a device that promises less.
   */
  readonly allocationPadding?: number;
  /** Every mistake that the source holds must show here, at the user's line: variants are compiled only at launch. */
  translate(source: Source, target: BuildTarget): Promise<Compilation<Translation>>;
}

/** A plain value that brings any of these parts to a registry. */
export interface Plugin {
  readonly name: string;
  /** The version of this contract that the plugin was written for. Write the number itself: today, 2. */
  readonly contract: number;
  readonly backend?: Backend;
  readonly translator?: Translator;
  readonly instrument?: Instrument;
  /** Gives the filter for a context that names none. The last plugin with one decides. */
  readonly selector?: () => DeviceFilter;
}
