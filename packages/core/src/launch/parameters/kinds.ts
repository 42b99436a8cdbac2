/**
 * The kinds of kernel parameter. A new kind is a `Parameter` and a `Binding` in the contract, and an entry here with
 * its slot. Nothing else in core tells kinds apart.
 */
import type { Parameter } from '../../contract/signature.js';
import type { Mode } from '../../runtime/storage.js';
import { BufferSlot } from './buffer-slot.js';
import { ImageSlot } from './image-slot.js';
import { LocalSlot } from './local-slot.js';
import { SamplerSlot } from './sampler-slot.js';
import type { Slot, SlotOwner } from './slot.js';
import { UnsupportedSlot } from './unsupported-slot.js';
import { ValueSlot } from './value-slot.js';

interface ParameterKind<P extends Parameter> {
  /** Checks and binds its arguments. */
  readonly Slot: new (
    parameter: P,
    index: number,
    owner: SlotOwner,
  ) => Slot;
  /** How a launch uses the argument's device memory, for a kind that has some. */
  mode?(parameter: P): Mode;
}

const KINDS: { readonly [P in Parameter as P['kind']]: ParameterKind<P> } = {
  buffer: { Slot: BufferSlot, mode: ({ writable }) => (writable ? 'update' : 'read') },
  value: { Slot: ValueSlot },
  local: { Slot: LocalSlot },
  image: { Slot: ImageSlot, mode: ({ access }) => (access === 'read' ? 'read' : 'update') },
  sampler: { Slot: SamplerSlot },
  unsupported: { Slot: UnsupportedSlot },
};

/** A signature may come from a plugin or a stored binary that knows more kinds than this core does. */
function kindOf({ kind }: Parameter): ParameterKind<Parameter> {
  return (Object.hasOwn(KINDS, kind) ? KINDS[kind] : KINDS.unsupported) as ParameterKind<Parameter>;
}

export function createSlot(parameter: Parameter, index: number, owner: SlotOwner): Slot {
  return new (kindOf(parameter).Slot)(parameter, index, owner);
}

export function modeOf(parameter: Parameter): Mode {
  return kindOf(parameter).mode?.(parameter) ?? 'read';
}
