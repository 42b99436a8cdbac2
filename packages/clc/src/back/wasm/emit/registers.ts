/**
 * Gives registers their locals. Those that are never needed at the same time share: an engine's compile time grows with
 * the number of locals, and inlining makes thousands of registers.
 */
import type { FunctionWriter, Local, ValueType } from '../encoder/function.js';
import type { Procedure, Register, Steps } from '../flat/nodes.js';
import { bodiesOf, forEachValue, targetOf } from '../flat/walk.js';

/** From one step to another, as they are numbered in order. */
interface Span {
  first: number;
  last: number;
}

/** A register that is used both inside and outside a loop is needed throughout the loop. */
function findSpans(body: Steps): Map<Register, Span> {
  const spans = new Map<Register, Span>();
  const loops: Span[] = [];
  let position = 0;

  function mention(register: Register): void {
    const span = spans.get(register);
    if (span) span.last = position;
    else spans.set(register, { first: position, last: position });
  }

  function walk(steps: Steps): void {
    for (const step of steps) {
      const first = ++position;
      const target = targetOf(step);
      if (target) mention(target);
      forEachValue(step, (value) => {
        if (value.kind === 'register') mention(value);
      });
      bodiesOf(step).forEach(walk);
      if (step.kind === 'loop') loops.push({ first, last: position });
    }
  }

  walk(body);
  const isInside = (at: number, loop: Span) => at >= loop.first && at <= loop.last;
  for (const span of spans.values()) {
    for (const loop of loops) {
      if (isInside(span.first, loop) === isInside(span.last, loop)) continue;
      span.first = Math.min(span.first, loop.first);
      span.last = Math.max(span.last, loop.last);
    }
  }
  return spans;
}

export function allocateLocals(
  w: FunctionWriter,
  procedure: Procedure,
  typesOf: (register: Register) => ValueType[],
): Map<Register, readonly Local[]> {
  const locals = new Map<Register, readonly Local[]>();
  const parameters = [...w.parameters];
  for (const parameter of procedure.parameters) locals.set(parameter, parameters.splice(0, typesOf(parameter).length));
  if (procedure.result)
    locals.set(
      procedure.result,
      typesOf(procedure.result).map((type) => w.local(type)),
    );

  const spans = [...findSpans(procedure.body)].filter(([register]) => !locals.has(register));
  const byEnd = spans.toSorted(([, a], [, b]) => a.last - b.last);
  const free: Record<ValueType, Local[]> = { i32: [], i64: [], f32: [], f64: [], v128: [] };
  let ended = 0;
  for (const [register, { first }] of spans.sort(([, a], [, b]) => a.first - b.first)) {
    for (; byEnd[ended][1].last < first; ended++) {
      for (const local of locals.get(byEnd[ended][0]) ?? []) free[local.type].push(local);
    }
    locals.set(
      register,
      typesOf(register).map((type) => free[type].pop() ?? w.local(type)),
    );
  }
  return locals;
}
