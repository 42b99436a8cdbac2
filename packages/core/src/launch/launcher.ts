/**
 * The launch of one kernel on one device. It is the hot path: one object is filled again for every launch, and is
 * copied only when the launch has to wait.
 */

import type { Binding, Bindings } from '../contract/binding.js';
import type { Completion, Launch, Region } from '../contract/driver.js';
import { ArgumentError, LimitError } from '../errors.js';
import type { Cancellation } from '../runtime/abortable.js';
import type { Command, Scheduler } from '../runtime/scheduler.js';
import type { Mode, Span } from '../runtime/storage.js';
import type { Stream } from '../runtime/stream.js';
import type { Executable } from './executable.js';
import { ParameterNames } from './names.js';
import { createSlot, modeOf } from './parameters/kinds.js';
import type { PendingLaunch, Slot } from './parameters/slot.js';
import { Range } from './range.js';
import { LaunchCopy } from './runner.js';

class ReusedLaunch extends Range implements Launch {
  readonly values: Uint8Array<ArrayBuffer>;
  readonly regions: (Region | undefined)[];
  readonly sizes: number[];
  signal: AbortSignal | undefined;
  #bindings: Bindings;

  constructor(executable: Executable, slots: readonly Slot[]) {
    super(executable);
    const { parameters, valueBytes } = executable.signature;
    this.values = new Uint8Array(valueBytes);
    this.regions = parameters.map(() => undefined);
    this.sizes = parameters.map(() => 0);
    const bindings = parameters.map((): Binding | undefined => undefined);
    for (const { index, initialBinding } of slots) bindings[index] = initialBinding;
    this.#bindings = bindings;
  }

  /** Absent on a plugin's proxy of this launch, which may have other sizes. */
  get bindings(): Bindings | undefined {
    return #bindings in this ? this.#bindings : undefined;
  }

  /** The list is replaced, not changed, so copies of the launch can share it. */
  setBinding(index: number, binding: Binding, size: number): void {
    this.#bindings = this.#bindings.with(index, binding);
    this.sizes[index] = size;
  }
}

export class Launcher implements Command, PendingLaunch {
  readonly name: string;
  readonly cancellation: Cancellation;
  readonly launch: ReusedLaunch;
  readonly names: ParameterNames;
  readonly slots: readonly Slot[];
  readonly view: DataView;
  readonly spans: (Span | undefined)[];
  readonly modes: readonly Mode[];
  readonly regions: (Region | undefined)[];
  readonly #sorted: unknown[];
  localBytes = 0;

  constructor(
    scheduler: Scheduler,
    readonly executable: Executable,
  ) {
    const { name, parameters } = executable.signature;
    this.name = name;
    this.cancellation = executable.origin.openDevice.driver.cancelsLaunches ? 'driver' : 'throttled';
    const owner = {
      kernel: name,
      device: executable.origin.openDevice.device,
      scheduler,
      takesNull: executable.takesNull,
    };
    this.slots = executable.visible.map((index) => createSlot(parameters[index], index, owner));
    this.launch = new ReusedLaunch(executable, this.slots);
    this.names = new ParameterNames(
      name,
      this.slots.map((slot) => slot.parameter),
    );
    this.view = new DataView(this.launch.values.buffer);
    this.spans = parameters.map(() => undefined);
    this.modes = parameters.map(modeOf);
    this.regions = this.launch.regions;
    this.#sorted = this.slots.map(() => undefined);
  }

  /** Checks and encodes the arguments. `presets` stand in for those that are left out, by parameter name. */
  bind(args: unknown, presets: ReadonlyMap<string, unknown> | undefined): void {
    const { slots } = this;
    const sorted = this.#sorted;
    this.names.sort(args, sorted, presets !== undefined);
    this.localBytes = 0;
    for (let i = 0; i < slots.length; i++) {
      const given = sorted[i];
      slots[i].bind(given === undefined ? presets?.get(slots[i].parameter.name) : given, this);
    }
    if (this.localBytes > 0) this.#checkLocalMemory();
    if (!this.executable.origin.language.overlappingArguments) this.#checkOverlaps();
  }

  setBinding(index: number, binding: Binding, size: number): void {
    this.launch.setBinding(index, binding, size);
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
    const launch = new LaunchCopy(this.launch);
    return { name, modes, spans: [], regions: launch.regions, run: (stream) => executable.run(stream, launch) };
  }

  /** Compiles what the launch as it is now set would need. */
  prepare(): Promise<void> {
    const { executable, spans } = this;
    const { openDevice } = executable.origin;
    openDevice.assertLive();
    for (const [i, span] of spans.entries()) this.regions[i] = span?.regionOn(span.storage.replicaOn(openDevice));
    return openDevice.track(executable.prepare(new LaunchCopy(this.launch)));
  }

  #checkLocalMemory(): void {
    const { workGroupInfo, origin } = this.executable;
    const limit = origin.openDevice.device.limits.localMemoryBytes;
    const total = workGroupInfo.localMemoryBytes + this.localBytes;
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
