/** How the compiler reports mistakes in the source: it collects messages, and goes on after an error where it can. */
import { ComputeError } from '@kernelport/core';
import type { CompilerMessage } from '@kernelport/core/plugin';
import type { Location } from './ir/index.js';
import { limits } from './limits.js';

/**
 * A mistake in the user's source. It abandons one statement or declaration, and the compiler goes on with the next.
 * An empty message means that the cause has been reported already.
 */
export class SourceError extends ComputeError {
  constructor(
    readonly location: Location,
    message: string,
  ) {
    super(message);
  }
}

/** Code that may be right on another device, but that this one cannot run. It fails only the kernels that reach it. */
export class UnsupportedError extends SourceError {}

/** Abandons the whole compilation. */
class Stop extends ComputeError {}

/** A message at a location. Without a file name, the line counts in the text that was compiled. */
export function messageAt(
  { file, line, column }: Location,
  message: string,
  severity: CompilerMessage['severity'] = 'error',
): CompilerMessage {
  return file ? { severity, file, line, column, message } : { severity, line, column, message };
}

/** Collects the messages of one compilation. */
export class Diagnostics {
  private readonly all: CompilerMessage[] = [];
  private readonly withheld = new Map<SourceError, CompilerMessage>();
  private errors = 0;
  private warnings = 0;
  private isolation: { first?: UnsupportedError } | undefined;

  constructor(private readonly onWarning: 'report' | 'ignore' | 'fail' = 'report') {}

  get failed(): boolean {
    return this.errors > 0;
  }

  get messages(): readonly CompilerMessage[] {
    const hidden = new Set(this.failed ? [] : this.withheld.values());
    let errors = 0;
    return this.all.filter(
      (message) => !hidden.has(message) && (message.severity !== 'error' || ++errors <= limits.diagnostics),
    );
  }

  error(location: Location, message: string): void {
    this.all.push(messageAt(location, message));
    if (++this.errors >= limits.diagnostics) throw new Stop();
  }

  warning(location: Location, message: string): void {
    if (this.onWarning === 'fail') this.error(location, `${message} (an error under -Werror)`);
    else if (this.onWarning === 'report' && ++this.warnings <= limits.diagnostics) {
      this.all.push(messageAt(location, message, 'warning'));
    }
  }

  /** Reports an error after which nothing can go on. */
  fatal(location: Location, message: string): never {
    this.error(location, message);
    throw new Stop();
  }

  /** Runs one step, and reports the `SourceError` that it may throw. */
  attempt<T>(step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }

  /** Reports a `SourceError` that was caught, and throws anything else again. */
  report(error: unknown): void {
    if (!(error instanceof SourceError)) throw error;
    const isKnown = this.withheld.has(error);
    if (this.isolation && error instanceof UnsupportedError) {
      this.isolation.first ??= error;
      if (!isKnown) this.withhold(error);
    } else if (isKnown) {
      this.errors++;
    } else if (error.message) {
      this.error(error.location, error.message);
    }
  }

  /** Like `attempt`, but `UnsupportedError`s do not fail the compilation. They are shown only if something else does. */
  isolate(step: () => void): void {
    this.isolation = {};
    try {
      this.attempt(step);
    } finally {
      this.isolation = undefined;
    }
  }

  /** The first `UnsupportedError` of the step that is being isolated. */
  get unsupported(): UnsupportedError | undefined {
    return this.isolation?.first;
  }

  private withhold(error: UnsupportedError): void {
    if (this.withheld.size >= limits.diagnostics) return;
    const message = messageAt(error.location, error.message);
    this.withheld.set(error, message);
    this.all.push(message);
  }

  /** Runs a whole compilation, and gives its result if there was no error. */
  run<T>(compilation: () => T): T | undefined {
    try {
      const result = this.attempt(compilation);
      return this.failed ? undefined : result;
    } catch (error) {
      if (error instanceof Stop) return undefined;
      throw error;
    }
  }
}

/** Reports nothing, for source whose real errors a driver will report. */
export class TolerantDiagnostics extends Diagnostics {
  override error(): void {}
  override warning(): void {}
}
