import { elementOf, lanesOf } from '@kernelport/clc/internal';
import { type Local, memoryArgument } from '../encoder/function.js';
import type { AtomicStep, CallStep, Register, SetStep, SpillStep, StoreStep } from '../flat/nodes.js';
import { selectPacks } from './arithmetic.js';
import { emitAtomic } from './atomics.js';
import type { Emitter, Evaluator } from './evaluator.js';
import { concatenate, type Pack, partTypes } from './packs.js';

export type Action = SetStep | StoreStep | CallStep | AtomicStep | SpillStep | { readonly kind: 'fence' };

/** Where registers wait out a barrier. */
export interface Spills {
  readonly frame: Register;
  readonly offsets: ReadonlyMap<Register, number>;
}

/** What a function knows of the module around it. */
export interface Linkage {
  indexOf(callee: CallStep['callee']): number;
  readonly spills: Spills;
}

/** Writes the steps that do not change the flow of control. */
export class ActionWriter {
  readonly #emitter: Emitter;
  readonly #values: Evaluator;
  readonly #linkage: Linkage;

  constructor(emitter: Emitter, values: Evaluator, linkage: Linkage) {
    this.#emitter = emitter;
    this.#values = values;
    this.#linkage = linkage;
  }

  write(step: Action): void {
    const { w, uniformity } = this.#emitter;
    switch (step.kind) {
      case 'set':
        this.#assign(
          step,
          step.target,
          uniformity.varies(step.target) ? this.#values.wide(step.args[0]) : this.#values.single(step.args[0]),
        );
        break;
      case 'store':
        this.#values.store(...step.args);
        break;
      case 'call':
        this.#writeForItems(step, (args) => this.#call(step, args));
        break;
      case 'atomic':
        this.#writeForItems(step, (args) => emitAtomic(this.#emitter, step, args));
        break;
      case 'fence':
        w.instruction('atomic.fence', [], [0]);
        break;
      default:
        this.#spill(step);
    }
  }

  #localsOf(register: Register): readonly Local[] {
    return this.#emitter.locals.get(register) as readonly Local[];
  }

  #assign(step: Action, target: Register, value: Pack): void {
    const { w, lanes, uniformity } = this.#emitter;
    const locals = this.#localsOf(target);
    if (lanes.full || !uniformity.blends(step)) {
      w.assign(locals, value.parts);
      return;
    }
    const mask = concatenate(w, Array(lanesOf(target.type)).fill(lanes.mask));
    w.assign(locals, selectPacks(w, mask, value, { ...value, parts: locals }).parts);
  }

  #call({ callee, target }: CallStep, args: readonly Pack[]): Pack | undefined {
    const shape = target && { element: elementOf(target.type), lanes: lanesOf(target.type) };
    const operands = args.flatMap(({ parts }) => parts);
    const parts = this.#emitter.w.call(
      this.#linkage.indexOf(callee),
      operands,
      shape ? partTypes(shape.element, shape.lanes) : [],
    );
    return shape && { ...shape, parts };
  }

  /** Does something for one item after another, or just once if it would be the same for all. */
  #writeForItems(step: CallStep | AtomicStep, perform: (args: Pack[]) => Pack | undefined): void {
    const { w, lanes, uniformity } = this.#emitter;
    const { target } = step;
    const isShared =
      step.kind === 'call' && step.callee.pure && step.args.every((arg) => uniformity.strideOf(arg) === 0);
    if (lanes.width === 1 || isShared) {
      const result = perform(step.args.map((arg) => this.#values.single(arg)));
      if (target && result) this.#assign(step, target, uniformity.varies(target) ? lanes.broadcast(result) : result);
      return;
    }
    const args = step.args.map((arg) => this.#values.perItem(arg));
    const results = Array.from({ length: target ? lanes.width : 0 }, () => this.#temporaryFor(target as Register));
    lanes.forEach((item) => {
      const result = perform(args.map((arg) => arg(item)));
      if (result) w.assign(results[item].parts, result.parts);
    });
    if (target) this.#assign(step, target, lanes.join(results));
  }

  #temporaryFor({ type }: Register): Pack & { parts: Local[] } {
    const [element, lanes] = [elementOf(type), lanesOf(type)];
    return { element, lanes, parts: partTypes(element, lanes).map((part) => this.#emitter.w.temporary(part)) };
  }

  #spill(step: SpillStep): void {
    const { w } = this.#emitter;
    const { frame, offsets } = this.#linkage.spills;
    const [base] = this.#localsOf(frame);
    const register = step.kind === 'save' ? step.args[0] : step.target;
    this.#localsOf(register).forEach((local, index) => {
      const place = memoryArgument((offsets.get(register) as number) + 16 * index);
      if (step.kind === 'save') w.instruction(`${local.type}.store`, [base, local], place);
      else w.assign([local], [w.compute(local.type, `${local.type}.load`, [base], place)]);
    });
  }
}
