/** Traversal of the flat form. */
import { mapOperation, mapSides, operandsOf } from '../../../ir/index.js';
import type { Register, Step, Steps, Value } from './nodes.js';
import { load, slotAddress } from './values.js';

const NONE: readonly never[] = [];

/** The values that a step uses directly. */
export function argsOf(step: Step): readonly Value[] {
  return 'args' in step ? step.args : NONE;
}

/** The values that a value is computed from directly. */
export function inputsOf(value: Value): readonly Value[] {
  switch (value.kind) {
    case 'constant':
    case 'register':
    case 'lane':
      return NONE;
    case 'memory':
      return [value.address];
    case 'slot':
      return [value.offset];
    case 'extremum':
      return [value.left, value.right];
    default:
      return operandsOf(value);
  }
}

/** What to put in place of a value. */
export interface ValueMapper {
  expression(value: Value): Value;
}

/** The value with each of its inputs mapped. */
export function mapInputs(value: Value, map: ValueMapper): Value {
  switch (value.kind) {
    case 'constant':
    case 'register':
    case 'lane':
      return value;
    case 'memory':
      return load(value.type, map.expression(value.address));
    case 'slot':
      return slotAddress(value.slot, map.expression(value.offset));
    case 'extremum':
      return mapSides(value, map);
    default:
      return mapOperation(value, map) as Value;
  }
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
  for (const step of steps) {
    if (test(step)) return true;
    for (const body of bodiesOf(step)) if (someStep(body, test)) return true;
  }
  return false;
}

/** Visits a value and those that it is computed from. The common kinds have cases of their own, which need no list. */
function visitValue(value: Value, visit: (value: Value) => void): void {
  visit(value);
  const { kind } = value;
  if (kind === 'register' || kind === 'constant') return;
  if (kind === 'binary') {
    visitValue(value.left, visit);
    visitValue(value.right, visit);
  } else {
    const inputs = inputsOf(value);
    for (let i = 0; i < inputs.length; i++) visitValue(inputs[i], visit);
  }
}

/** Visits the values that a step uses, at any depth. It does not enter the step's bodies. */
export function forEachValue(step: Step, visit: (value: Value) => void): void {
  const args = argsOf(step);
  for (let i = 0; i < args.length; i++) visitValue(args[i], visit);
}

export function readsMemory(value: Value): boolean {
  return value.kind === 'memory' || inputsOf(value).some(readsMemory);
}

export function withArgs(step: Step, map: (arg: Value) => Value): Step {
  return 'args' in step ? ({ ...step, args: step.args.map(map) } as Step) : step;
}

/** Replaces every step at any depth, the inner ones first. */
export function rewriteSteps(steps: Steps, rewrite: (step: Step) => Step | Steps): Steps {
  const result: Step[] = [];
  for (let step of steps) {
    if (step.kind === 'if') {
      step = {
        ...step,
        whenTrue: rewriteSteps(step.whenTrue, rewrite),
        whenFalse: rewriteSteps(step.whenFalse, rewrite),
      };
    } else if ('body' in step) {
      step = { ...step, body: rewriteSteps(step.body, rewrite) };
    }
    const replacement = rewrite(step);
    if ('kind' in replacement) result.push(replacement);
    else for (const part of replacement) result.push(part);
  }
  return result;
}
