import { ComputeError, DeviceLostError, type Plugin } from '@kernelport/core';
import type { Probe } from '@kernelport/core/plugin';
import { equal, rejects } from '../assert.js';
import { type Cases, when } from '../case.js';
import type { Rig } from '../rig.js';

const REPORTED = /the kernel reported a fault/;

const probe: Probe = {
  parameter: 'report',
  byteLength: 4,
  header: new Uint8Array(4),
  async inspect(launch) {
    if ((await launch.read(0, 4)).some((byte) => byte !== 0)) throw new ComputeError(REPORTED.source);
  },
};

/** No API has a portable way to make a command fail, so the `report` kernel fails itself, through a probe. */
const watchReports: Plugin = {
  name: 'watch-reports',
  contract: 1,
  instrument: { apply: async ({ text }) => ({ text, probe }) },
};

async function openFallible(rig: Rig) {
  const context = await rig.openContext({ plugins: [...rig.target.plugins, watchReports] });
  const kernel = await rig.kernel('report', context);
  const result = context.createBuffer('uint', 2);
  return { context, result, launch: (code: number) => kernel.launchTask({ result, code }) };
}

export const failureCases: Cases = {
  async 'a probe is hidden from users, and lets a sound launch through'(rig) {
    const { result, launch } = await openFallible(rig);
    await launch(0).wait();
    equal(await result.read(), [1, 0]);
  },

  async 'a failed launch spoils what it writes, until that is overwritten'(rig) {
    const { context, result, launch } = await openFallible(rig);
    const bystander = rig.floats([1], context);
    await rejects(launch(1).wait(), ComputeError, REPORTED);
    await rejects(result.read(), ComputeError, REPORTED);
    await result.write(Uint32Array.of(5));
    await rejects(result.read(), ComputeError, REPORTED);
    equal(await bystander.read(), [1]);
    result.fill(3);
    launch(0);
    equal(await result.read(), [1, 3]);
  },

  async 'what is computed or copied from a spoiled buffer is spoiled'(rig) {
    const { context, result, launch } = await openFallible(rig);
    const saxpy = await rig.saxpy(context);
    const [computed, copied] = [rig.floats([0, 0], context), rig.floats([0, 0], context)];
    const earlier = result.read();
    launch(1);
    saxpy(computed, result.as('float'), 1);
    computed.copyTo(copied, { queue: context.createQueue() });
    await rejects(copied.read(), ComputeError, REPORTED);
    await rejects(computed.read(), ComputeError, REPORTED);
    equal(await earlier, [0, 0], 'A read from before the failure');
  },

  async 'a command that waits for a failed one fails'(rig) {
    const { context, launch } = await openFallible(rig);
    const waiting = rig.floats([0], context).fill(1, { queue: context.createQueue(), waitFor: [launch(1)] });
    await rejects(waiting.wait(), ComputeError, REPORTED);
  },

  async 'finish rejects for a failure that nobody saw, and for no other'(rig) {
    const { context, result, launch } = await openFallible(rig);
    launch(1);
    await rejects(context.finish(), ComputeError, REPORTED);
    await context.finish();
    result.fill(0);
    await rejects(launch(1).wait(), ComputeError, REPORTED);
    await context.finish();
  },

  ...when((rig) => rig.target.loseDevice !== undefined, {
    async 'device loss is permanent, and a new context works'(rig) {
      const context = await rig.openContext();
      const buffer = rig.floats([1], context);
      await context.finish();
      rig.target.loseDevice?.(context);
      await rejects(buffer.read(), ComputeError);
      await rejects(buffer.read(), DeviceLostError);
      equal(context.valid, false, 'valid');
      equal(await rig.floats([2], await rig.openContext()).read(), [2]);
    },
  }),
};
