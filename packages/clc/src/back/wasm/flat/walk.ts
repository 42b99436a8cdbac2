/** Traversal of the flat form. */
import type { Register, Step, Steps, Value } from './nodes.js';

const NONE: readonly never[] = [];

export function argsOf(node: Value | Step): readonly Value[] {
  return 'args' in node ? node.args : NONE;
}

export function targetOf(step: Step): Register | undefined {
  return 'target' in step ? step.target : undefined;
}

export function bodiesOf(step: Step): readonly Steps[] {
  if (step.kind === 'if') return [step.whenTrue, step.whenFalse];
  return 'body' in step ? [step.body] : NONE;
}

/** Visits every step at any depth, each before those inside it. */
export function forEachStep(steps: Steps, visit: (step: Step) => void): void {
  for (const step of steps) {
    visit(step);
    for (const body of bodiesOf(step)) forEachStep(body, visit);
  }
}

export function someStep(steps: Steps, test: (step: Step) => boolean): boolean {
  return steps.some((step) => test(step) || bodiesOf(step).some((body) => someStep(body, test)));
}

/** Visits the values that a node uses, at any depth. It does not enter a step's bodies. */
export function forEachValue(node: Value | Step, visit: (value: Value) => void): void {
  for (const arg of argsOf(node)) {
    visit(arg);
    forEachValue(arg, visit);
  }
}

export function readsMemory(value: Value): boolean {
  return value.kind === 'load' || argsOf(value).some(readsMemory);
}

export function withArgs<T extends Value | Step>(node: T, map: (arg: Value) => Value): T {
  return 'args' in node ? { ...node, args: node.args.map(map) } : node;
}

function withBodies(step: Step, map: (body: Steps) => Steps): Step {
  if (step.kind === 'if') return { ...step, whenTrue: map(step.whenTrue), whenFalse: map(step.whenFalse) };
  return 'body' in step ? { ...step, body: map(step.body) } : step;
}

/** Replaces every step at any depth, the inner ones first. */
export function rewriteSteps(steps: Steps, rewrite: (step: Step) => Step | Steps): Steps {
  return steps.flatMap((step) => rewrite(withBodies(step, (body) => rewriteSteps(body, rewrite))));
}
