/** Keeps what stops one kernel, such as a limit of the device, from failing the other kernels of its program. */
import type { FailedKernel } from '@kernelport/core/plugin';
import { type Diagnostics, messageAt, SourceError } from './diagnostics.js';

export class KernelFailures {
  readonly #errors = new Map<string, SourceError>();

  /** `names` are those of all the program's kernels, in the order of the source. */
  constructor(private readonly names: readonly string[]) {}

  add(name: string, error: SourceError): void {
    this.#errors.set(name, error);
  }

  /** Runs a step for one kernel. It gives nothing if the kernel fails in it. */
  attempt<T>(name: string, step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      this.add(name, error);
      return undefined;
    }
  }

  /**
   * Runs a step for all of `kernels` at once. Since that stops at its first error, the kernels then go through it one
   * by one, and those that pass go through it together.
   */
  together<Kernel, T>(
    kernels: readonly Kernel[],
    nameOf: (kernel: Kernel) => string,
    step: (some: readonly Kernel[]) => T,
  ): T {
    try {
      return step(kernels);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      return step(kernels.filter((kernel) => this.attempt(nameOf(kernel), () => step([kernel])) !== undefined));
    }
  }

  has(name: string): boolean {
    return this.#errors.has(name);
  }

  /** With no kernel left to run, the failures are the build's own. */
  reportIfNoneIsLeft(diagnostics: Diagnostics): void {
    if (this.#errors.size < this.names.length) return;
    for (const error of new Set(this.names.map((name) => this.#errors.get(name)))) diagnostics.report(error);
  }

  list(): FailedKernel[] {
    return this.names.flatMap((name, position) => {
      const error = this.#errors.get(name);
      return error ? { name, position, error: messageAt(error.location, error.message) } : [];
    });
  }
}
