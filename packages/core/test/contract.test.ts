import { expect, onTestFinished, test } from 'vitest';
import { type ComputeContext, type Kernel, local, PluginRegistry, typeOf } from '../dist/index.js';
import { bindingsOf, VariantCache } from '../dist/plugin.js';
import { ToyDevice, toyLanguage, toyPlugin } from './toy.js';

const WORK_GROUP_INFO = { maxItems: 64, preferredMultiple: 1, localMemoryBytes: 0 };
const ints = { kind: 'buffer', name: 'data', typeName: 'int*', element: typeOf('int'), writable: true };
const higher = { ...toyLanguage, name: 'higher' };

async function open(plugins: unknown[]): Promise<ComputeContext> {
  const context = await new PluginRegistry(plugins).createContext({ cache: false });
  onTestFinished(() => context.dispose());
  return context;
}

/** A toy device whose programs all have this one kernel, and whose launches call `launch`. */
function deviceWith(kernel: object, launch: (launch) => void): ToyDevice {
  const device = new ToyDevice();
  const driver = device.open();
  driver.compile = async () => ({
    program: { kernels: [{ workGroupInfo: WORK_GROUP_INFO, ...kernel }], release() {} },
    messages: [],
  });
  driver.queue.launch = (_, given) => void launch(given);
  device.open = () => driver;
  return device;
}

async function buildKernel(context: ComputeContext): Promise<Kernel> {
  return (await context.createProgram('', { language: 'toy' }).build()).createKernel('k');
}

function translatorPlugin(translator: object) {
  return { name: 'higher', contract: 2, translator: { from: higher, to: 'toy', ...translator } };
}

/** Translates to the toy's `add`, with a variant for each amount. */
async function openTranslated(device: ToyDevice, compile = async (amount) => ({ text: `${amount}`, kernel: 'add' })) {
  const [{ signature }] = (await device.open().compile({ text: '' })).program.kernels;
  device.programs = 0;
  device.compiled = [];
  const variants = new VariantCache({ compile });
  const kernel = {
    signature,
    workGroupInfo: WORK_GROUP_INFO,
    prepare: ({ values }) => variants.prepare(values[0]),
    lower: (launch) => ({ variant: variants.get(launch.values[0]), launch }),
  };
  const translate = async () => ({ program: { kernels: [kernel], emit: () => '' }, messages: [] });
  const context = await open([toyPlugin([device]), translatorPlugin({ translate })]);
  const program = await context.createProgram('', { language: 'higher' }).build();
  return { context, program, add: program.createKernel('add') };
}

test('a driver gets a tagged binding for each argument, also of a launch that waited or has none', async () => {
  const parameters = [
    ints,
    { ...ints, name: 'unused', optional: true },
    { kind: 'value', name: 'n', typeName: 'int', type: typeOf('int'), offset: 0, size: 4 },
    { kind: 'value', name: 'opaque', typeName: 'T', offset: 4, size: 16 },
    { kind: 'local', name: 'tile', typeName: 'local int*' },
  ];
  const signature = { name: 'k', parameters, valueBytes: 20 };
  const seen: unknown[] = [];
  const device = deviceWith({ signature, prepare: async () => {} }, (launch) => {
    seen.push(launch.bindings, bindingsOf({ ...launch }, signature));
  });
  const context = await open([toyPlugin([device])]);
  const kernel = await buildKernel(context);
  const data = context.createBuffer('int', 1);
  for (const size of [8, 12])
    kernel.launchTask({ data, unused: data, n: 1, opaque: new Uint8Array(size), tile: local(size) });
  await context.finish();
  const bindingsFor = (byteLength: number) => [
    { kind: 'buffer', writable: true },
    undefined,
    { kind: 'value', offset: 0, byteLength: 4 },
    { kind: 'value', offset: 4, byteLength },
    { kind: 'local', byteLength },
  ];
  expect(seen).toEqual([8, 8, 12, 12].map(bindingsFor));
});

test.each([
  ['spreads', (launch, sizes) => ({ ...launch, sizes })],
  ['inherits from', (launch, sizes) => Object.assign(Object.create(launch), { sizes })],
  [
    'makes a proxy of',
    (launch, sizes) =>
      new Proxy(launch, { get: (...access) => (access[1] === 'sizes' ? sizes : Reflect.get(...access)) }),
  ],
])('the bindings follow the sizes when a plugin %s a launch to change them', async (_, withSizes) => {
  const signature = { name: 'k', parameters: [{ kind: 'local', name: 'tile', typeName: 'local int*' }], valueBytes: 0 };
  const seen: unknown[] = [];
  // The first launch waits, so the driver gets a copy of it.
  const prepare = () => (seen.length === 0 ? Promise.resolve() : undefined);
  const device = deviceWith({ signature, prepare }, (launch) =>
    seen.push(...bindingsOf(withSizes(launch, [32]), signature)),
  );
  const kernel = await buildKernel(await open([toyPlugin([device])]));
  for (let i = 0; i < 2; i++) await kernel.launchTask([local(8)]).wait();
  expect(seen).toEqual(Array(2).fill({ kind: 'local', byteLength: 32 }));
});

test.each(['hologram', 'constructor'])('a parameter of the unknown kind %s is refused by name', async (kind) => {
  const signature = { name: 'k', parameters: [{ kind, name: 'p', typeName: 'P' }], valueBytes: 0 };
  const context = await open([toyPlugin([deviceWith({ signature }, () => {})])]);
  const kernel = await buildKernel(context);
  expect(() => kernel.launchTask([1])).toThrow('parameter p (P) is of a type that Kernelport cannot pass');
});

test('variants stay bounded, and none is released before its launches on any queue', async () => {
  const device = new ToyDevice();
  const { context, program, add } = await openTranslated(device);
  const sums = Array.from({ length: 200 }, (_, amount) => {
    const out = context.createBuffer('int', 1);
    const queue = context.createQueue();
    for (let i = 0; i < 2; i++) add.launch({ out, in: out, amount }, { global: 1, queue });
    return out;
  });
  for (const [amount, sum] of sums.entries()) expect(await sum.read()).toEqual(Int32Array.of(2 * amount));
  await context.finish();
  expect(device.programs).toBe(64);
  program.dispose();
  expect(device.programs).toBe(0);
});

test('launches that wait while their program is disposed share one compilation', async () => {
  const device = new ToyDevice();
  const { context, program, add } = await openTranslated(device);
  const out = context.createBuffer('int', 1);
  for (let i = 0; i < 5; i++) add.launch({ out, in: out, amount: 3 }, { global: 1 });
  program.dispose();
  expect(await out.read()).toEqual(Int32Array.of(15));
  expect([device.compiled.length, device.programs]).toEqual([1, 0]);
});

test.each([
  ['as it is', 0],
  ['through a copy', 1],
])('a launch that is aborted during its compilation never gets a view %s', async (_, start) => {
  const controller = new AbortController();
  let launches = 0;
  const kernel = {
    signature: { name: 'k', parameters: [ints], valueBytes: 0 },
    regionRules: { offsetAlignment: 8, lengthAlignment: 1, exclusiveWrites: false },
    prepare: () => Promise.resolve().then(() => controller.abort(new Error('too late'))),
  };
  const device = deviceWith(kernel, () => launches++);
  const context = await open([toyPlugin([device])]);
  const data = context.createBuffer('int', 4);
  const k = await buildKernel(context);
  await expect(k.launchTask([data.subarray(start)], { signal: controller.signal }).wait()).rejects.toThrow('too late');
  await context.finish();
  expect([launches, device.live.size]).toEqual([0, 1]);
});

test.each([
  [2, 32, true],
  [2, 8, false],
  [2, undefined, false],
  [1, undefined, true],
])(
  'on a contract %i device that pads to %s bytes, a translator that needs 16 builds: %s',
  async (contract, padding, builds) => {
    const plugin = { ...toyPlugin([new ToyDevice()]), contract };
    const { devices } = await plugin.backend.discover();
    devices[0].description.allocationPadding = padding;
    const translate = async () => ({ program: { kernels: [], emit: () => '' }, messages: [] });
    const context = await open([plugin, translatorPlugin({ allocationPadding: 16, translate })]);
    const building = context.createProgram('', { language: 'higher' }).build();
    if (builds) await expect(building).resolves.toBeDefined();
    else await expect(building).rejects.toThrow(/padded to 16 bytes, and Toy .* allocationPadding/);
  },
);

test('a translator runs a program on its device, until the context is disposed', async () => {
  const device = deviceWith({ signature: { name: 'k', parameters: [ints], valueBytes: 0 } }, ({ regions }) => {
    regions[0].allocation.reverse();
  });
  let runOnce;
  const translate = async (_, target) => {
    runOnce = target.runOnce;
    return { program: { kernels: [], emit: () => '' }, messages: [] };
  };
  const context = await open([toyPlugin([device]), translatorPlugin({ translate })]);
  await context.createProgram('', { language: 'higher' }).build();
  const bytes = Uint8Array.of(1, 2, 3, 4);
  expect(await runOnce({ text: '', kernel: 'k' }, bytes)).toEqual(Uint8Array.of(4, 3, 2, 1));
  expect([bytes, device.live.size]).toEqual([Uint8Array.of(1, 2, 3, 4), 0]);
  await expect(runOnce({ text: '', kernel: 'other' }, bytes)).rejects.toThrow('no such kernel');
  await expect(runOnce({ text: '', kernel: 'k' }, new Uint8Array())).rejects.toThrow('at least one byte');
  await context.dispose();
  await expect(runOnce({ text: '', kernel: 'k' }, bytes)).rejects.toThrow('disposed');
});

test('a build that runs a program behind a stuck device does not keep its context from being disposed', async () => {
  const device = deviceWith({ signature: { name: 'k', parameters: [ints], valueBytes: 0 } }, () => {});
  onTestFinished(device.stall());
  const translate = async (_, { runOnce }) => runOnce({ text: '', kernel: 'k' }, new Uint8Array(4));
  const context = await open([toyPlugin([device]), translatorPlugin({ translate })]);
  const building = context.createProgram('', { language: 'higher' }).build();
  await expect.poll(() => device.live.size).toBe(1);
  await Promise.all([context.dispose(), expect(building).rejects.toThrow('disposed')]);
});
