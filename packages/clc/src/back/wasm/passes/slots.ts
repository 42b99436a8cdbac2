/** Decides where private memory goes: into registers where it can, and otherwise into a frame. */

import { alignUp } from '@kernelport/core/plugin';
import { lanesOf, type NumericType } from '../../../ir/index.js';
import { set } from '../flat/builder.js';
import type { Register, Slot, Steps, Value } from '../flat/nodes.js';
import { advance, binary, bitcast, constant, lane, register, uint } from '../flat/values.js';
import { argsOf, forEachStep, inputsOf, mapInputs, rewriteSteps, withArgs } from '../flat/walk.js';
import type { OffsetAllocator } from '../offset-allocator.js';

interface Access {
  readonly type: NumericType;
  readonly offset: Value;
}

/** The loads and stores of each slot, or nothing for one whose address is used in any other way. */
function findAccesses(steps: Steps): Map<Slot, Access[] | undefined> {
  const accesses = new Map<Slot, Access[] | undefined>();

  /** `accessed` is the type that is loaded or stored, if the value is the address for that. */
  function visit(value: Value, accessed?: NumericType): void {
    if (value.kind === 'slot') {
      if (!accesses.has(value.slot)) accesses.set(value.slot, []);
      if (accessed) accesses.get(value.slot)?.push({ type: accessed, offset: value.offset });
      else accesses.set(value.slot, undefined);
    }
    if (value.kind === 'register' || value.kind === 'constant') return;
    for (const input of inputsOf(value)) visit(input, value.kind === 'memory' ? value.type : undefined);
  }

  forEachStep(steps, (step) => {
    const stored = step.kind === 'store' ? step.args[1].type : undefined;
    const args = argsOf(step);
    for (let index = 0; index < args.length; index++) visit(args[index], index === 0 ? stored : undefined);
  });
  return accesses;
}

/** A register for each offset, if all are constant and no two accesses partly overlap. */
function registersFor(accesses: readonly Access[]): Map<number, Register> | undefined {
  const registers = new Map<number, Register>();
  for (const { type, offset } of accesses) {
    if (offset.kind !== 'constant') return undefined;
    const held = registers.get(Number(offset.value)) ?? register(type, true);
    if (held.type.size !== type.size || lanesOf(held.type) !== lanesOf(type)) return undefined;
    registers.set(Number(offset.value), held);
  }
  const sorted = [...registers].sort(([a], [b]) => a - b);
  const overlap = sorted.some(([offset, { type }], index) => offset + type.size > sorted[index + 1]?.[0]);
  return overlap ? undefined : registers;
}

/** Turns each slot that is only loaded and stored, at constant offsets, into registers. */
export function promoteSlots(steps: Steps): Steps {
  const promoted = new Map<Slot, Map<number, Register>>();
  for (const [slot, accesses] of findAccesses(steps)) {
    const registers = accesses && registersFor(accesses);
    if (registers) promoted.set(slot, registers);
  }
  if (promoted.size === 0) return steps;

  function registerAt(address: Value): Register | undefined {
    if (address.kind !== 'slot' || address.offset.kind !== 'constant') return undefined;
    return promoted.get(address.slot)?.get(Number(address.offset.value));
  }

  const mapper = { expression: rewrite };

  function rewrite(value: Value): Value {
    const held = value.kind === 'memory' ? registerAt(value.address) : undefined;
    return held ? bitcast(value.type, held) : mapInputs(value, mapper);
  }

  const registers = [...promoted.values()].flatMap((byOffset) => [...byOffset.values()]);
  const body = rewriteSteps(steps, (step) => {
    const held = step.kind === 'store' ? registerAt(step.args[0]) : undefined;
    return held ? set(held, bitcast(held.type, rewrite(argsOf(step)[1]))) : withArgs(step, rewrite);
  });
  return [...registers.map((held) => set(held, constant(held.type, 0))), ...body];
}

/**
 * Gives the remaining slots their addresses in a frame that `width` items share. Where all accesses to a slot have one
 * size, the items' copies are interleaved, so that the same index in each of them is a single vector.
 */
export function placeSlots(steps: Steps, frame: Register, layout: OffsetAllocator, width: number): Steps {
  const places = new Map<Slot, (offset: Value) => Value>();
  for (const [slot, accesses] of findAccesses(steps)) {
    const size = alignUp(slot.size, slot.align);
    const start = layout.reserve(size * width, slot.align);
    const unit = accesses?.[0].type.size ?? 0;
    const interleaves = unit <= slot.align && accesses?.every(({ type }) => type.size === unit);
    const ownStart = advance(frame, width === 1 ? 0 : binary('*', lane, uint(interleaves ? unit : size)));
    places.set(slot, (offset) => advance(advance(ownStart, binary('*', offset, uint(interleaves ? width : 1))), start));
  }
  if (places.size === 0) return steps;

  const mapper = { expression: rewrite };

  function rewrite(value: Value): Value {
    if (value.kind !== 'slot') return mapInputs(value, mapper);
    return (places.get(value.slot) as (offset: Value) => Value)(rewrite(value.offset));
  }

  return rewriteSteps(steps, (step) => withArgs(step, rewrite));
}
