/** The loops around a kernel's regions: over the items of a group, and over groups and their barriers. */
import { scalars } from '../../../ir/index.js';
import { HEADER } from '../abi.js';
import { Builder, newLabel, set } from '../flat/builder.js';
import { ThreadContext } from '../flat/context.js';
import type { FlatKernel, Procedure, Register, Steps, Value } from '../flat/nodes.js';
import { advance, binary, compare, extremum, lane, load, register, uint } from '../flat/values.js';
import type { KernelOptions } from '../lower/module-state.js';
import { analyzeLiveness } from './liveness.js';
import type { Region } from './regions.js';

/** The registers through which a kernel's body sees the loops around it. */
export class Batch {
  readonly context: ThreadContext;
  /** The first item's local id along x. */
  readonly x = register(scalars.uint, true);
  readonly frame = register(scalars.uint, true);
  readonly #kernel: FlatKernel;

  constructor(kernel: FlatKernel) {
    this.#kernel = kernel;
    this.context = new ThreadContext(kernel.context);
  }

  /** Sets the first local id, which each region does anew since that is cheaper than keeping it across a barrier. */
  start(width: number): Steps {
    return [set(this.#kernel.localId[0], width === 1 ? this.x : advance(this.x, lane))];
  }

  /** The body, skipped by the lanes that lie past the end of a row. */
  guard(body: Steps): Steps {
    const label = newLabel();
    const isPastEnd = compare('>=', this.#kernel.localId[0], this.#extent(0));
    return [
      {
        kind: 'block',
        label,
        body: [{ kind: 'if', args: [isPastEnd], whenTrue: [{ kind: 'leave', label }], whenFalse: [] }, ...body],
      },
    ];
  }

  /** Runs a region for every item of the group. Batches have frames `frameStride` apart. */
  loopOverItems({ liveness }: Region, width: number, frameStride: number, options: KernelOptions): Procedure {
    const { context, frame } = this;
    const { localId, prologue } = this.#kernel;
    const builder = new Builder();
    const steps = builder.capture(() => {
      builder.set(frame, advance(context.base, context.word(HEADER.frames)));
      builder.count(this.#extent(2), 1, (z) => {
        builder.count(this.#extent(1), 1, (y) => {
          builder.count(this.#extent(0), width, (x) => {
            builder.splice([set(this.x, x), set(localId[1], y), set(localId[2], z)]);
            if (options.checked) builder.store(context.address(HEADER.item), this.#linearId(x, y, z));
            builder.splice(liveness.steps);
            builder.set(frame, advance(frame, frameStride));
          });
        });
      });
    });
    const needed = analyzeLiveness(prologue, liveness.atStart).steps;
    return procedure([context.base], [...needed, ...context.prologue, ...steps]);
  }

  /** The group's size. Where a kernel cannot tell, groups at the end of the range may be smaller than the rest. */
  #extent(dimension: number): Register {
    const { context } = this;
    return context.hoist(`extent ${dimension}`, () => {
      const remaining = binary('-', context.query('global_size', dimension), context.groupStart(dimension));
      return extremum('min', context.query('local_size', dimension), remaining);
    });
  }

  #linearId(x: Value, y: Value, z: Value): Value {
    return advance(x, binary('*', this.#extent(0), advance(y, binary('*', this.#extent(1), z))));
  }
}

function procedure(parameters: readonly Register[], body: Steps): Procedure {
  return { kind: 'procedure', parameters, result: undefined, body, pure: false };
}

/**
 * The module's entry point. Each region is a function of its own, which an engine can optimise while the launch runs.
 */
export function loopOverGroups(regions: ReadonlyMap<number, Procedure>, options: KernelOptions): Procedure {
  const builder = new Builder();
  const context = new ThreadContext();
  const groupId = [0, 1, 2].map(() => register(scalars.uint, true));
  const count = register(scalars.uint);

  function runRegion(callee: Procedure): void {
    builder.add({ kind: 'call', callee, target: undefined, args: [context.base] });
    if (options.checked) builder.callHost('release');
  }

  function runRegions(): void {
    const barrier = context.address(HEADER.barrier);
    const next = builder.variable(uint(0));
    builder.loop((exit) => {
      builder.store(barrier, uint(0));
      for (const [id, callee] of regions) builder.if(compare('==', next, uint(id)), () => runRegion(callee));
      builder.set(next, load(scalars.uint, barrier));
      builder.leaveIf(compare('==', next, uint(0)), exit);
    });
  }

  function stepToNextGroup(dimension: number): void {
    const id = groupId[dimension];
    builder.set(id, advance(id, 1));
    if (dimension === 2) return;
    builder.if(compare('==', id, context.query('num_groups', dimension)), () => {
      builder.set(id, uint(0));
      stepToNextGroup(dimension + 1);
    });
  }

  const body = builder.capture(() => {
    builder.count(count, 1, () => {
      for (const [dimension, id] of groupId.entries())
        builder.store(context.address(HEADER.groupId + 4 * dimension), id);
      if (options.abortable) context.poll(builder);
      runRegions();
      stepToNextGroup(0);
    });
  });
  return procedure([context.base, ...groupId, count], [...context.prologue, ...body]);
}
