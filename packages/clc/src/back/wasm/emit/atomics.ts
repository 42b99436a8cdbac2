/**
 * Atomic updates. Local memory needs no atomic instruction, since one thread runs a whole group. Where WebAssembly has
 * none for an update of global memory, it is a loop around compare-and-swap.
 */
import { integerOf } from '../../../ir/index.js';
import { memoryArgument } from '../encoder/function.js';
import type { AtomicStep } from '../flat/nodes.js';
import { binaryPacks, comparePacks, selectPacks } from './arithmetic.js';
import { bitcastPack } from './conversions.js';
import type { Emitter } from './emitter.js';
import { numberType, type Pack, scalarPack } from './packs.js';

const OPERATORS = { add: '+', sub: '-', and: '&', or: '|', xor: '^', min: 'min', max: 'max' } as const;

/** One item's atomic update. Gives the old value. */
export function emitAtomic(emitter: Emitter, step: AtomicStep, [pointer, value, expected]: readonly Pack[]): Pack {
  const { w, memory } = emitter;
  const { operation } = step;
  const { element } = value;
  if (element.family === 'float') {
    const bits = bitcastPack(w, value, integerOf(element.size, 'unsigned'));
    return bitcastPack(w, emitAtomic(emitter, step, [pointer, bits]), element);
  }
  const type = numberType(element);
  const address = { base: pointer.parts[0], offset: 0 };

  function updated(old: Pack): Pack {
    if (operation === 'xchg') return value;
    if (operation === 'cmpxchg') return selectPacks(w, comparePacks(w, '==', old, expected), value, old);
    return binaryPacks(w, OPERATORS[operation], old, value);
  }

  function instruction(name: string, operands: readonly Pack[]): Pack {
    const stored = operands.map((operand) => memory.swap(operand).parts[0]);
    const old = w.compute(
      type,
      `${type}.atomic.rmw.${name}`,
      [address.base, ...stored],
      memoryArgument(0, element.size),
    );
    return memory.swap(scalarPack(element, old));
  }

  if (!step.contended) {
    const old = memory.load(element, 1, address);
    memory.store(updated(old), address);
    return old;
  }
  const carries = operation === 'add' || operation === 'sub';
  const hasInstruction = operation !== 'min' && operation !== 'max' && !(carries && memory.bigEndian);
  if (hasInstruction) return instruction(operation, expected ? [expected, value] : [value]);

  const old = w.temporary(type);
  w.loop((retry) => {
    const seen = memory.load(element, 1, address);
    w.assign([old], instruction('cmpxchg', [seen, updated(seen)]).parts);
    w.branchIf(w.compute('i32', `${type}.ne`, [old, seen.parts[0]]), retry);
  });
  return scalarPack(element, old);
}
