/** Random programs on real drivers, all in one context, against a model that runs one command at a time. */
import { setTimeout as sleep } from 'node:timers/promises';
import { reduce, scan, sort } from '@kernelport/algorithms';
import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { GOOD, ModelBuffer, RACED, runningSums, SPOILT, sum } from './model.js';

const LENGTH = 24;
const VIEW = 8;
const ABORTED = new Error('aborted by the test');
const SOURCE = `kernel void add(global int *out, const global int *in, int amount) {
  out[get_global_id(0)] = in[get_global_id(0)] + amount;
}`;

/** Each acts on a real buffer and on its model. `check` takes a promise, the value expected, and its state. */
const COMMANDS = {
  launch({ to, from, amount, options, fate, add }) {
    if (to.real.overlaps(from.real)) return;
    add.launch([to.real, from.real, amount], { global: VIEW, ...options });
    const values = from.model.values.map((value) => value + amount);
    to.model.assign(values, fate, from.model, to.model);
  },
  write({ to, amount, options, fate }) {
    const data = Int32Array.from({ length: VIEW }, (_, i) => (amount * (i + 3)) % 17);
    to.real.write(data, options);
    to.model.assign(data, fate);
    data.fill(-1);
  },
  fill({ to, amount, options, fate }) {
    to.real.fill(amount, options);
    to.model.assign(Array(VIEW).fill(amount), fate);
  },
  copy({ to, from, options, fate }) {
    from.real.copyTo(to.real, options);
    to.model.assign(from.model.values.slice(), fate, from.model);
  },
  read({ from, amount, options, fate, check }) {
    const into = amount % 2 === 0 ? undefined : new Int32Array(VIEW);
    check(from.real.read({ into, ...options }), from.model.values.slice(), Math.max(fate, from.model.state));
  },
  reduce({ from, options, fate, check }) {
    check(reduce(from.real, options), sum(from.model.values), Math.max(fate, from.model.state));
  },
  scan({ to, from, options, fate }) {
    scan(from.real, { out: to.real, ...options });
    to.model.assign(runningSums(from.model.values), fate, from.model);
  },
  sort({ to, options, fate }) {
    sort(to.real, options);
    to.model.assign(to.model.values.toSorted(), fate, to.model);
  },
};

const view = fc.record({ buffer: fc.nat(2), begin: fc.constantFrom(0, 0, 3, 8, 16) });
const step = fc.record({
  kind: fc.constantFrom(...Object.keys(COMMANDS), 'launch', 'read', 'disposeBuffer', 'disposeQueue'),
  to: view,
  from: view,
  amount: fc.nat(99),
  target: fc.nat(7),
  signal: fc.constantFrom(...Array(9).fill('none'), 'late', 'late', 'raced', 'prompt'),
});
const round = fc.record({ steps: fc.array(step, { minLength: 4, maxLength: 24 }), raceMilliseconds: fc.nat(8) });

/** `prompt` aborts before any command can end, `late` after all have, and `raced` in between. */
const FATES = { none: GOOD, late: GOOD, raced: RACED, prompt: SPOILT };

async function runProgram(context, add, rounds) {
  const { devices } = context;
  const newBuffer = (seed) => {
    const values = Int32Array.from({ length: LENGTH }, (_, i) => (i * 7 + seed) % 11);
    const device = devices[seed % devices.length];
    return { real: context.createBuffer(values, { device }), model: new ModelBuffer(values) };
  };
  const buffers = [0, 1, 2].map(newBuffer);
  const queues = devices.map((device) => context.createQueue(device));
  const viewOf = ({ buffer, begin }) => {
    const { real, model } = buffers[buffer];
    return { real: real.subarray(begin, begin + VIEW), model: model.subarray(begin, begin + VIEW) };
  };
  const results = [];
  const check = (promise, value, state) => results.push(Promise.all([promise.catch((error) => error), value, state]));

  for (const { steps, raceMilliseconds } of rounds) {
    const controllers = { late: new AbortController(), raced: new AbortController(), prompt: new AbortController() };
    for (const { kind, to, from, amount, target, signal } of steps) {
      const index = target % devices.length;
      if (kind === 'disposeBuffer') {
        buffers[to.buffer].real.dispose();
        buffers[to.buffer] = newBuffer(amount);
      } else if (kind === 'disposeQueue') {
        queues[index].dispose();
        queues[index] = context.createQueue(devices[index]);
      } else {
        const where = target < devices.length ? { device: devices[index] } : { queue: queues[index] };
        const options = { ...where, signal: controllers[signal]?.signal };
        COMMANDS[kind]({ to: viewOf(to), from: viewOf(from), amount, options, fate: FATES[signal], add, check });
      }
    }
    controllers.prompt.abort(ABORTED);
    await sleep(raceMilliseconds);
    controllers.raced.abort(ABORTED);
    await context.finish().catch((error) => expect(error).toBe(ABORTED));
    controllers.late.abort(new Error('a signal that aborted late had an effect'));
  }
  for (const { real, model } of buffers) {
    for (let begin = 0; begin < LENGTH; begin += VIEW) {
      const { values, state } = model.subarray(begin, begin + VIEW);
      check(real.subarray(begin, begin + VIEW).read(), values, state);
    }
  }
  for (const resource of [...queues, ...buffers.map(({ real }) => real)]) resource.dispose();
  for (const [got, value, state] of await Promise.all(results)) {
    expect(got).toEqual(state === SPOILT || (state === RACED && got === ABORTED) ? ABORTED : value);
  }
}

test('launches, transfers, algorithms, aborts and disposals on many queues and devices act as if run one by one', async () => {
  const plugins = [opencl(), webgpu(), clc(), wasm({ threads: 1 }), wasm({ threads: 1, byteOrder: 'big' })];
  const filter = parseFilter('name=pthread+webgpu+wasm:0:0+wasm:1:0');
  const context = await new PluginRegistry(plugins).createContext({ filter });
  onTestFinished(() => context.dispose());
  expect(context.devices).toHaveLength(4);
  const add = (await context.createProgram(SOURCE).build()).createKernel('add');
  const property = fc.asyncProperty(fc.array(round, { minLength: 1, maxLength: 3 }), (rounds) =>
    runProgram(context, add, rounds),
  );
  await fc.assert(property, { seed: 11, numRuns: 100, endOnFailure: true });
});
