/**
 * Finds how values and control differ among the items of a batch, which run side by side in SIMD lanes.
 *
 * A value's stride is how much it grows from each item to the next. With stride 0 it is uniform, and with any known
 * stride a single scalar stands for the batch: that is how `data[id]` becomes one vector load. Without one it varies,
 * and takes a lane for each item.
 *
 * Where items diverge, taking different branches, some wait while the others run. A register that the waiting ones will read again must be set
 * only in the running items' lanes, so it varies.
 */
import type { IfStep, Label, Register, Step, Steps, Value } from '../flat/nodes.js';
import { isWord } from '../flat/values.js';
import { inputsOf, targetOf } from '../flat/walk.js';
import type { Live, Liveness } from './liveness.js';

export type Stride = number | undefined;

/** An enclosing step at whose end, or at whose second arm, items may be waiting. */
type Enclosure = { readonly waitersRead: Live } | { readonly label: Label; readonly waitersRead: Live };

function linearStride(value: Value, [a, b, c]: readonly number[]): Stride {
  if (value.kind === 'convert') return isWord(value.operand.type) ? a : undefined;
  if (value.kind === 'select') return a === 0 && b === c ? b : undefined;
  if (value.kind === 'unary') return value.operator === '-' ? -a | 0 : undefined;
  if (value.kind !== 'binary') return undefined;
  if (value.operator === '+') return (a + b) | 0;
  if (value.operator === '-') return (a - b) | 0;
  const { right } = value;
  if (right.kind !== 'constant') return undefined;
  if (value.operator === '*') return Math.imul(a, Number(right.value));
  return value.operator === '<<' ? a << Number(right.value) : undefined;
}

/** With nothing analysed, all is uniform: a batch of one. */
export class Uniformity {
  readonly #strides = new Map<Register, Stride>();
  readonly #blended = new Set<Step>();
  readonly #partial = new Set<Step | Label>();
  readonly #escapes = new Map<Step, Set<Label>>();
  /** The strides of operations, kept once those of the registers are final. */
  readonly #known = new Map<Value, Stride>();
  #isSettling = true;
  readonly #isOneItem: boolean;
  #changed = false;

  /** The regions share their registers. */
  constructor(regions: readonly Liveness[] = []) {
    this.#isOneItem = regions.length === 0;
    do {
      this.#changed = false;
      for (const region of regions) this.#walk(region.steps, region, [], new Set());
    } while (this.#changed);
    this.#isSettling = false;
  }

  strideOf(value: Value): Stride {
    const { kind } = value;
    if (kind === 'constant' || this.#isOneItem) return 0;
    if (kind === 'register') return this.#strides.has(value) ? this.#strides.get(value) : 0;
    if (kind === 'lane') return 1;
    if (this.#isSettling) return this.#strideOfOperation(value);
    let stride = this.#known.get(value);
    if (stride === undefined && !this.#known.has(value)) {
      stride = this.#strideOfOperation(value);
      this.#known.set(value, stride);
    }
    return stride;
  }

  varies(value: Value): boolean {
    return this.strideOf(value) === undefined;
  }

  isUniform(value: Value): boolean {
    return this.strideOf(value) === 0;
  }

  /** Whether a step is a call that can be made once for the whole batch. */
  isShared(step: Step): boolean {
    return step.kind === 'call' && step.callee.pure && step.args.every((arg) => this.isUniform(arg));
  }

  /** Whether a step must leave its target as it is for the items that are not running. */
  blends(step: Step): boolean {
    return this.#blended.has(step);
  }

  /** Whether items can be waiting at the end of a block; or whether a `leave` can pass items that must still run. */
  isPartial(subject: Step | Label): boolean {
    return this.#partial.has(subject);
  }

  /** Whether fewer items may come out of a step than went in. */
  losesItems(step: Step): boolean {
    return (this.#escapes.get(step)?.size ?? 0) > 0;
  }

  #strideOfOperation(value: Value): Stride {
    const inputs = inputsOf(value);
    const strides: number[] = [];
    let isUniform = true;
    for (let i = 0; i < inputs.length; i++) {
      const stride = this.strideOf(inputs[i]);
      if (stride === undefined) return undefined;
      isUniform &&= stride === 0;
      strides.push(stride);
    }
    if (isUniform) return 0;
    return isWord(value.type) ? linearStride(value, strides) : undefined;
  }

  #mark<T>(marks: Set<T>, subject: T): void {
    this.#changed ||= !marks.has(subject);
    marks.add(subject);
  }

  #resultStride(step: Step): Stride {
    if (step.kind === 'set') return this.strideOf(step.args[0]);
    return this.isShared(step) ? 0 : undefined;
  }

  #define(step: Step, target: Register, enclosures: readonly Enclosure[], waiting: ReadonlySet<Label>): void {
    const isAwaited = (outer: Enclosure) =>
      outer.waitersRead.has(target) && (!('label' in outer) || waiting.has(outer.label));
    if (enclosures.some(isAwaited)) this.#blended.add(step);
    const stride = this.#blended.has(step) ? undefined : this.#resultStride(step);
    if (this.#strides.has(target) && (this.varies(target) || this.strideOf(target) === stride)) return;
    this.#strides.set(target, this.#strides.has(target) ? undefined : stride);
    this.#changed = true;
  }

  /** `waiting` gathers the labels that items may have left for by now. Gives those left for within the steps. */
  #walk(steps: Steps, liveness: Liveness, enclosures: readonly Enclosure[], waiting: Set<Label>): Set<Label> {
    const left = new Set<Label>();
    for (const step of steps) {
      const target = targetOf(step);
      if (target && step.kind !== 'restore') this.#define(step, target, enclosures, waiting);
      for (const label of this.#walkControl(step, liveness, enclosures, waiting)) {
        const escapes = this.#escapes.get(step) ?? new Set();
        this.#escapes.set(step, escapes);
        this.#mark(escapes, label);
        left.add(label);
      }
    }
    return left;
  }

  #walkControl(step: Step, liveness: Liveness, enclosures: readonly Enclosure[], waiting: Set<Label>): Iterable<Label> {
    const walk = (steps: Steps, ...inner: Enclosure[]) =>
      this.#walk(steps, liveness, [...enclosures, ...inner], waiting);
    switch (step.kind) {
      case 'if':
        return this.#walkIf(step, liveness, walk);
      case 'block': {
        const left = walk(step.body, { label: step.label, waitersRead: liveness.atLabel.get(step.label) as Live });
        left.delete(step.label);
        return left;
      }
      case 'loop':
        for (const label of this.#escapes.get(step) ?? []) waiting.add(label);
        return walk(step.body);
      case 'leave': {
        const passed = enclosures.slice(
          enclosures.findIndex((outer) => 'label' in outer && outer.label === step.label) + 1,
        );
        if (passed.every((outer) => 'label' in outer && !this.#partial.has(outer.label))) return [];
        this.#mark(this.#partial, step);
        this.#mark(this.#partial, step.label);
        waiting.add(step.label);
        return [step.label];
      }
      default:
        return [];
    }
  }

  #walkIf(step: IfStep, liveness: Liveness, walk: (steps: Steps, ...inner: Enclosure[]) => Set<Label>): Label[] {
    if (!this.varies(step.args[0])) return [...walk(step.whenTrue), ...walk(step.whenFalse)];
    const { whenFalse, after } = liveness.atIf.get(step) as { whenFalse: Live; after: Live };
    return [...walk(step.whenTrue, { waitersRead: whenFalse }), ...walk(step.whenFalse, { waitersRead: after })];
  }
}
