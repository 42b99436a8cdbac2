/**
 * Throws seeded random calls at the addon itself, on every device, and prints how often each function succeeded.
 * Usage: node --expose-gc fuzz-addon.mjs SEED CALLS
 */
import { setImmediate } from 'node:timers/promises';
import { loadAddon } from '../../../../packages/opencl-native/dist/addon.js';

/** It stays inside any buffer and any local memory that it can be given. */
const SOURCE = 'kernel void k(global uchar* y, uint v, local uchar* l) { l[0] = v; y[0] = l[0]; }';

const addon = loadAddon();
const [seed, calls] = process.argv.slice(2).map(Number);
const succeeded = {};

let state = seed;
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}
const pick = (list) => list[below(list.length)];

function detached() {
  const array = new Uint8Array(64);
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

function shrunk() {
  const buffer = new ArrayBuffer(1 << 16, { maxByteLength: 1 << 16 });
  const array = new Uint8Array(buffer, 1 << 15, 64);
  buffer.resize(0);
  return array;
}

const oddNumber = () => pick([-1, 0, 0.5, 3, Number.NaN, Infinity, 2 ** 53, 2 ** 64, below(300)]);
const oddValue = () =>
  pick([
    oddNumber,
    oddNumber,
    detached,
    shrunk,
    () => pick([undefined, null, true, '', '-D', 'é\0', 1n, Symbol(), {}, [], addon, () => {}, new Proxy({}, {})]),
    () => new (pick([Float64Array, Uint8Array, Int16Array]))(new SharedArrayBuffer(8 * below(30))),
    () => new DataView(new ArrayBuffer(8)),
  ])();

async function fuzz(platform, device, library) {
  const pools = {
    context: [],
    queue: [],
    buffer: [],
    image: [],
    host: [],
    event: [],
    program: [],
    kernel: [],
    binary: [],
  };
  const recent = (kind) => pools[kind].at(-1 - below(Math.min(pools[kind].length, 3)));
  const anyHandle = () => recent(pick(['queue', 'buffer', 'buffer', 'image', 'host', 'event', 'event']));
  const size = () => pick([1, 4, 64, 256, 4096]);
  const offset = () => pick([0, 0, 1, 128]);
  const bytes = () => new Uint8Array(size());
  const transfer = () => [recent('queue'), recent('buffer'), offset(), size(), recent('host'), offset()];
  const format = () => [pick([0x10b0, 0x10b5]), pick([0x10d2, 0x10d2, 0x10de])];
  const box = () => [pick([1, 3, 8]), pick([1, 1, 2]), pick([1, 1, 1, 2])];
  const place = () => [recent('image'), pick([0, 0, 5]), 0, 0];
  const rows = () => [recent('buffer'), offset(), pick([8, 64]), pick([128, 4096])];

  function launchArguments() {
    const header = [recent('queue'), recent('kernel'), 1, 1, 1, 1, 1, 1, 1, 0, 0, 0];
    const record = Float64Array.of(...header, 1, recent('buffer'), offset(), size(), 0, 0, 0, 4, 2, 0, 0, 16);
    // Each new group size would cost a compilation, so sizes get only numbers that are refused.
    const at = below(4 * record.length);
    record[at] = at > 1 && at < header.length ? pick([-1, 0.5, Number.NaN, 2 ** 64]) : oddNumber();
    return [record, new Uint8Array(4)];
  }

  /** For each function: how often to call it, plausible arguments, and the kind of thing that it makes. */
  const plans = {
    listPlatforms: [1, () => [library]],
    checkDriver: [1, () => ['libMissing.so']],
    describePlatform: [1, () => [platform]],
    listDevices: [1, () => [platform]],
    describeDevice: [1, () => [device]],
    isAvailable: [1, () => [recent('context')]],
    ping: [1, () => [recent('context')]],
    identify: [2, () => [recent(pick(['context', 'program', 'kernel', 'buffer']))]],
    release: [25, () => [anyHandle()]],
    finishReleases: [1, () => [recent('context')]],
    createBuffer: [
      25,
      () =>
        pick([
          [recent('context'), 8192],
          [recent('context'), 256, bytes()],
        ]),
      'buffer',
    ],
    hasImageFormat: [1, () => [recent('context'), ...format()]],
    createImage: [15, () => [recent('context'), 0x10f1 + below(6), ...format(), ...box().with(0, 8)], 'image'],
    createHostMemory: [10, () => [recent('context'), pick([64, 8192, 2 << 20])], 'host'],
    createHostMemoryLater: [5, () => [recent('context'), 8192], 'host'],
    exposeHostMemory: [5, () => [recent('host')]],
    expectWrite: [1, () => [new Uint8Array(5 << 20)]],
    copyToHost: [10, () => [recent('host'), offset(), pick([bytes, () => new Uint8Array(1 << 20)])()]],
    copyFromHost: [10, () => [recent('host'), offset(), bytes()]],
    getBinary: [1, () => [recent('program')], 'binary'],
    buildBinary: [1, () => [recent('context'), recent('binary')?.subarray(0, pick([Infinity, 500]))]],
    createQueue: [10, () => [recent('context'), pick([true, false, false])], 'queue'],
    write: [20, transfer, 'event'],
    read: [20, transfer, 'event'],
    readSoon: [20, () => transfer().with(3, bytes()), 'event'],
    copy: [10, () => [recent('queue'), recent('buffer'), offset(), recent('buffer'), offset(), size()], 'event'],
    fill: [10, () => [recent('queue'), recent('buffer'), offset(), size(), bytes()], 'event'],
    copyRect: [10, () => [recent('queue'), ...rows(), ...rows(), ...box()], 'event'],
    copyImage: [20, () => [recent('queue'), ...place(), ...place(), ...box()], 'event'],
    copyPixels: [
      15,
      () => [recent('queue'), below(2) === 0, recent('buffer'), offset(), ...place(), ...box()],
      'event',
    ],
    launch: [40, launchArguments, 'event'],
    mark: [5, () => [recent('queue')], 'event'],
    flush: [3, () => [recent('queue')]],
    verify: [3, () => [recent('queue')]],
    poll: [5, () => [recent('event'), below(50)]],
    wait: [10, () => [recent('event')]],
    waitNow: [3, () => [recent('event')]],
    getTimes: [10, () => [recent('event')]],
  };
  const names = Object.entries(plans).flatMap(([name, [weight]]) => Array(weight).fill(name));
  const pending = [];

  function call(name) {
    const [, plausible, kind] = plans[name];
    const args = plausible();
    // A small number given to `release` would be the device's own handle.
    if (below(4) === 0 && name !== 'release') args[below(args.length)] = pick([oddValue, oddValue, anyHandle])();
    if (below(30) === 0) args.pop();
    const keep = (result) => {
      succeeded[name] = (succeeded[name] ?? 0) + 1;
      if (result !== undefined) pools[kind]?.push(result);
    };
    try {
      // Repeats make the bursts that go to the second thread.
      for (let left = name === 'launch' && below(10) === 0 ? 40 : 0; left > 0; left--) addon.launch(...args);
      const result = addon[name](...args);
      if (result instanceof Promise) pending.push(result.then(keep, () => {}));
      else keep(result);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
    }
  }

  for (let round = 0; round < 3; round++) {
    const context = await addon.createContext(device);
    const { program, kernels } = await addon.buildSource(context, SOURCE);
    Object.assign(pools, { context: [context], program: [program], kernel: [kernels[0].handle] });
    pools.binary = [await addon.getBinary(program)];
    for (let left = calls / 3; left > 0; left--) {
      call(pick(names));
      if (below(50) === 0) await setImmediate();
      if (below(1000) === 0) globalThis.gc();
    }
    // Parents go first, with work in flight, and their children's handles stay in use.
    addon.release(pick([context, context, program]));
  }
  await Promise.all(pending);
}

// The addon's promises do not keep the process alive.
const keepAlive = setInterval(() => {}, 1000);
const library = process.env.KERNELPORT_OPENCL_LIBRARY ?? 'libOpenCL.so.1';
for (const platform of await addon.listPlatforms(library)) {
  const devices = await addon.listDevices(platform);
  await fuzz(platform, devices[0], library);
}
clearInterval(keepAlive);
console.log(JSON.stringify(succeeded));
