import { ArgumentError, type Size3 } from '@kernelport/core';
import { equal, ok, series, throws } from '../assert.js';
import { type Cases, when } from '../case.js';
import type { Fixture } from '../fixture.js';

/** Over the 65,535 that WebGPU and OpenGL ES promise along a dimension, and prime, so that it cannot be split evenly. */
const MANY_GROUPS = 65_537;

async function checkIds(fixture: Fixture, global: Size3, axis: number): Promise<void> {
  const [width, height, depth] = global;
  const groups = [width / 2, height, depth][axis];
  const expected = new Uint32Array(4 * width * height * depth);
  for (let i = 0; i < width * height * depth; i++) {
    const group = [(i % width) >> 1, Math.floor(i / width) % height, Math.floor(i / width / height)][axis];
    expected.set([1, group, groups, i % 2], 4 * i);
  }
  // An item that should not have run would write to the extra elements at the end.
  const result = fixture.context.createBuffer('uint', expected.length + 64);
  (await fixture.kernel('locate')).launch([result, width, height, axis], { global });
  equal(await result.subarray(0, -64).read(), expected, `Runs, group, groups and local id along axis ${axis}`);
  equal(await result.subarray(-64).read(), new Uint32Array(64), 'Past the end');
  result.dispose();
}

export const launchCases: Cases = {
  async 'a prepared launch runs only when it is given'(fixture) {
    const locate = await fixture.kernel('locate');
    const result = fixture.context.createBuffer('uint', 8);
    await locate.prepare([result, 2, 1, 0], { global: 2 });
    equal(await result.read(), new Uint32Array(8), 'After preparing');
    locate.launch([result, 2, 1, 0], { global: 2 });
    equal(await result.read(), Uint32Array.of(1, 0, 1, 0, 1, 0, 1, 1), 'After the launch');
  },

  async 'any number of items runs'(fixture) {
    const saxpy = await fixture.saxpy();
    for (const length of [1, 65, 1009]) {
      const y = fixture.floats(series(length));
      saxpy(y, fixture.floats(series(length, () => 1)), 0.5);
      equal(
        await y.read(),
        series(length, (i) => i + 0.5),
      );
    }
  },

  async 'a launch of 0 items does nothing'(fixture) {
    const saxpy = await fixture.saxpy();
    const y = fixture.floats([1]);
    await saxpy(y, fixture.floats([1]), 1, { global: 0 }).wait();
    await saxpy(y, fixture.floats([1]), 1, { global: [1, 0] }).wait();
    equal(await y.read(), [1]);
  },

  async 'items know their place in three dimensions'(fixture) {
    for (const axis of [0, 1, 2]) await checkIds(fixture, [6, 5, 4], axis);
  },

  'more than 65,535 groups run along x': (fixture) => checkIds(fixture, [2 * MANY_GROUPS, 1, 1], 0),
  'more than 65,535 groups run along y': (fixture) => checkIds(fixture, [2, MANY_GROUPS, 1], 1),
  'more than 65,535 groups run along z': (fixture) => checkIds(fixture, [2, 1, MANY_GROUPS], 2),

  async 'local memory, barriers and atomics work'(fixture) {
    const data = fixture.context.createBuffer(Uint32Array.from(series(640)));
    const total = fixture.context.createBuffer('uint', 1);
    const { kernel, items } = await fixture.reverse();
    kernel.launch({ data, total }, { global: 640, local: items });
    equal(
      await data.read(),
      series(640, (i) => i ^ (items - 1)),
    );
    equal(await total.read(), [(639 * 640) / 2]);
  },

  async 'a kernel tells its group sizes and local memory'(fixture) {
    const { kernel, items } = await fixture.reverse();
    const info = kernel.getWorkGroupInfo(fixture.device);
    equal(info.requiredSize, [items, 1, 1], 'The required size');
    ok(
      info.maxItems >= items && info.maxItems <= fixture.device.limits.maxGroupItems,
      `a sound maxItems: ${info.maxItems}`,
    );
    ok(info.preferredMultiple >= 1, 'a preferred multiple');
    ok(info.localMemoryBytes >= 4 * items, `${4 * items} bytes of local memory or more, not ${info.localMemoryBytes}`);
  },

  async 'a group size other than the required one is an error'(fixture) {
    const reverse = await fixture.kernel('reverse');
    const args = [fixture.context.createBuffer('uint', 64), fixture.context.createBuffer('uint', 1)];
    throws(() => reverse.launch(args, { global: 64, local: 32 }), ArgumentError, /64/);
  },

  async 'sizes are up to three whole numbers'(fixture) {
    const saxpy = await fixture.saxpy();
    const [y, x] = [fixture.floats([1]), fixture.floats([1])];
    for (const global of [-1, 1.5, Number.NaN, 2 ** 60, '1', [], [1, 1, 1, 1], undefined]) {
      throws(() => saxpy(y, x, 1, { global: global as never }), ArgumentError, /global/);
    }
    equal(await y.read(), [1]);
  },

  async 'a profiled launch has device times, where the device declares them'(fixture) {
    const context = await fixture.openContext({ profiling: true });
    const saxpy = await fixture.saxpy(context);
    const [y, x] = [fixture.floats([0], context), fixture.floats([1], context)];
    const [first, second] = [saxpy(y, x, 1), saxpy(y, x, 2)];
    await Promise.all([first.wait(), second.wait()]);
    equal(await y.read(), [3]);
    if (!fixture.device.queueModes.includes('profiling')) return;
    ok(first.times && second.times, 'times on both events');
    const { start, end } = first.times;
    ok(start <= end && start <= second.times.start, `times in order: ${JSON.stringify([first.times, second.times])}`);
  },

  ...when((fixture) => fixture.language.wholeGroups, {
    async 'a launch is rounded up to whole groups, and takes no offset'(fixture) {
      const saxpy = await fixture.saxpy();
      const [y, x] = [fixture.context.createBuffer('float', 130), fixture.floats(series(130, () => 1))];
      saxpy(y, x, 1, { global: 65 });
      throws(() => saxpy(y, x, 1, { offset: 1 }), ArgumentError, /offset/);
      equal(
        await y.read(),
        series(130, (i) => (i < 128 ? 1 : 0)),
      );
    },
  }),

  ...when((fixture) => !fixture.language.wholeGroups, {
    async 'exactly the items asked for run, from the offset'(fixture) {
      const saxpy = await fixture.saxpy();
      const [y, x] = [fixture.context.createBuffer('float', 130), fixture.floats(series(130, () => 1))];
      saxpy(y, x, 1, { global: 65 });
      saxpy(y, x, 2, { global: 6, local: 3, offset: 100 });
      equal(
        await y.read(),
        series(130, (i) => Number(i < 65) + 2 * Number(i >= 100 && i < 106)),
      );
    },

    async 'a group size must divide the launch and fit the device'(fixture) {
      const saxpy = await fixture.saxpy();
      const [y, x] = [fixture.floats([1]), fixture.floats([1])];
      const tooMany = 2 * fixture.device.limits.maxGroupItems;
      throws(() => saxpy(y, x, 1, { global: 10, local: 4 }), ArgumentError, /10/, /4/);
      throws(() => saxpy(y, x, 1, { global: tooMany, local: tooMany }), ArgumentError);
    },
  }),
};
