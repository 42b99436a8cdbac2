import { expect, test, vi } from 'vitest';
import { NoDeviceError, PluginError, PluginRegistry } from '../dist/index.js';
import { openToys, ToyDevice, toyPlugin } from './toy.js';

const broken = (discover) => ({ name: 'broken', contract: 1, backend: { name: 'broken', languages: [], discover } });
const named = (description, keep) => Object.assign((devices) => devices.filter(keep), { description });

test.each([
  [{ name: 'new', contract: 3 }, /contract 3, and this core serves contracts 1 and 2\. Upgrade @kernelport\/core/],
  [{ name: 'odd', contract: 1, backend: { name: 'odd', languages: [] } }, /odd lacks backend\.discover/],
  [toyPlugin, /Call it: toyPlugin\(\)/],
  [null, /object with a name/],
])('refuses a plugin that it cannot serve (%#)', (plugin, message) => {
  expect(() => new PluginRegistry([plugin])).toThrow(PluginError);
  expect(() => new PluginRegistry([plugin])).toThrow(message);
});

test('with no filter it takes the first GPU, and reports a broken backend beside it', async () => {
  const toys = toyPlugin([new ToyDevice(), new ToyDevice({ type: 'gpu' })]);
  const registry = new PluginRegistry([broken(() => Promise.reject(new Error('no library'))), toys]);
  const context = await registry.createContext();
  expect(context.devices.map(({ id }) => id)).toEqual(['toy:0:1']);
  expect((await registry.discover()).unavailable).toMatchObject([{ backend: 'broken', reason: 'no library' }]);
  expect(context.acquireLog()).toMatch(/broken is unavailable: no library\nChose toy:0:1/);
  expect(context.log).toBe('');
});

test('plugins that share a backend name get distinct ids', async () => {
  const { devices } = await new PluginRegistry([toyPlugin([new ToyDevice()]), toyPlugin([new ToyDevice()])]).discover();
  expect(devices.map(({ id }) => id)).toEqual(['toy:0:0', 'toy:1:0']);
});

test('a backend that the filter rules out is never loaded', async () => {
  const discover = vi.fn();
  const filter = Object.assign((devices) => devices, { backends: ['toy'] });
  await new PluginRegistry([broken(discover), toyPlugin([new ToyDevice()])]).createContext({ filter });
  expect(discover).not.toHaveBeenCalled();
});

test('no match says which step dropped each device', async () => {
  const steps = [named('gpu', ({ type }) => type === 'gpu'), named('big', ({ byteOrder }) => byteOrder === 'big')];
  const filter = Object.assign((devices) => steps.reduce((left, step) => step(left), devices), { steps });
  const error = await new PluginRegistry([toyPlugin([new ToyDevice(), new ToyDevice({ type: 'gpu' })])])
    .createContext({ filter })
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(NoDeviceError);
  expect(error.message).toMatch(/toy:0:0 .* dropped by gpu\n.*toy:0:1 .* dropped by big/);
});

test('when one device cannot be opened, the others are closed again', async () => {
  const toys = [new ToyDevice(), new ToyDevice()];
  toys[1].open = () => Promise.reject(new Error('busy'));
  await expect(openToys(toys)).rejects.toThrow('Cannot open toy:0:1: busy');
  expect(toys[0].closed).toBe(true);
});
