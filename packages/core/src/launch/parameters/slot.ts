import { ComputeBuffer } from '../../buffer.js';
import type { Binding } from '../../contract/binding.js';
import type { Device } from '../../contract/device.js';
import type { Parameter } from '../../contract/signature.js';
import { describe } from '../../describe.js';
import { ArgumentError } from '../../errors.js';
import { ComputeImage } from '../../image.js';
import type { Scheduler } from '../../runtime/scheduler.js';
import type { Mode, Span } from '../../runtime/storage.js';
import { LocalMemory } from '../local.js';

/** The kernel that a slot belongs to. */
export interface SlotOwner {
  readonly kernel: string;
  readonly device: Device;
  readonly scheduler: Scheduler;
  readonly takesNull: boolean;
}

/** The launch that is being filled in. Its lists go by the positions of the parameters. */
export interface PendingLaunch {
  /** The by-value arguments. */
  readonly view: DataView;
  /** The device memory that each argument uses. The scheduler orders the launch by it, and turns it into regions. */
  readonly spans: (Span | undefined)[];
  readonly modes: readonly Mode[];
  /** The local memory that the arguments so far use. */
  localBytes: number;
  /** The binding stays for later launches. `size` is what contract 1 drivers read in `Launch.sizes`. */
  setBinding(index: number, binding: Binding, size: number): void;
}

function describeArgument(value: unknown): string {
  if (value instanceof LocalMemory) return `local(${value.byteLength})`;
  if (value instanceof ComputeImage) return `a ${value.dimension} image of ${value.format}`;
  if (!(value instanceof ComputeBuffer)) return describe(value);
  return value.type ? `a buffer of ${value.type.name}` : 'an untyped buffer';
}

/**
 * One parameter of one kernel on one device: it checks the parameter's arguments and puts them into launches. That
 * happens on every launch, so a slot allocates nothing while its arguments are like the last.
 */
export abstract class Slot<P extends Parameter = Parameter> {
  /** The binding that launches have until the slot sets another. */
  abstract readonly initialBinding: Binding | undefined;
  /** How its error messages start. */
  protected readonly subject: string;

  constructor(
    readonly parameter: P,
    readonly index: number,
    { kernel }: SlotOwner,
  ) {
    this.subject = `Kernel ${kernel}: parameter ${parameter.name} (${parameter.typeName})`;
  }

  /** `value` is `undefined` for an argument that was left out. */
  bind(value: unknown, launch: PendingLaunch): void {
    if (value !== undefined) this.bindArgument(value, launch);
    else if (!this.parameter.optional) throw this.missing();
  }

  /** What `setArgument` remembers of an argument that `bind` has accepted. */
  remember(value: unknown): unknown {
    return value;
  }

  protected abstract bindArgument(value: unknown, launch: PendingLaunch): void;

  protected missing(): ArgumentError {
    return new ArgumentError(`${this.subject} has no argument`);
  }

  protected refusal(demand: string, value: unknown, hint = ''): ArgumentError {
    return new ArgumentError(`${this.subject} ${demand}; got ${describeArgument(value)}${hint}`);
  }
}
