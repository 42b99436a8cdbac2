import { ComputeError, DisposedError } from '@kernelport/core';
import { equal, ok, rejects, series, throws } from '../assert.js';
import { type Cases, when } from '../case.js';

const ONES = series(4096, () => 1);

export const lifetimeCases: Cases = {
  async 'a buffer disposed while a launch uses it still serves the launch'(fixture) {
    const saxpy = await fixture.saxpy();
    const y = fixture.floats(ONES);
    for (let round = 0; round < 8; round++) {
      const x = fixture.floats(ONES);
      saxpy(y, x, 1);
      x.dispose();
      // If the buffer had been freed too early, this one would reuse its memory and overwrite it.
      fixture.floats(ONES).fill(-1);
    }
    const reading = y.read();
    y.dispose();
    equal(
      await reading,
      ONES.map(() => 9),
    );
  },

  ...when(() => globalThis.gc !== undefined, {
    async 'a buffer collected while a launch uses it still serves the launch'(fixture) {
      const saxpy = await fixture.saxpy();
      const y = fixture.floats(ONES);
      for (let round = 0; round < 4; round++) {
        saxpy(y, fixture.floats(ONES), 1);
        globalThis.gc?.();
        await new Promise((resolve) => setTimeout(resolve));
        fixture.floats(ONES).fill(-1);
      }
      equal(
        await y.read(),
        ONES.map(() => 5),
      );
    },
  }),

  async 'a kernel, program or queue disposed in flight completes its work'(fixture) {
    const context = await fixture.openContext({ cache: false });
    const kernel = await fixture.kernel('saxpy', context);
    const queue = context.createQueue();
    const y = fixture.floats(ONES, context);
    kernel.launch([y, fixture.floats(ONES, context), 1, y.length], { global: y.length, queue });
    for (const resource of [kernel.program, kernel, queue]) resource.dispose();
    equal(
      await y.read(),
      ONES.map(() => 2),
    );
  },

  async 'disposing twice is safe, and later use throws'(fixture) {
    const kernel = await fixture.kernel('saxpy');
    const saxpy = await fixture.saxpy();
    const [live, dead] = [fixture.floats([1]), fixture.floats([1])];
    const view = dead.subarray(0, 1);
    const queue = fixture.context.createQueue();
    const program = fixture.program(fixture.kernels.saxpy);
    for (const resource of [kernel, dead, queue, program]) {
      resource[Symbol.dispose]();
      resource.dispose();
    }
    await rejects(dead.read(), DisposedError);
    await rejects(view.write(Float32Array.of(1)), DisposedError);
    await rejects(program.build(), DisposedError);
    throws(() => saxpy(live, view, 1), DisposedError);
    throws(() => live.fill(2, { queue }), DisposedError);
    throws(() => kernel.launch([live, fixture.floats([1]), 1, 1], { global: 1 }), DisposedError);
    equal(await live.read(), [1]);
  },

  async 'a context can be disposed first, with work in flight'(fixture) {
    const context = await fixture.openContext();
    const saxpy = await fixture.saxpy(context);
    const [y, x] = [fixture.floats(ONES, context), fixture.floats(ONES, context)];
    const building = fixture.program(fixture.kernels.points, context).build();
    const outcomes = Promise.allSettled([building, saxpy(y, x, 1).wait(), x.write(new Float32Array(9)), y.read()]);
    await Promise.all([context[Symbol.asyncDispose](), context.dispose()]);
    for (const outcome of await outcomes) {
      if (outcome.status === 'rejected')
        ok(outcome.reason instanceof ComputeError, `a ComputeError: ${outcome.reason}`);
      else if (outcome.value instanceof Float32Array)
        equal(
          outcome.value,
          ONES.map(() => 2),
        );
    }
    throws(() => saxpy(y, x, 1), DisposedError);
    throws(() => context.createBuffer('float', 1), DisposedError);
    await rejects(y.read(), DisposedError);
    y.dispose();
  },
};
