/** Writes the steps that do not change the flow of control: assignments, stores, calls, atomics and spills. */
import { elementOf, lanesOf } from '../../../ir/index.js';
import { type Local, memoryArgument } from '../encoder/function.js';
import type { AtomicStep, CallStep, Register, SetStep, SpillStep, StoreStep } from '../flat/nodes.js';
import { selectPacks } from './arithmetic.js';
import { emitAtomic } from './atomics.js';
import type { Emitter } from './emitter.js';
import type { Evaluator } from './evaluator.js';
import { concatenate, type Pack, partTypes } from './packs.js';
import { runSerially } from './serial.js';

export type Action = SetStep | StoreStep | CallStep | AtomicStep | SpillStep | { readonly kind: 'fence' };

export class ActionWriter {
  readonly #emitter: Emitter;
  readonly #values: Evaluator;

  constructor(emitter: Emitter, values: Evaluator) {
    this.#emitter = emitter;
    this.#values = values;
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
      this.#emitter.linkage.indexOf(callee),
      operands,
      shape ? partTypes(shape.element, shape.lanes) : [],
    );
    return shape && { ...shape, parts };
  }

  /** Does something for one item after another, or just once if it would be the same for all. */
  #writeForItems(step: CallStep | AtomicStep, perform: (args: Pack[]) => Pack | undefined): void {
    const { lanes, uniformity } = this.#emitter;
    const { target, args } = step;
    if (lanes.width === 1 || uniformity.isShared(step)) {
      const result = perform(args.map((arg) => this.#values.single(arg)));
      if (target && result) this.#assign(step, target, uniformity.varies(target) ? lanes.broadcast(result) : result);
    } else {
      const values = args.map((arg) => this.#values.itemValues(arg));
      const result = runSerially(this.#emitter, values, target?.type, perform);
      if (target && result) this.#assign(step, target, result);
    }
  }

  #spill(step: SpillStep): void {
    const { w } = this.#emitter;
    const { frame, offsets } = this.#emitter.linkage.spills;
    const [base] = this.#localsOf(frame);
    const register = step.kind === 'save' ? step.args[0] : step.target;
    this.#localsOf(register).forEach((local, index) => {
      const place = memoryArgument((offsets.get(register) as number) + 16 * index);
      if (step.kind === 'save') w.instruction(`${local.type}.store`, [base, local], place);
      else w.assign([local], [w.compute(local.type, `${local.type}.load`, [base], place)]);
    });
  }
}
