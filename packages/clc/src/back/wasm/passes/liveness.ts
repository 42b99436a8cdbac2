/** Finds which registers may yet be read at each point, and drops the steps that set others. */
import type { IfStep, Label, Register, Step, Steps } from '../flat/nodes.js';
import { forEachValue, targetOf } from '../flat/walk.js';

export type Live = ReadonlySet<Register>;

export interface Liveness {
  readonly steps: Steps;
  readonly atStart: Live;
  readonly atLabel: ReadonlyMap<Label, Live>;
  readonly atBarrier: ReadonlyMap<number, Live>;
  /** For each `if` of `steps`: at the start of its second arm, and after it. */
  readonly atIf: ReadonlyMap<IfStep, { readonly whenFalse: Live; readonly after: Live }>;
}

export function analyzeLiveness(steps: Steps, atEnd: Iterable<Register> = []): Liveness {
  const atLabel = new Map<Label, Live>();
  const atBarrier = new Map<number, Live>();
  const atIf = new Map<IfStep, { whenFalse: Live; after: Live }>();
  let live = new Set(atEnd);

  /**
   * Walks backwards, and gives the steps that are needed. A dry run keeps them all and learns only what is live at
   * the start, which is how a loop finds out what its next iteration reads.
   */
  function walk(list: Steps, isDryRun: boolean): Steps {
    const kept: Step[] = [];
    for (let index = list.length - 1; index >= 0; index--) {
      const step = visit(list[index], isDryRun);
      if (!step) continue;
      forEachValue(step, (value) => {
        if (value.kind === 'register') live.add(value);
      });
      kept.push(step);
    }
    return kept.reverse();
  }

  function visitIf(step: IfStep, isDryRun: boolean): Step | undefined {
    const after = live;
    live = new Set(after);
    const whenFalse = walk(step.whenFalse, isDryRun);
    const beforeFalse = live;
    live = new Set(after);
    const whenTrue = walk(step.whenTrue, isDryRun);
    for (const register of beforeFalse) live.add(register);
    if (whenTrue.length + whenFalse.length === 0) return undefined;
    const kept = { ...step, whenTrue, whenFalse };
    if (!isDryRun) atIf.set(kept, { whenFalse: beforeFalse, after });
    return kept;
  }

  function visit(step: Step, isDryRun: boolean): Step | undefined {
    switch (step.kind) {
      case 'if':
        return visitIf(step, isDryRun);
      case 'block':
        atLabel.set(step.label, new Set(live));
        return { ...step, body: walk(step.body, isDryRun) };
      case 'loop':
        live = new Set();
        if (!isDryRun) walk(step.body, true);
        return { ...step, body: walk(step.body, isDryRun) };
      case 'leave':
        live = new Set(atLabel.get(step.label));
        return step;
      case 'barrier':
        atBarrier.set(step.id, new Set(live));
        return step;
      default: {
        const target = targetOf(step);
        const isUnread = target !== undefined && !live.delete(target);
        return isUnread && !isDryRun && (step.kind === 'set' || step.kind === 'restore') ? undefined : step;
      }
    }
  }

  const kept = walk(steps, false);
  return { steps: kept, atStart: live, atLabel, atBarrier, atIf };
}
