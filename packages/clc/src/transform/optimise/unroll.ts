/**
 * Unrolls loops whose number of iterations is known. Their counters become constants, and with them the indices into
 * private arrays, which drivers and the WebAssembly back end then keep in registers.
 */
import {
  type Block,
  blocksOf,
  type Expression,
  type Loop,
  reaches,
  runsThrough,
  type Statement,
} from '../../ir/index.js';
import { summarize } from '../summary.js';
import { ownSize } from './budget.js';
import { isFavoured } from './gains.js';
import { breakable, withBreaks } from './jumps.js';
import type { Propagator } from './propagate.js';

const MAX_TRIPS = { plain: 32, favoured: 256 };

/** Whether the loop goes on, if that is known. */
function holds(walk: Propagator, condition: Expression | undefined): boolean | undefined {
  const value = condition && walk.alone(condition);
  return value ? (value.kind === 'constant' ? value.value !== 0 : undefined) : true;
}

/** Runs the conditions and the step without the body. Gives nothing unless they end the loop within `most` trips. */
function countTrips(walk: Propagator, loop: Loop, most: number): number | undefined {
  walk.forget(loop.body);
  for (let trips = 0; trips <= most; trips++) {
    const starts = holds(walk, loop.before);
    if (!starts) return starts === false ? trips : undefined;
    walk.block(loop.step);
    walk.forget(loop.body);
    const goesOn = holds(walk, loop.after);
    if (!goesOn) return goesOn === false ? trips + 1 : undefined;
  }
  return undefined;
}

/** The iterations one after another, unless they outgrow `room` or have jumps that a row of statements cannot. */
function iterations(walk: Propagator, loop: Loop, trips: number, room: number): Block | undefined {
  const statements: Statement[] = [];
  const start = walk.size;
  let jumps = false;
  for (let trip = 0; trip < trips && runsThrough(statements.slice(-1)); trip++) {
    let body = walk.block(loop.body);
    if (body.at(-1)?.kind === 'continue') body = body.slice(0, -1);
    if (reaches(body, 'continue')) {
      if (reaches(body, 'break')) return undefined;
      body = [breakable(withBreaks(body, 'continue'))];
      if (reaches(body, 'continue')) return undefined;
      walk.forget(loop.body);
      jumps = true;
    }
    for (const statement of runsThrough(body) ? [...body, ...walk.block(loop.step)] : body) statements.push(statement);
    // Give up as soon as the first few show that all will not fit.
    const share = Math.min(1, (2 * (trip + 1)) / trips);
    if (walk.size - start > share * room) return undefined;
  }
  const breaks = reaches(statements, 'break');
  // The back ends bring a group to its barriers more cheaply in the loop as it was written.
  if ((jumps || breaks) && summarize(loop).hasBarrier) return undefined;
  if (!breaks) return statements;
  walk.forget(loop.body);
  walk.forget(loop.step);
  return [breakable(statements)];
}

/** As `Propagator.unroll`. `rolled` has the loops that grew too large before, since nested attempts would multiply. */
export function unroll(walk: Propagator, loop: Loop, rolled: Set<Loop>): boolean {
  const { current, size } = walk;
  if (current.size === 0 || loop.unroll === 1 || rolled.has(loop)) return false;
  if (loop.step.some((node) => blocksOf(node).length > 0)) return false;
  const restore = (): void => {
    walk.current = new Map(current);
    walk.size = size;
  };
  const { budget } = walk.sizes;
  const favoured = isFavoured(loop);
  const room = Math.min(favoured ? budget.favouredLoop : budget.loop, budget.kernel - size);
  if (room <= 0) return false;

  restore();
  // Folding seldom takes more than half of a body away.
  const most = Math.min(MAX_TRIPS[favoured ? 'favoured' : 'plain'], (2 * room) / ownSize(loop));
  const trips = countTrips(walk, loop, most);
  restore();
  if (trips === undefined) return false;
  const statements = iterations(walk, loop, trips, room);
  for (const statement of statements ?? []) walk.output?.push(statement);
  if (statements) return true;
  rolled.add(loop);
  restore();
  return false;
}
