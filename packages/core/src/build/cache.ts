/** One device's compiled programs: shared in memory while in use and for a while after, and kept on disk. */
import type { Compilation, DriverProgram } from '../contract/driver.js';
import type { Language, Source } from '../contract/language.js';
import type { BuildTarget } from '../contract/plugin.js';
import { messageOf } from '../describe.js';
import type { DiskCache } from '../host/host.js';
import type { OpenDevice } from '../runtime/open-device.js';
import { ENVELOPE_VERSION, type EnvelopeHeader, seal, unseal } from './envelope.js';

/** How many programs that nobody uses stay in memory. */
const IDLE_PROGRAMS = 32;

/** One user's reference to a compiled program. The cache counts them. */
export interface ProgramReference extends Compilation<DriverProgram> {
  /** Call it once. */
  release(): void;
}

interface Entry {
  readonly compilation: Promise<Compilation<DriverProgram>>;
  users: number;
}

/** The header for a driver's binary. */
export function headerFor(
  { device }: OpenDevice,
  program: DriverProgram | undefined,
  language: string,
  flags: readonly string[],
): EnvelopeHeader {
  const { backend, name, driverVersion } = device;
  const signatures = program?.kernels.map((kernel) => kernel.signature) ?? [];
  return { payload: 'driver', backend, device: name, driverVersion, language, flags, signatures };
}

export class ProgramCache {
  /** In order of last use. */
  readonly #entries = new Map<string, Entry>();

  constructor(
    readonly openDevice: OpenDevice,
    private readonly enabled: boolean,
    private readonly disk: DiskCache | undefined,
  ) {}

  /** A reference to a program that is not shared. */
  own(compilation: Compilation<DriverProgram>): ProgramReference {
    return { ...compilation, release: () => this.openDevice.release(() => compilation.program?.release()) };
  }

  async compile(source: Source, language: Language): Promise<ProgramReference> {
    if (!this.enabled) return this.own(await this.openDevice.track(this.#compile(source, language)));
    const key = JSON.stringify([source.language, [...source.flags].sort()]) + source.text;
    const entry = this.#entries.get(key) ?? {
      compilation: this.openDevice.track(this.#obtain(key, source, language)),
      users: 0,
    };
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    entry.users++;
    let compilation: Compilation<DriverProgram> | undefined;
    try {
      compilation = await entry.compilation;
    } finally {
      if (!compilation?.program && this.#entries.get(key) === entry) this.#entries.delete(key);
    }
    const release = (): void => {
      if (--entry.users === 0) this.#evict();
    };
    return { ...compilation, release };
  }

  get cached(): BuildTarget['cached'] {
    const { disk, openDevice } = this;
    if (!disk) return undefined;
    return async <Data>(key: string, compute: () => Promise<Data>): Promise<Data> => {
      const diskKey = this.#diskKey(`data ${key}`);
      const stored = await disk.getData(diskKey);
      if (stored !== undefined) return stored as Data;
      const data = await compute();
      openDevice.track(disk.putData(diskKey, data));
      return data;
    };
  }

  #diskKey(key: string): string {
    const { backend, name, driverVersion, platform, byteOrder } = this.openDevice.device;
    return (
      JSON.stringify([ENVELOPE_VERSION, backend, platform.name, platform.version, name, driverVersion, byteOrder]) + key
    );
  }

  #evict(): void {
    const idle = [...this.#entries].filter(([, entry]) => entry.users === 0);
    for (const [key, { compilation }] of idle.slice(0, -IDLE_PROGRAMS)) {
      this.#entries.delete(key);
      compilation.then((settled) => this.own(settled).release());
    }
  }

  async #compile(source: Source, language: Language): Promise<Compilation<DriverProgram>> {
    const { driver, device } = this.openDevice;
    return driver.compile(source, await language.reflect?.(source, device));
  }

  async #obtain(key: string, source: Source, language: Language): Promise<Compilation<DriverProgram>> {
    const { disk, openDevice } = this;
    if (!disk || !openDevice.driver.loadBinary || openDevice.driver.cachesPrograms)
      return this.#compile(source, language);
    const diskKey = this.#diskKey(key);
    const cached = await this.#load(await disk.get(diskKey), source);
    if (cached?.program) return cached;
    const compilation = await this.#compile(source, language);
    // Not awaited: some drivers take as long again to give a binary.
    openDevice.track(this.#store(disk, diskKey, compilation, source));
    return compilation;
  }

  async #load(bytes: Uint8Array | undefined, source: Source): Promise<Compilation<DriverProgram> | undefined> {
    if (!bytes) return undefined;
    const { openDevice } = this;
    try {
      const { header, payload } = unseal(bytes);
      // An earlier release may have stored as unsupported what reflection now understands.
      const parameters = header.signatures.flatMap((signature) => signature.parameters);
      if (parameters.some(({ kind, optional }) => kind === 'unsupported' && !optional)) return undefined;
      const loaded = await openDevice.driver.loadBinary?.(payload, header.signatures, source.flags, source);
      if (loaded?.program) openDevice.log(`Took a program for ${openDevice.label} from the disk cache`);
      return { program: loaded?.program, messages: header.messages ?? [] };
    } catch (error) {
      openDevice.log(`Passed over a cached program for ${openDevice.label}: ${messageOf(error)}`);
      return undefined;
    }
  }

  async #store(
    disk: DiskCache,
    key: string,
    { program, messages }: Compilation<DriverProgram>,
    source: Source,
  ): Promise<void> {
    if (!program?.getBinary) return;
    try {
      const header = { ...headerFor(this.openDevice, program, source.language, source.flags), messages };
      await disk.put(key, seal({ header, payload: await program.getBinary() }));
    } catch (error) {
      this.openDevice.log(`Could not cache a program for ${this.openDevice.label}: ${messageOf(error)}`);
    }
  }
}
