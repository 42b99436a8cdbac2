import { type NumericType, scalars } from '../../../ir/index.js';
import type { HostFunctions } from '../abi.js';
import type { Label, Register, Step, Steps, Value } from './nodes.js';
import { advance, binary, compare, isWord, register, slotAddress, splitConstant, uint } from './values.js';

export function set(target: Register, value: Value): Step {
  return { kind: 'set', target, args: [value] };
}

export function newLabel(): Label {
  return { kind: 'label' };
}

/**
 * Collects steps in order. Bodies are written by callbacks, or between `open` and `close` where the source decides how
 * deeply they nest, since that takes less stack.
 */
export class Builder {
  #steps: Step[] = [];
  readonly #left = new Set<Label>();
  /** How many steps it has been given, at any depth. Lowering budgets by it. */
  size = 0;

  add(step: Step): void {
    this.#steps.push(step);
    this.size++;
  }

  /** Adds steps that were captured, and so have been counted. */
  splice(steps: Steps): void {
    for (const step of steps) this.#steps.push(step);
  }

  /** Collects the steps that follow in a list of their own, until `close` is given what this returns. */
  open(): Step[] {
    const outer = this.#steps;
    this.#steps = [];
    return outer;
  }

  /** Gives the steps since `open`, which have not been added to the list around them. */
  close(outer: Step[]): Steps {
    const inner = this.#steps;
    this.#steps = outer;
    return inner;
  }

  /** Gives the steps that `write` adds, in place of adding them. */
  capture(write: () => void): Steps {
    const outer = this.open();
    write();
    return this.close(outer);
  }

  /** The value as it is now, in a form that is cheap to repeat and that no later step changes. */
  keep(value: Value): Value {
    if (value.kind === 'constant' || (value.kind === 'register' && !value.mutable)) return value;
    if (value.kind === 'slot') return slotAddress(value.slot, this.keep(value.offset));
    if (value.kind === 'splat' && value.operand.kind === 'constant') return value;
    if (value.kind === 'binary' && isWord(value.type)) {
      const [rest, term] = splitConstant(value);
      if (rest && term !== 0) return binary('+', this.keep(rest), value.right);
    }
    const kept = register(value.type);
    this.set(kept, value);
    return kept;
  }

  /** A new register that may be set again. */
  variable(initial: Value): Register {
    const variable = register(initial.type, true);
    this.set(variable, initial);
    return variable;
  }

  set(target: Register, value: Value): void {
    this.add(set(target, value));
  }

  store(address: Value, value: Value): void {
    this.add({ kind: 'store', args: [address, value] });
  }

  leave(label: Label): void {
    this.#left.add(label);
    this.add({ kind: 'leave', label });
  }

  leaveIf(condition: Value, label: Label): void {
    this.if(condition, () => this.leave(label));
  }

  if(condition: Value, writeTrue: () => void, writeFalse = () => {}): void {
    if (condition.kind === 'constant') {
      (condition.value ? writeTrue : writeFalse)();
      return;
    }
    const outer = this.open();
    writeTrue();
    const whenTrue = this.close(outer);
    this.open();
    writeFalse();
    this.add({ kind: 'if', args: [condition], whenTrue, whenFalse: this.close(outer) });
  }

  block(write: (end: Label) => void): void {
    const label = newLabel();
    const outer = this.open();
    write(label);
    this.closeBlock(outer, label);
  }

  /** Adds the steps since `open`, as a block if any of them leaves for `label`. */
  closeBlock(outer: Step[], label: Label): void {
    const body = this.close(outer);
    if (this.#left.has(label)) this.add({ kind: 'block', label, body });
    else this.splice(body);
  }

  loop(write: (exit: Label) => void): void {
    this.block((exit) => this.add({ kind: 'loop', body: this.capture(() => write(exit)) }));
  }

  /** Counts from 0 in strides while below `end`, which is not 0. */
  count(end: Value, stride: number, write: (counter: Register) => void): void {
    const counter = this.variable(uint(0));
    this.loop((exit) => {
      write(counter);
      this.set(counter, advance(counter, stride));
      this.leaveIf(compare('>=', counter, end), exit);
    });
  }

  /** Calls the runtime, once for each item. */
  callHost(name: keyof HostFunctions, ...args: Value[]): void {
    this.add({ kind: 'call', callee: { kind: 'host', name, pure: false }, target: undefined, args });
  }

  /** Calls the runtime for a value. */
  queryHost(name: keyof HostFunctions, args: readonly Value[], type: NumericType = scalars.uint): Register {
    const target = register(type);
    this.add({ kind: 'call', callee: { kind: 'host', name, pure: false }, target, args });
    return target;
  }
}
