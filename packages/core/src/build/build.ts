import type { DriverProgram, FailedKernel } from '../contract/driver.js';
import type { Diagnostic, Language, Source } from '../contract/language.js';
import type { Probe, Translation } from '../contract/plugin.js';
import { ArgumentError, BuildError } from '../errors.js';
import type { Executable } from '../launch/executable.js';
import type { OpenDevice } from '../runtime/open-device.js';
import { headerFor } from './cache.js';
import { formatDiagnostics, toDiagnostics } from './diagnostics.js';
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
  /** In the order of the source. A kernel that the device cannot run has its error. */
  readonly kernels = new Map<string, Executable | BuildError>();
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

  /** Puts the kernels that failed in their places among the others. */
  addFailures(failed: readonly FailedKernel[]): void {
    const { kernels, source, openDevice } = this;
    const entries = [...kernels];
    for (const { name, position, error } of failed) {
      const diagnostics = toDiagnostics([error], source);
      const log = formatDiagnostics(diagnostics, source?.files);
      const summary = `Kernel ${name} failed to build on ${openDevice.label}`;
      entries.splice(position, 0, [name, new BuildError(summary, log, diagnostics)]);
    }
    kernels.clear();
    for (const [name, kernel] of entries) kernels.set(name, kernel);
  }

  /** The build in an envelope: the driver's binary where there is one, and else the prepared text. */
  async export(): Promise<Uint8Array<ArrayBuffer>> {
    const { openDevice, program, language, flags, source } = this;
    if (this.probes.length > 0) throw new ArgumentError('A debug build cannot be exported. Build it with debug: false');
    const header = headerFor(openDevice, program, language.name, flags);
    if (program?.getBinary) return seal({ header, payload: await openDevice.track(program.getBinary()) });
    return seal({ header: { ...header, payload: 'source' }, payload: new TextEncoder().encode(source?.text) });
  }
}
