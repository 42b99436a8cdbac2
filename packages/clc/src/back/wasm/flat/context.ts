/**
 * Reads the thread's context, which `abi.ts` describes. What holds for a whole group, such as its id, is read once in
 * a function's prologue.
 */
import { scalars, type WorkItemQuery } from '../../../ir/index.js';
import { HEADER } from '../abi.js';
import { type Builder, set } from './builder.js';
import type { Register, Step, Value } from './nodes.js';
import { advance, binary, compare, load, register, uint } from './values.js';

/** A kernel that can be aborted asks the runtime once in this many iterations. */
const POLL_INTERVAL = 1 << 16;

const HEADER_QUERIES = {
  work_dim: HEADER.dimensions,
  global_size: HEADER.globalSize,
  local_size: HEADER.localSize,
  num_groups: HEADER.groupCount,
  global_offset: HEADER.globalOffset,
  group_id: HEADER.groupId,
} as const;

export class ThreadContext {
  readonly base: Register;
  readonly prologue: Step[] = [];
  readonly #hoisted = new Map<unknown, Register>();

  constructor(base = register(scalars.uint)) {
    this.base = base;
  }

  address(offset: number): Value {
    return advance(this.base, offset);
  }

  /** Computes a value in the prologue, once for each key. */
  hoist(key: unknown, compute: () => Value): Register {
    let hoisted = this.#hoisted.get(key);
    if (!hoisted) {
      const value = compute();
      hoisted = register(value.type);
      this.#hoisted.set(key, hoisted);
      this.prologue.push(set(hoisted, value));
    }
    return hoisted;
  }

  word(offset: number): Register {
    return this.hoist(offset, () => load(scalars.uint, this.address(offset)));
  }

  query(query: Exclude<WorkItemQuery, 'global_id' | 'local_id'>, dimension: number): Register {
    return this.word(HEADER_QUERIES[query] + 4 * dimension);
  }

  /** How many items come before the group along a dimension. */
  groupStart(dimension: number): Register {
    return this.hoist(`start ${dimension}`, () =>
      binary('*', this.query('group_id', dimension), this.query('local_size', dimension)),
    );
  }

  firstGlobalId(dimension: number): Register {
    return this.hoist(`first ${dimension}`, () =>
      binary('+', this.groupStart(dimension), this.query('global_offset', dimension)),
    );
  }

  /** Counts an iteration, and now and then lets the runtime abort the launch. */
  poll(builder: Builder): void {
    const address = this.address(HEADER.iterations);
    const iterations = builder.keep(advance(load(scalars.uint, address), 1));
    builder.store(address, iterations);
    builder.if(compare('==', binary('%', iterations, uint(POLL_INTERVAL)), uint(0)), () => {
      builder.add({ kind: 'call', callee: { kind: 'host', name: 'poll', pure: true }, target: undefined, args: [] });
    });
  }
}
