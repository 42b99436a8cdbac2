/**
 * A backend whose kernels are JavaScript functions and whose timing the test controls. Real drivers are covered by
 * the conformance suite; this one brings about what they cannot be made to do on cue: stalls, failures and loss.
 */
import { DeviceLostError, PluginRegistry, typeOf } from '../dist/index.js';

const buffer = (name, writable) => ({ kind: 'buffer', name, typeName: 'int*', element: typeOf('int'), writable });
const int = (name) => ({ kind: 'value', name, typeName: 'int', type: typeOf('int'), offset: 0, size: 4 });

/** `add` sets out = in + amount. It fails on the device when the amount is negative. */
const ADD = { name: 'add', parameters: [buffer('out', true), buffer('in', false), int('amount')], valueBytes: 4 };

export const toyLanguage = {
  name: 'toy',
  extensions: ['.toy'],
  layout: 'opencl-c',
  wholeGroups: false,
  overlappingArguments: true,
  preprocessor: true,
  define: (text, defines) => ({
    text: text + [...defines].map(([name, value]) => `#define ${name} ${value}\n`).join(''),
  }),
};

export class ToyDevice {
  compiled = [];
  live = new Set();
  programs = 0;
  closed = false;
  gate = Promise.resolve();
  #loss;

  constructor({ byteOrder = 'little', regionRules, type = 'cpu', random } = {}) {
    Object.assign(this, { byteOrder, regionRules, type, random });
    this.lost = new Promise((resolve) => {
      this.lose = () => {
        this.#loss = new DeviceLostError('unplugged');
        resolve('unplugged');
      };
    });
  }

  /** Stops the device until the function that it returns is called. */
  stall() {
    let resume;
    this.gate = new Promise((resolve) => {
      resume = resolve;
    });
    return resume;
  }

  #queue() {
    let tail = Promise.resolve();
    const enqueue = (action) => {
      const done = tail.then(async () => {
        await this.gate;
        for (let ticks = this.random?.() ?? 0; ticks > 0; ticks--) await undefined;
        if (this.#loss) throw this.#loss;
        action();
      });
      tail = done.catch(() => {});
      return done;
    };
    const bytesOf = ({ allocation, offset, byteLength }) => {
      if (!this.live.has(allocation)) throw new Error('used after it was freed');
      return allocation.subarray(offset, offset + byteLength);
    };
    const move = (from, to) => enqueue(() => to.set(from));
    return {
      write: (target, bytes) => move(bytes, bytesOf(target)),
      read: (source, bytes) => move(bytesOf(source), bytes),
      copy: (source, target) => move(bytesOf(source), bytesOf(target)),
      fill: (target, pattern) =>
        move(
          Uint8Array.from({ length: target.byteLength }, (_, i) => pattern[i % pattern.length]),
          bytesOf(target),
        ),
      wait: () => enqueue(() => {}),
      launch: (_, { regions, values, global: [items] }) => {
        const little = this.byteOrder === 'little';
        if (regions.some((region) => region?.offset % (this.regionRules?.offsetAlignment ?? 1)))
          throw new Error('misaligned');
        const [out, from] = regions
          .map((region) => region && bytesOf(region))
          .map((b) => b && new DataView(b.buffer, b.byteOffset, b.length));
        const amount = new DataView(values.buffer).getInt32(0, little);
        return enqueue(() => {
          if (amount < 0) throw new Error(`failed on ${amount}`);
          for (let i = 0; i < items; i++) out.setInt32(4 * i, from.getInt32(4 * i, little) + amount, little);
        });
      },
    };
  }

  #program() {
    this.programs++;
    const workGroupInfo = { maxItems: 64, preferredMultiple: 1, localMemoryBytes: 0 };
    const kernels = [{ signature: ADD, workGroupInfo, regionRules: this.regionRules }];
    return {
      program: { kernels, getBinary: async () => Uint8Array.of(1, 2, 3), release: () => this.programs-- },
      messages: [],
    };
  }

  open() {
    return {
      queue: this.#queue(),
      createQueue: () => this.#queue(),
      lost: this.lost,
      allocate: (byteLength, contents) => {
        const allocation = contents ? contents.slice() : new Uint8Array(byteLength);
        this.live.add(allocation);
        return allocation;
      },
      free: (allocation) => this.live.delete(allocation),
      compile: async (source) => {
        this.compiled.push(source);
        const line = source.text.split('\n').findIndex((text) => text.includes('oops')) + 1;
        return line ? { messages: [{ severity: 'error', line, column: 3, message: 'no oops' }] } : this.#program();
      },
      loadBinary: async (binary) => (`${binary}` === '1,2,3' ? this.#program() : { messages: [] }),
      close: async () => {
        this.closed = true;
      },
    };
  }
}

export function toyPlugin(devices, language = toyLanguage) {
  const limits = {
    maxBufferBytes: 1 << 20,
    maxBufferArgumentBytes: 1 << 20,
    localMemoryBytes: 1024,
    maxGroupSize: [64, 64, 64],
  };
  const platform = { index: 0, name: 'Toys', vendor: '', version: '1' };
  const found = devices.map((device, index) => ({
    description: {
      name: 'Toy',
      type: device.type,
      byteOrder: device.byteOrder,
      driverVersion: '1',
      platform,
      index,
      limits,
    },
    open: async () => device.open(),
  }));
  return {
    name: 'toy',
    contract: 1,
    backend: { name: 'toy', languages: [language], discover: async () => ({ devices: found, unavailable: [] }) },
  };
}

/** A context on all of the devices, with the `add` kernel built. */
export async function openToys(devices, options = {}) {
  const context = await new PluginRegistry([toyPlugin(devices)]).createContext({
    filter: (all) => all,
    cache: false,
    ...options,
  });
  const program = await context.createProgram('add', { language: 'toy' }).build();
  return { context, program, add: program.createKernel('add') };
}

export async function collectUntil(condition) {
  for (let round = 0; round < 200 && !condition(); round++) {
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}
