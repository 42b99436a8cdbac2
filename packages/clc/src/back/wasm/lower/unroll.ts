/**
 * Unrolls short counted loops. Their indices become constants, which folds addresses and lets private arrays live in
 * registers.
 */
import type { Block, Expression, Loop, Statement, Variable } from '../../../ir/index.js';
import { inventoryOf } from '../../../transform/inventory.js';
import { summarize } from '../../../transform/summary.js';
import type { Register, Value } from '../flat/nodes.js';
import type { Scope } from './scope.js';

/** The most iterations, and steps in all of them together: for any loop, and for one with `#pragma unroll`. */
const LIMITS = { plain: { trips: 32, steps: 320 }, hinted: { trips: 256, steps: 4000 } };

/** A function with more steps than this grows no further. */
const MAX_FUNCTION_STEPS = 6000;

/** The parts of `for (i = first; condition; i = next)`. */
interface Counted {
  readonly first: Expression;
  readonly condition: Expression;
  readonly next: Expression;
}

function assignment(statement: Statement | undefined): { variable: Variable; value: Expression } | undefined {
  if (statement?.kind === 'declare' && statement.value) return { variable: statement.variable, value: statement.value };
  if (statement?.kind !== 'assign' || statement.place.kind !== 'variable') return undefined;
  return { variable: statement.place.variable, value: statement.value };
}

function constantOf(scope: Scope, expression: Expression): Value | undefined {
  const { value } = scope.lowerDetached(expression);
  return value.kind === 'constant' ? value : undefined;
}

/** The counter's value at the start of each iteration and after the last, if they are few and all known. */
function trace(scope: Scope, counter: Variable, loop: Counted, maxTrips: number): Value[] | undefined {
  const values: Value[] = [];
  let value = constantOf(scope, loop.first);
  while (value && values.length <= maxTrips) {
    values.push(value);
    scope.bindings.set(counter, { value });
    const goesOn = constantOf(scope, loop.condition);
    if (goesOn?.kind !== 'constant') return undefined;
    if (!goesOn.value) return values;
    value = constantOf(scope, loop.next);
  }
  return undefined;
}

/** `previous` is the statement before the loop. Gives false, having added nothing, if the loop should stay one. */
export function tryUnroll(
  scope: Scope,
  loop: Loop,
  previous: Statement | undefined,
  lowerIteration: (scope: Scope, body: Block) => void,
): boolean {
  const { builder, bindings } = scope;
  const { rolledLoops } = scope.fn.module;
  const [start, step] = [assignment(previous), assignment(loop.step[0])];
  if (!start || step?.variable !== start.variable || loop.step.length > 1 || !loop.before || loop.after) return false;
  const { variable } = start;
  const binding = bindings.get(variable);
  if (!binding || !('value' in binding)) return false;
  if (inventoryOf(loop).assigned.has(variable) || summarize(loop).hasBarrier) return false;
  if (loop.unroll === 1 || rolledLoops.has(loop) || builder.size > MAX_FUNCTION_STEPS) return false;

  const limits = loop.unroll === undefined ? LIMITS.plain : LIMITS.hinted;
  const values = trace(scope, variable, { first: start.value, condition: loop.before, next: step.value }, limits.trips);
  const sizeBefore = builder.size;
  const fits = () => builder.size - sizeBefore <= limits.steps;
  const outer = builder.open();
  for (let trip = 0; values && trip < values.length - 1 && fits(); trip++) {
    bindings.set(variable, { value: values[trip] });
    lowerIteration(scope, loop.body);
    builder.set(binding.value as Register, values[trip + 1]);
  }
  const steps = builder.close(outer);
  bindings.set(variable, binding);
  if (values && fits()) {
    builder.splice(steps);
    return true;
  }
  if (values) rolledLoops.add(loop);
  builder.size = sizeBefore;
  return false;
}
