/**
 * The launch of one kernel on one device. It is the hot path: one object is filled again for every launch, and is
 * copied only when the launch has to wait.
 */
import type { Completion, Launch, Region } from '../contract/driver.js';
import { ArgumentError, LimitError } from '../errors.js';
import type { Command, Scheduler } from '../runtime/scheduler.js';
import type { Mode, Span } from '../runtime/storage.js';
import type { Stream } from '../runtime/stream.js';
import type { Executable } from './executable.js';
import { ParameterNames } from './names.js';
import { Range } from './range.js';
import { copyLaunch } from './runner.js';
import { Slot, type Slots } from './slots.js';

class ReusedLaunch extends Range implements Launch {
  readonly values: Uint8Array<ArrayBuffer>;
  readonly regions: (Region | undefined)[];
  readonly sizes: number[];
  signal: AbortSignal | undefined;

  constructor(executable: Executable) {
    super(executable);
    const { parameters, valueBytes } = executable.signature;
    this.values = new Uint8Array(valueBytes);
    this.regions = parameters.map(() => undefined);
    this.sizes = parameters.map(() => 0);
  }
}

export class Launcher implements Command, Slots {
  readonly name: string;
  readonly launch: ReusedLaunch;
  readonly names: ParameterNames;
  readonly slots: readonly Slot[];
  readonly view: DataView;
  readonly spans: (Span | undefined)[];
  readonly sizes: number[];
  readonly modes: readonly Mode[];
  readonly regions: (Region | undefined)[];
  readonly #sorted: unknown[];
  readonly #takesLocal: boolean;

  constructor(
    scheduler: Scheduler,
    readonly executable: Executable,
  ) {
    const { name, parameters } = executable.signature;
    this.name = name;
    this.launch = new ReusedLaunch(executable);
    this.slots = executable.visible.map((index) => new Slot(scheduler, executable, index));
    this.names = new ParameterNames(
      name,
      this.slots.map((slot) => slot.parameter),
    );
    this.view = new DataView(this.launch.values.buffer);
    this.spans = parameters.map(() => undefined);
    this.sizes = this.launch.sizes;
    this.modes = parameters.map((parameter) => (parameter.kind === 'buffer' && parameter.writable ? 'update' : 'read'));
    this.regions = this.launch.regions;
    this.#sorted = this.slots.map(() => undefined);
    this.#takesLocal = parameters.some((parameter) => parameter.kind === 'local');
  }

  /** Checks and encodes the arguments. `presets` stand in for those that are left out, by parameter name. */
  bind(args: unknown, presets: ReadonlyMap<string, unknown> | undefined): void {
    const { slots } = this;
    const sorted = this.#sorted;
    this.names.sort(args, sorted, presets !== undefined);
    for (let i = 0; i < slots.length; i++) {
      const given = sorted[i];
      slots[i].bind(given === undefined ? presets?.get(slots[i].parameter.name) : given, this);
    }
    if (this.#takesLocal) this.#checkLocalMemory();
    if (!this.executable.origin.language.overlappingArguments) this.#checkOverlaps();
  }

  /** Forgets the arguments, so that the buffers among them can be collected. */
  clear(): void {
    const { spans } = this;
    const sorted = this.#sorted;
    for (let i = 0; i < sorted.length; i++) sorted[i] = undefined;
    for (let i = 0; i < spans.length; i++) spans[i] = undefined;
  }

  run(stream: Stream): Completion {
    return this.executable.run(stream, this.launch);
  }

  capture(): Command {
    const { name, modes, executable } = this;
    const launch = copyLaunch(this.launch);
    const run = (stream: Stream): Completion => {
      launch.signal?.throwIfAborted();
      return executable.run(stream, launch);
    };
    return { name, modes, spans: [], regions: launch.regions, run };
  }

  #checkLocalMemory(): void {
    const { workGroupInfo, origin } = this.executable;
    const limit = origin.openDevice.device.limits.localMemoryBytes;
    let total = workGroupInfo.localMemoryBytes;
    for (const { parameter, index } of this.slots) if (parameter.kind === 'local') total += this.sizes[index];
    if (total > limit) {
      throw new LimitError(
        `Kernel ${this.name} needs ${total} bytes of local memory, over the limit of ${limit} on ${origin.openDevice.label}`,
      );
    }
  }

  #checkOverlaps(): void {
    const { spans, modes } = this;
    for (let i = 1; i < spans.length; i++) {
      const span = spans[i];
      if (span === undefined) continue;
      for (let j = 0; j < i; j++) {
        if (!spans[j]?.overlaps(span) || (modes[i] === 'read' && modes[j] === 'read')) continue;
        const { signature, origin } = this.executable;
        throw new ArgumentError(
          `Kernel ${this.name}: ${signature.parameters[j].name} and ${signature.parameters[i].name} overlap and one ` +
            `is written, which ${origin.language.name} does not allow. Copy one of them first`,
        );
      }
    }
  }
}
