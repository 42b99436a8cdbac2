import type { Label, Step, Steps } from '../flat/nodes.js';

/**
 * Drops steps that cannot be reached and blocks that nothing leaves. Every step and label of the result is an object
 * of its own, even where the input held one twice, so later passes can note facts by identity.
 */
export function prune(steps: Steps): Steps {
  const renamed = new Map<Label, Label>();
  const leaves = new Map<Label, number>();

  /** Gives whether control can run off the end of the list. */
  function copy(list: Steps, into: Step[]): boolean {
    for (const step of list) if (!copyStep(step, into)) return false;
    return true;
  }

  function copyBlock(original: Label, list: Steps, into: Step[]): boolean {
    const label: Label = { kind: 'label' };
    const body: Step[] = [];
    renamed.set(original, label);
    leaves.set(label, 0);
    const reachesEnd = copy(list, body);
    const count = leaves.get(label) as number;
    const last = body.at(-1);
    const leavesLast = last?.kind === 'leave' && last.label === label;
    if (leavesLast) body.pop();
    if (count > Number(leavesLast)) into.push({ kind: 'block', label, body });
    else for (const step of body) into.push(step);
    return reachesEnd || count > 0;
  }

  function copyStep(step: Step, into: Step[]): boolean {
    switch (step.kind) {
      case 'block':
        return copyBlock(step.label, step.body, into);
      case 'leave': {
        const label = renamed.get(step.label) as Label;
        leaves.set(label, (leaves.get(label) as number) + 1);
        into.push({ kind: 'leave', label });
        return false;
      }
      case 'loop': {
        const body: Step[] = [];
        if (copy(step.body, body)) into.push({ kind: 'loop', body });
        else for (const inner of body) into.push(inner);
        return false;
      }
      case 'if': {
        const [whenTrue, whenFalse]: Step[][] = [[], []];
        const ends = [copy(step.whenTrue, whenTrue), copy(step.whenFalse, whenFalse)];
        into.push({ ...step, whenTrue, whenFalse });
        return ends.includes(true);
      }
      default:
        into.push({ ...step });
        return true;
    }
  }

  const pruned: Step[] = [];
  copy(steps, pruned);
  return pruned;
}
