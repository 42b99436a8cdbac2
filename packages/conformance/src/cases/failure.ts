import { ComputeError, DeviceLostError, type Plugin } from '@kernelport/core';
import type { Probe } from '@kernelport/core/plugin';
import { equal, rejects } from '../assert.js';
import { type Cases, when } from '../case.js';
import type { Fixture } from '../fixture.js';

const REPORTED = /the kernel reported a fault/;

const probe: Probe = {
  parameter: 'report',
  byteLength: 4,
  header: new Uint8Array(4),
  async inspect(launch) {
    if ((await launch.read(0, 4)).some((byte) => byte !== 0)) throw new ComputeError(REPORTED.source);
  },
};

/** No API has a portable way to make a command fail, so this plugin fails a launch of `report` whose code is not 0. */
const watchReports: Plugin = {
  name: 'watch-reports',
  contract: 1,
  instrument: { apply: async ({ text }) => ({ text, probe }) },
};

async function openFallible(fixture: Fixture) {
  const context = await fixture.openContext({ plugins: [...fixture.target.plugins, watchReports] });
  const kernel = await fixture.kernel('report', context);
  const result = context.createBuffer('uint', 2);
  return { context, result, launch: (code: number) => kernel.launchTask({ result, code }) };
}

export const failureCases: Cases = {
  async 'a probe is hidden from users, and lets a sound launch through'(fixture) {
    const { result, launch } = await openFallible(fixture);
    await launch(0).wait();
    equal(await result.read(), [1, 0]);
  },

  async 'a failed launch spoils what it writes, until that is overwritten'(fixture) {
    const { context, result, launch } = await openFallible(fixture);
    const bystander = fixture.floats([1], context);
    await rejects(launch(1).wait(), ComputeError, REPORTED);
    await rejects(result.read(), ComputeError, REPORTED);
    await result.write(Uint32Array.of(5));
    await rejects(result.read(), ComputeError, REPORTED);
    equal(await bystander.read(), [1]);
    result.fill(3);
    launch(0);
    equal(await result.read(), [1, 3]);
  },

  async 'what is computed or copied from a spoiled buffer is spoiled'(fixture) {
    const { context, result, launch } = await openFallible(fixture);
    const saxpy = await fixture.saxpy(context);
    const [computed, copied] = [fixture.floats([0, 0], context), fixture.floats([0, 0], context)];
    const earlier = result.read();
    launch(1);
    saxpy(computed, result.as('float'), 1);
    computed.copyTo(copied, { queue: context.createQueue() });
    await rejects(copied.read(), ComputeError, REPORTED);
    await rejects(computed.read(), ComputeError, REPORTED);
    equal(await earlier, [0, 0], 'A read from before the failure');
  },

  async 'a command that waits for a failed one fails'(fixture) {
    const { context, launch } = await openFallible(fixture);
    const waiting = fixture.floats([0], context).fill(1, { queue: context.createQueue(), waitFor: [launch(1)] });
    await rejects(waiting.wait(), ComputeError, REPORTED);
  },

  async 'a launch that is aborted behind earlier work fails with the reason, and spoils what it writes'(fixture) {
    const context = await fixture.openContext();
    const saxpy = await fixture.saxpy(context);
    const [earlier, y, x] = [[0], [0], [1]].map((values) => fixture.floats(values, context));
    const controller = new AbortController();
    saxpy(earlier, x, 1);
    const launch = saxpy(y, x, 1, { signal: controller.signal });
    controller.abort(new RangeError('no longer wanted'));
    await rejects(launch.wait(), RangeError, /no longer wanted/);
    await rejects(y.read(), RangeError, /no longer wanted/);
    equal(await earlier.read(), [1]);
  },

  async 'a signal that aborts after its launch has ended spoils nothing'(fixture) {
    const saxpy = await fixture.saxpy();
    const [y, x] = [fixture.floats([0]), fixture.floats([1])];
    const controller = new AbortController();
    await saxpy(y, x, 2, { signal: controller.signal }).wait();
    controller.abort();
    equal(await y.read(), [2]);
  },

  async 'finish rejects for a failure that nobody saw, and for no other'(fixture) {
    const { context, result, launch } = await openFallible(fixture);
    launch(1);
    await rejects(context.finish(), ComputeError, REPORTED);
    await context.finish();
    result.fill(0);
    await rejects(launch(1).wait(), ComputeError, REPORTED);
    await context.finish();
  },

  ...when((fixture) => fixture.target.loseDevice !== undefined, {
    async 'device loss is permanent, and a new context works'(fixture) {
      const context = await fixture.openContext();
      const buffer = fixture.floats([1], context);
      await context.finish();
      fixture.target.loseDevice?.(context);
      await rejects(buffer.read(), ComputeError);
      await rejects(buffer.read(), DeviceLostError);
      equal(context.valid, false, 'valid');
      equal(await fixture.floats([2], await fixture.openContext()).read(), [2]);
    },
  }),
};
