/**
 * Cuts a kernel at its barriers. A region is all that an item does from one barrier until the next, whichever that
 * turns out to be; code that follows several barriers is copied into each of their regions. Running one region for
 * every item of the group, and then the region of the barrier that they reached, is what a barrier means.
 */
import { scalars } from '../../../ir/index.js';
import { HEADER } from '../abi.js';
import { newLabel, set } from '../flat/builder.js';
import type { Label, Register, Step, Steps } from '../flat/nodes.js';
import { advance, compare, register, uint } from '../flat/values.js';
import { bodiesOf, forEachStep, rewriteSteps, targetOf } from '../flat/walk.js';
import { analyzeLiveness, type Live, type Liveness } from './liveness.js';
import { prune } from './prune.js';

export interface Region {
  /** The barrier that it follows, or 0 for the kernel's start. */
  readonly id: number;
  readonly liveness: Liveness;
}

/** What is left to do once a barrier has been passed; nothing if the steps do not hold it. */
function continuation(steps: Steps, id: number): Steps | undefined {
  for (const [index, step] of steps.entries()) {
    if (step.kind === 'barrier' && step.id === id) return steps.slice(index + 1);
    for (const body of bodiesOf(step)) {
      const inner = continuation(body, id);
      if (!inner) continue;
      if (step.kind === 'loop') return [...inner, step];
      return [...(step.kind === 'block' ? [{ ...step, body: inner }] : inner), ...steps.slice(index + 1)];
    }
  }
  return undefined;
}

function leaveUnless(register: Register, id: number, label: Label): Step {
  return { kind: 'if', args: [compare('!=', register, uint(id))], whenTrue: [{ kind: 'leave', label }], whenFalse: [] };
}

const save = (register: Register): Step => ({ kind: 'save', args: [register] });
const restore = (target: Register): Step => ({ kind: 'restore', target });

/** Each region begins with `start`. */
export function splitIntoRegions(start: Steps, body: Steps, context: Register): Region[] {
  const whole = analyzeLiveness(prune(body));
  if (whole.atBarrier.size === 0) return [{ id: 0, liveness: analyzeLiveness([...start, ...prune(whole.steps)]) }];

  /** The barrier at which an item waits, or 0 once it has ended. */
  const waitingAt = register(scalars.uint, true);
  const assigned = new Set<Register | undefined>();
  forEachStep(whole.steps, (step) => assigned.add(targetOf(step)));
  const carriedAcross = (id: number) => [...(whole.atBarrier.get(id) as Live)].filter((live) => assigned.has(live));

  /** Ends the steps at each barrier, where the item notes which one it has reached. */
  function suspendAtBarriers(steps: Steps, label: Label): Steps {
    return rewriteSteps(steps, (step) => {
      if (step.kind !== 'barrier') return step;
      return [
        step,
        set(waitingAt, uint(step.id)),
        { kind: 'store', args: [advance(context, HEADER.barrier), uint(step.id)] },
        { kind: 'leave', label },
      ];
    });
  }

  /** The registers that the steps may change, and that are needed after a barrier which they reach. */
  function changedForLater(steps: Steps): Register[] {
    const changed = new Set<Register | undefined>();
    const needed = new Set<Register>();
    forEachStep(prune(steps), (step) => {
      changed.add(targetOf(step));
      if (step.kind === 'barrier') for (const live of carriedAcross(step.id)) needed.add(live);
    });
    return [...needed].filter((live) => changed.has(live));
  }

  function region(id: number, steps: Steps): Region {
    const [suspended, ended] = [newLabel(), newLabel()];
    const work: Step = {
      kind: 'block',
      label: suspended,
      body: [...suspendAtBarriers(steps, suspended), { kind: 'leave', label: ended }],
    };
    const saves = changedForLater([{ kind: 'block', label: ended, body: [work] }]).map(save);
    const wasAt = register(scalars.uint);
    const entry = id === 0 ? [] : [restore(waitingAt), set(wasAt, waitingAt)];
    const resume = id === 0 ? [] : [leaveUnless(wasAt, id, ended), ...carriedAcross(id).map(restore)];
    const all: Steps = [
      ...start,
      ...entry,
      set(waitingAt, uint(0)),
      { kind: 'block', label: ended, body: [...resume, work, ...saves] },
      save(waitingAt),
    ];
    return { id, liveness: analyzeLiveness(rewriteSteps(prune(all), (step) => (step.kind === 'barrier' ? [] : step))) };
  }

  const ids = [...whole.atBarrier.keys()].sort((a, b) => a - b);
  return [region(0, whole.steps), ...ids.map((id) => region(id, continuation(whole.steps, id) as Steps))];
}
