import { type ComputeContext, type Device, NoDeviceError, type Plugin, PluginRegistry } from '@kernelport/core';
import type { Backend } from '@kernelport/core/plugin';
import { equal, ok, rejects, series } from '../assert.js';
import type { Cases } from '../case.js';
import type { Fixture } from '../fixture.js';

function pluginOf(backend: Backend): Plugin {
  return { name: backend.name, contract: 1, backend };
}

/** A context that opens the device twice, the second time under another backend's name. */
function openTwins(fixture: Fixture): Promise<ComputeContext> {
  const { id, backend, name, index } = fixture.device;
  const original = fixture.target.plugins.find((plugin) => plugin.backend?.name === backend)?.backend as Backend;
  const twin = pluginOf({ name: 'twin', languages: original.languages, discover: () => original.discover() });
  const isTwin = (device: Device) => device.backend === 'twin' && device.name === name && device.index === index;
  return fixture.openContext({
    plugins: [...fixture.target.plugins, twin],
    filter: (devices) => devices.filter((device) => device.id === id || isTwin(device)).slice(0, 2),
  });
}

export const deviceCases: Cases = {
  async 'a device describes itself'({ device }) {
    equal(device.id, `${device.backend}:${device.platform.index}:${device.index}`, 'The id');
    ok(device.name.trim() && !device.name.includes('\0'), 'a name that can be printed');
    ok(['gpu', 'accelerator', 'cpu', 'other'].includes(device.type), `a known type, not ${device.type}`);
    ok(device.features instanceof Set, 'a Set of features');
    const { maxGroupSize, ...limits } = device.limits;
    for (const [name, limit] of [...Object.entries(limits), ...Object.entries(maxGroupSize)]) {
      ok(Number.isSafeInteger(limit) && limit > 0, `the limit ${name} to be a positive integer, not ${limit}`);
    }
    ok(limits.maxBufferArgumentBytes <= limits.maxBufferBytes, 'no argument to be larger than the largest buffer');
    equal(structuredClone(device).name, device.name, "A copy's name");
  },

  async 'a context tells its devices, filter, byte orders, validity and log'(fixture) {
    const filter = (devices: readonly Device[]) => devices.filter(({ id }) => id === fixture.device.id);
    const context = await fixture.openContext({ filter });
    equal(context.devices, [context.primaryDevice], 'The devices');
    equal(context.filter, filter, 'The filter');
    const little = fixture.device.byteOrder === 'little';
    equal([context.hasLittleEndian, context.hasBigEndian], [little, !little], 'The byte orders');
    ok(context.log.includes(fixture.device.name), `the device's name in the log: ${context.log}`);
    equal(context.log, context.acquireLog(), 'The acquired log');
    equal(context.log, '', 'The log, once acquired');
    equal(context.valid, true, 'valid');
    await context.dispose();
    equal(context.valid, false, 'valid, once disposed');
  },

  async 'a filter that matches nothing is named beside each device'(fixture) {
    const filter = Object.assign(() => [], { description: 'too choosy' });
    const error = await rejects(fixture.openContext({ filter }), NoDeviceError, /too choosy/);
    ok(error.message.includes(fixture.device.id), `the device in the message: ${error.message}`);
  },

  async 'a broken or empty backend beside a good one is only listed as unavailable'(fixture) {
    const nothing = { devices: [], unavailable: [{ reason: 'no card is fitted', remedy: 'Fit one.' }] };
    const plugins = [
      pluginOf({ name: 'broken', languages: [], discover: () => Promise.reject(new Error('the driver is damaged')) }),
      pluginOf({ name: 'empty', languages: [], discover: async () => nothing }),
      ...fixture.target.plugins,
    ];
    const { unavailable } = await new PluginRegistry(plugins).discover();
    const reasonOf = (name: string) => unavailable.find(({ backend }) => backend === name)?.reason ?? '';
    ok(/damaged/.test(reasonOf('broken')) && /no card/.test(reasonOf('empty')), 'both backends, with their reasons');
    for (const { backend, remedy } of unavailable) ok(remedy, `a remedy for ${backend}`);
    const context = await fixture.openContext({
      plugins,
      filter: (all) => all.filter(({ id }) => id === fixture.device.id),
    });
    equal(await fixture.floats([1, 2], context).read(), [1, 2]);
  },

  async 'closing one context leaves another working'(fixture) {
    const other = await fixture.openContext();
    const saxpy = await fixture.saxpy();
    const y = fixture.floats([1]);
    await fixture.saxpy(other);
    await other.dispose();
    saxpy(y, fixture.floats([2]), 3);
    equal(await y.read(), [7]);
  },

  async 'a buffer moves to the device that uses it'(fixture) {
    const context = await openTwins(fixture);
    const saxpy = await fixture.saxpy(context);
    const [y, x] = [fixture.floats([0, 0, 0], context), fixture.floats([1, 2, 3], context)];
    for (const device of [...context.devices, ...context.devices]) saxpy(y, x, 1, { device });
    equal(y.device, context.devices[1], "The buffer's device");
    equal(await y.read(), [4, 8, 12]);
    await context.finish();
  },

  async 'a shared buffer gives each device a copy of a byte buffer'(fixture) {
    const context = await openTwins(fixture);
    const saxpy = await fixture.kernel('saxpy', context);
    const bytes = context.createByteBuffer();
    equal([bytes.append('float', 1), bytes.appendArray('float', [2, 3])], [0, 4], 'The offsets');
    const shared = context.createSharedBuffer(bytes, { access: 'read-write' });
    const x = fixture.floats([1, 1, 1], context);
    for (const [i, device] of context.devices.entries())
      saxpy.launch([shared, x, 10 * (i + 1), 3], { device, global: 3 });
    for (const [i, device] of context.devices.entries()) {
      const view = new DataView((await shared.read({ device })).buffer);
      const found = series(3, (k) => view.getFloat32(4 * k, device.byteOrder === 'little'));
      equal(
        found,
        series(3, (k) => k + 1 + 10 * (i + 1)),
        `The copy on ${device.id}`,
      );
    }
  },
};
