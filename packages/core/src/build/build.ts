import type { DriverProgram } from '../contract/driver.js';
import type { Diagnostic, Language, Source } from '../contract/language.js';
import type { Probe, Translation } from '../contract/plugin.js';
import { ArgumentError } from '../errors.js';
import type { Executable } from '../launch/executable.js';
import type { OpenDevice } from '../runtime/open-device.js';
import { headerFor } from './cache.js';
import { seal } from './envelope.js';

/** What a build must release. It is apart from the build, so that it can still be released once that is collected. */
export class BuildResources {
  readonly #resources: { release(): void }[] = [];

  add(resource: { release(): void }): void {
    this.#resources.push(resource);
  }

  release(): void {
    for (const resource of this.#resources.splice(0)) resource.release();
  }
}

/** What one build gave on one device. */
export class Build {
  readonly kernels = new Map<string, Executable>();
  readonly resources = new BuildResources();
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
