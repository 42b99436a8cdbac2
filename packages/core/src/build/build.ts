import type { DriverProgram } from '../contract/driver.js';
import type { Diagnostic, Language, Source } from '../contract/language.js';
import type { Probe, Translation } from '../contract/plugin.js';
import { ArgumentError } from '../errors.js';
import type { Executable } from '../launch/executable.js';
import type { OpenDevice } from '../runtime/open-device.js';
import { headerFor, type Lease } from './cache.js';
import { seal } from './envelope.js';

/** The compiled programs that a build holds. It is apart from the build, so that they can go when that is collected. */
export class Holdings {
  #leases: Lease[] | undefined = [];

  /** A variant may arrive after the release, for a launch that was waiting for it; it then goes after that launch. */
  add(lease: Lease): void {
    if (this.#leases) this.#leases.push(lease);
    else lease.release();
  }

  release(): void {
    for (const lease of this.#leases ?? []) lease.release();
    this.#leases = undefined;
  }
}

/** What one build gave on one device. */
export class Build {
  readonly kernels = new Map<string, Executable>();
  readonly holdings = new Holdings();
  readonly diagnostics: Diagnostic[] = [];
  log = '';
  succeeded = false;
  /** The text after includes, defines and instruments. Absent for a driver's binary. */
  source: Source | undefined;
  flags: readonly string[] = [];
  /** The instruments' probes. */
  readonly probes: Probe[] = [];
  program: DriverProgram | undefined;
  translation: Translation | undefined;

  constructor(
    readonly openDevice: OpenDevice,
    readonly language: Language,
  ) {}

  /** The build in an envelope: the driver's binary where there is one, and else the prepared text. */
  async export(): Promise<Uint8Array<ArrayBuffer>> {
    const { openDevice, program, language, flags, source } = this;
    if (this.probes.length > 0) throw new ArgumentError('A debug build cannot be exported. Build it with debug: false');
    const header = headerFor(openDevice, program, language.name, flags);
    if (program?.getBinary) return seal({ header, payload: await openDevice.track(program.getBinary()) });
    return seal({ header: { ...header, payload: 'source' }, payload: new TextEncoder().encode(source?.text) });
  }
}
