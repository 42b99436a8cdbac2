import { clc } from '@kernelport/clc';
import { ComputeError, PluginRegistry } from '@kernelport/core';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';

const SOURCE = `
  kernel void add(write_only image2d_t out, read_only image2d_t in, int amount, global int* report) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagei(out, at, read_imagei(in, at) + amount);
    if (amount < 0) *report = 1;
  }`;

/** Fails a launch of `add` whose amount is negative. */
const probe = {
  parameter: 'report',
  byteLength: 4,
  header: new Uint8Array(4),
  async inspect(launch) {
    if ((await launch.read(0, 4)).some(Boolean)) throw new ComputeError('spoilt');
  },
};
const fallible = { name: 'fallible', contract: 2, instrument: { apply: async ({ text }) => ({ text, probe }) } };

/** Three images, and two buffers that are taken as rows. A pixel and an element are both two integers. */
const GRIDS = [
  { width: 5, height: 4 },
  { width: 5, height: 4 },
  { width: 3, height: 3, depth: 2 },
  { width: 6, height: 4, depth: 2, isBuffer: true },
  { width: 7, height: 6, isBuffer: true },
];

/** An image or a buffer, with what it should hold and which of its elements should be spoilt. */
class Modelled {
  constructor(context, { isBuffer = false, ...shape }) {
    this.isBuffer = isBuffer;
    this.extent = [shape.width, shape.height, shape.depth ?? 1];
    const length = this.extent.reduce((a, b) => a * b);
    this.real = isBuffer ? context.createBuffer('int2', length) : context.createImage({ format: 'rg32sint', ...shape });
    this.values = Array.from({ length }, () => [0, 0]);
    this.spoilt = this.values.map(() => false);
  }

  /** The positions of a box's elements. */
  positions(origin: number[], size: number[]): number[] {
    const coordinates = (at: number) => [
      at % this.extent[0],
      Math.floor(at / this.extent[0]) % this.extent[1],
      Math.floor(at / this.extent[0] / this.extent[1]),
    ];
    return [...this.values.keys()].filter((at) =>
      coordinates(at).every((c, i) => c >= origin[i] && c < origin[i] + size[i]),
    );
  }

  /** Gives nothing if anything from the first position to the last is spoilt. */
  get(positions: number[]) {
    const isSpoilt = this.spoilt.slice(positions[0], positions.at(-1) + 1).includes(true);
    return isSpoilt ? undefined : positions.map((at) => this.values[at]);
  }

  set(positions: number[], values, keepsSome = positions.at(-1) - positions[0] >= positions.length): void {
    this.spoilt.fill(!values || (keepsSome && !this.get(positions)), positions[0], positions.at(-1) + 1);
    for (const [i, at] of positions.entries()) this.values[at] = values?.[i];
  }
}

const triple = fc.tuple(fc.nat(20), fc.nat(20), fc.nat(20));
const step = fc.record({
  kind: fc.constantFrom('write', 'write', 'fill', 'copy', 'copy', 'copy', 'read', 'add', 'fail', 'replace'),
  from: fc.nat(GRIDS.length - 1),
  to: fc.nat(GRIDS.length - 1),
  size: triple,
  origin: triple,
  targetOrigin: triple,
  amount: fc.nat(100_000),
  place: fc.nat(99),
});

/** Makes a step's numbers into a box that fits both grids. */
function boxesOf(source: Modelled, target: Modelled, drawn) {
  const size = drawn.size.map((n, i) => 1 + (n % Math.min(source.extent[i], target.extent[i])));
  const within = (numbers: number[], { extent }: Modelled) => numbers.map((n, i) => n % (extent[i] - size[i] + 1));
  return { size, origin: within(drawn.origin, source), targetOrigin: within(drawn.targetOrigin, target) };
}

function copy(source: Modelled, target: Modelled, drawn, place): void {
  const { size, origin, targetOrigin } = boxesOf(source, target, drawn);
  const [from, to] = [source.positions(origin, size), target.positions(targetOrigin, size)];
  const packedIn = (buffer: Modelled) =>
    from.map((_, i) => i + (drawn.amount % (buffer.values.length - from.length + 1)));
  if (source.isBuffer === target.isBuffer) {
    const [width, height] = source.extent;
    const rows = source.isBuffer && { width, height, targetWidth: target.extent[0], targetHeight: target.extent[1] };
    source.real.copyTo(target.real, { size, origin, targetOrigin, ...rows, ...place });
    target.set(to, source.get(from));
  } else if (target.isBuffer) {
    const packed = packedIn(target);
    source.real.copyTo(target.real, { size, origin, offset: packed[0], ...place });
    target.set(packed, source.get(from));
  } else {
    const packed = packedIn(source);
    source.real.subarray(packed[0], packed.at(-1) + 1).copyTo(target.real, { size, origin: targetOrigin, ...place });
    target.set(to, source.get(packed));
  }
}

test('any commands on images, on any queues and devices of both byte orders, act as if run one by one', async () => {
  const registry = new PluginRegistry([opencl(), webgpu(), wasm({ byteOrder: 'big' }), clc(), fallible]);
  const context = await registry.createContext({ filter: (all) => all.filter(({ name }) => !/Oclgrind/.test(name)) });
  onTestFinished(() => context.dispose());
  expect(context.devices.map(({ backend }) => backend)).toEqual(['opencl', 'webgpu', 'wasm']);
  const add = (await context.createProgram(SOURCE, { language: 'opencl-c' }).build()).createKernel('add');
  const places = [{}, ...context.devices.flatMap((device) => [{ device }, { queue: context.createQueue(device) }])];
  const seen = { sound: 0, spoilt: 0 };

  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 30 }), async (steps) => {
    const grids = GRIDS.map((shape) => new Modelled(context, shape));
    const reads = [];
    const check = (grid: Modelled, positions: number[], options = {}) => {
      const expected = grid.get(positions)?.flat() ?? 'spoilt';
      seen[expected === 'spoilt' ? 'spoilt' : 'sound']++;
      reads.push(
        grid.real.read(options).then(
          (data) => [[...data], expected],
          ({ message }) => [message, expected],
        ),
      );
    };
    for (const drawn of steps) {
      const { kind, amount } = drawn;
      const place = places[drawn.place % places.length];
      const image = grids[drawn.to % 3];
      const { origin, size } =
        kind === 'replace' ? { origin: [0, 0, 0], size: image.extent } : boxesOf(image, image, drawn);
      const box = image.positions(origin, size);
      const options = { origin, size, ...place };
      if (kind === 'copy') {
        copy(grids[drawn.from], grids[drawn.to], drawn, place);
      } else if (kind === 'read') {
        check(image, box, options);
      } else if (kind === 'write') {
        const values = box.map((at) => [amount + at, -1 - amount]);
        image.real.write(Int32Array.from(values.flat()), options);
        image.set(box, values);
      } else if (kind === 'fill' || kind === 'replace') {
        image.real.fill([amount, 1], options);
        image.set(
          box,
          box.map(() => [amount, 1]),
        );
      } else {
        const [out, input] = [grids[drawn.to % 2], grids[1 - (drawn.to % 2)]];
        const all = [...out.values.keys()];
        add.launch([out.real, input.real, kind === 'fail' ? -1 : amount], { global: out.extent, ...place });
        out.set(
          all,
          kind === 'fail' ? undefined : input.get(all)?.map((pixel) => pixel.map((value) => value + amount)),
          true,
        );
      }
    }
    for (const grid of grids) {
      check(grid, [...grid.values.keys()]);
      grid.real.dispose();
    }
    for (const [got, expected] of await Promise.all(reads)) expect(got).toEqual(expected);
    await context.finish().catch(({ message }) => expect(message).toBe('spoilt'));
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
  expect(Math.min(seen.sound, seen.spoilt)).toBeGreaterThan(50);
});
