/**
 * Writes control flow. Where the items of a batch agree, it is ordinary branches. Where they may not, both ways are
 * taken under a mask of the running items, and those that leave a block early wait at its end.
 *
 * Items mostly do agree, as on `if (id < count)`. So code whose speed depends on it is written twice: without a mask,
 * behind a test of agreement, and with one.
 */
import { scalars } from '../../../ir/index.js';
import type { BranchTarget, Local, Operand } from '../encoder/function.js';
import type { BlockStep, IfStep, Label, LeaveStep, LoopStep, Step, Steps, Value } from '../flat/nodes.js';
import { argsOf, readsMemory, someStep } from '../flat/walk.js';
import type { Action, ActionWriter } from './actions.js';
import { agreementTest } from './agreement.js';
import type { Emitter } from './emitter.js';
import type { Evaluator } from './evaluator.js';
import { apply, type Pack } from './packs.js';

/** How many tests of agreement may nest. Each adds one more copy of the code within. */
const MAX_COPY_DEPTH = 3;

/** A function that has grown to this size gets no more copies, which would cost more to compile than they save. */
const MAX_BYTES_FOR_COPIES = 64 * 1024;

/** An arm of so few steps that only sets registers costs less than the branch around it. */
const MAX_UNBRANCHED_STEPS = 4;

interface OpenBlock {
  readonly end: BranchTarget;
  /** Whether the code after it runs under a mask. */
  readonly endsMasked: boolean;
  /** The items that have left for its end, where they need to be told from others. */
  readonly waiting: readonly Local[] | undefined;
}

function touchesMemory(step: Step): boolean {
  return step.kind === 'store' || argsOf(step).some(readsMemory);
}

/** The `leave` of `if (condition) leave`. */
function soleLeave({ whenTrue, whenFalse }: IfStep): LeaveStep | undefined {
  return whenFalse.length === 0 && whenTrue.length === 1 && whenTrue[0].kind === 'leave' ? whenTrue[0] : undefined;
}

export class ControlWriter {
  readonly #emitter: Emitter;
  readonly #values: Evaluator;
  readonly #actions: ActionWriter;
  readonly #blocks = new Map<Label, OpenBlock>();
  /** Where to go when no item is running: the last is the nearest place at which some may be waiting. */
  readonly #resumptions: BranchTarget[] = [];
  #copyDepth = 0;

  constructor(emitter: Emitter, values: Evaluator, actions: ActionWriter) {
    this.#emitter = emitter;
    this.#values = values;
    this.#actions = actions;
  }

  write(steps: Steps): void {
    const { w } = this.#emitter;
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index];
      const isGuard = step.kind === 'if' && this.#isGuard(step);
      const scope = w.startScope();
      if (isGuard) this.#writeCopies(step, steps.slice(index + 1));
      else if (step.kind === 'if') this.#writeIf(step);
      else if (step.kind === 'block') this.#writeBlock(step);
      else if (step.kind === 'loop') this.#writeLoop(step);
      else if (step.kind === 'leave') this.#writeLeave(step);
      else this.#actions.write(step as Action);
      w.endScope(scope);
      if (isGuard) return;
    }
  }

  get #mayCopy(): boolean {
    const { w, lanes } = this.#emitter;
    return lanes.full && this.#copyDepth < MAX_COPY_DEPTH && w.byteLength < MAX_BYTES_FOR_COPIES;
  }

  /** Whether some items may leave here, so that what follows is worth a copy for when none does. */
  #isGuard(step: IfStep): boolean {
    const leaves = [step.whenTrue, step.whenFalse].some((arm) => arm.at(-1)?.kind === 'leave');
    return (
      leaves &&
      this.#mayCopy &&
      this.#emitter.uniformity.varies(step.args[0]) &&
      this.#emitter.uniformity.losesItems(step)
    );
  }

  /** Ends one of the paths through a step, so that all of them leave the same knowledge of the mask. */
  #endPath(step: Step, startedFull: boolean): void {
    const { lanes, uniformity } = this.#emitter;
    if (startedFull && !uniformity.losesItems(step)) lanes.full = true;
    else lanes.forgetFull();
  }

  #writeIf(step: IfStep): void {
    const { w, lanes, uniformity } = this.#emitter;
    const { args, whenTrue, whenFalse } = step;
    const startsFull = lanes.full;
    if (!uniformity.varies(args[0])) {
      w.push(this.#values.single(args[0]).parts);
      w.open('if');
      this.write(whenTrue);
      this.#endPath(step, startsFull);
      w.instruction('else');
      lanes.full = startsFull;
      this.write(whenFalse);
      this.#endPath(step, startsFull);
      w.close();
    } else if (this.#mayCopy && someStep([...whenTrue, ...whenFalse], touchesMemory)) {
      this.#writeCopies(step, []);
    } else {
      this.#writeMaskedIf(step, this.#values.wide(args[0]));
      this.#endPath(step, startsFull);
    }
  }

  /** Evaluates what tests of agreement need, and gives them with a way to the condition's mask. */
  #agreement(condition: Value): { on(expected: boolean): Operand; mask(): Pack } {
    const { w, lanes, uniformity } = this.#emitter;
    const [onFalse, onTrue] = [false, true].map((expected) =>
      agreementTest(condition, expected, uniformity, lanes.width),
    );
    if (onFalse && onTrue) {
      return {
        on: (expected) => this.#values.single(expected ? onTrue : onFalse).parts[0],
        mask: () => this.#values.wide(condition),
      };
    }
    const mask = this.#values.wide(condition);
    return {
      on: (expected) => (expected ? lanes.all(mask) : w.compute('i32', 'i32.eqz', [lanes.any(mask)])),
      mask: () => mask,
    };
  }

  /** Writes an `if` and the steps after it for when all items take one arm, for when all take the other, and masked. */
  #writeCopies(step: IfStep, rest: Steps): void {
    const { w, lanes } = this.#emitter;
    const path = (write: () => void) => () => {
      lanes.full = true;
      write();
      this.#endPath(step, true);
    };
    const agreement = this.#agreement(step.args[0]);
    const unmasked = (arm: Steps) =>
      path(() => this.#writeCopy(arm.at(-1)?.kind === 'leave' ? arm : [...arm, ...rest]));
    const masked = path(() => {
      this.#writeMaskedIf(step, agreement.mask());
      this.write(rest);
    });
    const [likely, other] = step.whenTrue.at(-1)?.kind === 'leave' ? [false, true] : [true, false];
    const armFor = (expected: boolean) => unmasked(expected ? step.whenTrue : step.whenFalse);
    w.if(agreement.on(likely), armFor(likely), () => w.if(agreement.on(other), armFor(other), masked));
  }

  #writeCopy(steps: Steps): void {
    this.#copyDepth++;
    this.write(steps);
    this.#copyDepth--;
  }

  #writeMaskedIf(step: IfStep, condition: Pack): void {
    const { w, lanes, uniformity } = this.#emitter;
    const [taking, others] = [lanes.where(condition, true), lanes.where(condition, false)];
    const leave = soleLeave(step);
    if (leave) {
      this.#wait(leave.label, taking);
      lanes.mask = others;
    } else if (uniformity.losesItems(step)) {
      this.#writeArm(step.whenTrue, taking);
      const remaining = apply(w, 'and', lanes.mask, taking);
      this.#writeArm(step.whenFalse, others);
      lanes.mask = apply(w, 'or', lanes.mask, remaining);
    } else {
      const before = this.#copyOf(lanes.mask);
      this.#writeArm(step.whenTrue, taking);
      this.#writeArm(step.whenFalse, others);
      lanes.mask = before;
    }
    if (uniformity.losesItems(step)) this.#skipIfIdle();
  }

  #copyOf(mask: Pack): Pack & { parts: Local[] } {
    const { w } = this.#emitter;
    const parts = mask.parts.map(() => w.temporary('v128'));
    w.assign(parts, mask.parts);
    return { element: scalars.bool, lanes: mask.lanes, parts };
  }

  #writeArm(steps: Steps, mask: Pack): void {
    const { w, lanes } = this.#emitter;
    lanes.mask = mask;
    if (steps.length <= MAX_UNBRANCHED_STEPS && steps.every((step) => step.kind === 'set' && !touchesMemory(step))) {
      this.write(steps);
      return;
    }
    this.#resumptions.push(w.open('block'));
    this.#skipIfIdle();
    this.write(steps);
    this.#resumptions.pop();
    w.close();
  }

  #skipIfIdle(): void {
    const { w, lanes } = this.#emitter;
    w.branchUnless(lanes.any(lanes.mask), this.#resumptions.at(-1) as BranchTarget);
  }

  #wait(label: Label, items: Pack): void {
    const { w } = this.#emitter;
    const { waiting } = this.#blocks.get(label) as OpenBlock;
    if (waiting) w.assign(waiting, apply(w, 'or', items, { ...items, parts: waiting }).parts);
  }

  #writeBlock(step: BlockStep): void {
    const { w, lanes, uniformity } = this.#emitter;
    const isPartial = uniformity.isPartial(step.label);
    const endsMasked = !lanes.full || uniformity.losesItems(step);
    const waiting = isPartial && endsMasked ? this.#copyOf(lanes.everyone(false)) : undefined;
    const startsFull = lanes.full;
    const end = w.open('block');
    this.#blocks.set(step.label, { end, endsMasked, waiting: waiting?.parts });
    if (isPartial) this.#resumptions.push(end);
    this.write(step.body);
    this.#endPath(step, startsFull);
    if (isPartial) this.#resumptions.pop();
    w.close();
    if (!waiting) return;
    lanes.mask = apply(w, 'or', lanes.mask, waiting);
    if (uniformity.losesItems(step)) this.#skipIfIdle();
  }

  #writeLeave(step: LeaveStep): void {
    const { w, lanes, uniformity } = this.#emitter;
    const { end, endsMasked } = this.#blocks.get(step.label) as OpenBlock;
    if (lanes.full || !uniformity.isPartial(step)) {
      if (endsMasked) lanes.forgetFull();
      w.branch(end);
    } else {
      this.#wait(step.label, lanes.mask);
      lanes.mask = lanes.everyone(false);
      w.branch(this.#resumptions.at(-1) as BranchTarget);
    }
  }

  #writeLoop({ body }: LoopStep): void {
    const { w, lanes, uniformity } = this.#emitter;
    const exits = body.filter((step) => uniformity.losesItems(step));
    const [exit] = exits;
    let steps = body;
    if (
      exits.length === 1 &&
      exit.kind === 'if' &&
      soleLeave(exit) &&
      uniformity.varies(exit.args[0]) &&
      this.#mayCopy
    ) {
      // Runs without a mask until some item wants to leave, and goes on under one from that very test.
      const [before, after] = [body.slice(0, body.indexOf(exit)), body.slice(body.indexOf(exit) + 1)];
      w.block((disagreed) => {
        w.loop((start) => {
          this.#writeCopy(before);
          w.scope(() => w.branchUnless(this.#agreement(exit.args[0]).on(false), disagreed));
          this.#writeCopy(after);
          w.branch(start);
        });
      });
      steps = [exit, ...after, ...before];
    }
    if (exits.length > 0) lanes.forgetFull();
    const start = w.open('loop');
    this.write(steps);
    w.branch(start);
    w.close();
  }
}
