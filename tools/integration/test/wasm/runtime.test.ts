import { ArgumentError, LimitError } from '@kernelport/core';
import { KernelTrapError, wasm } from '@kernelport/wasm';
import { describe, expect, test } from 'vitest';
import { runScript } from '../support/script.js';
import { kernelOf, open, openWasm } from './devices.js';

const printed: string[] = [];
const context = await openWasm({ threads: 4, onPrintf: (text) => printed.push(text) });

async function expectUsable(device = context): Promise<void> {
  const kernel = await kernelOf(device, 'kernel void k(global int* out) { out[get_global_id(0)] = get_global_id(0); }');
  const out = device.createBuffer('int', 100_000);
  kernel.launch([out], { global: out.length });
  expect((await out.read()).every((value, index) => value === index)).toBe(true);
}

test('it describes itself as a fallback CPU', () => {
  expect(context.primaryDevice).toMatchObject({ id: 'wasm:0:0', type: 'cpu', fallback: true, computeUnits: 4 });
});

test.each([{ byteOrder: 'BIG' }, { checked: 'yes' }, { threads: 0 }, { threads: 1.5 }, { onPrintf: 1 }])(
  '%j is refused',
  (options) => {
    expect(() => wasm(options)).toThrow(ArgumentError);
    expect(() => wasm(options)).toThrow(Object.keys(options)[0]);
  },
);

describe('threads', () => {
  test('two groups run at the same time, on the same memory', async () => {
    const kernel = await kernelOf(
      context,
      'kernel void k(volatile global int* here) { atomic_inc(here); while (*here < get_num_groups(0)); }',
    );
    const here = context.createBuffer('int', 1);
    kernel.launch([here], { global: 2, local: 1 });
    expect([...(await here.read())]).toEqual([2]);
  });

  test.each(['little', 'big'] as const)('no %s-endian atomic update is lost', async (byteOrder) => {
    const device = await openWasm({ byteOrder, threads: 4 });
    const kernel = await kernelOf(
      device,
      `kernel void k(global int* words, global long* longs) {
        int i = get_global_id(0);
        atomic_add(words, 3); atomic_dec(words + 1); atomic_min(words + 2, -i); atomic_xor(words + 3, i + 1);
        atom_add(longs, 1L << 31); atom_max(longs + 1, (long)i << 32); atom_or(longs + 2, 1L << i % 63);
      }`,
    );
    const n = 2 ** 20;
    const [words, longs] = [device.createBuffer('int', 4), device.createBuffer('long', 3)];
    kernel.launch([words, longs], { global: n });
    expect([...(await words.read())]).toEqual([3 * n, -n, 1 - n, n]);
    expect([...(await longs.read())]).toEqual([2n ** 51n, BigInt(n - 1) << 32n, 2n ** 63n - 1n]);
  });

  test('a spin lock among items does not deadlock', async () => {
    const kernel = await kernelOf(
      context,
      'kernel void k(volatile global int* p) { while (atomic_cmpxchg(p, 0, 1)); p[1]++; atomic_xchg(p, 0); }',
    );
    const state = context.createBuffer('int', 2);
    kernel.launch([state], { global: 4096 });
    expect([...(await state.read())]).toEqual([0, 4096]);
  });

  test('more launches than the ring holds, behind a transfer, run in order', async () => {
    const kernel = await kernelOf(context, 'kernel void k(global uint* p, uint step) { *p = *p * 31 + step; }');
    const state = context.createBuffer('uint', 1);
    let expected = 7;
    const written = state.write(Uint32Array.of(expected));
    for (let step = 0; step < 20_000; step++) {
      kernel.launchTask([state, step]);
      expected = (Math.imul(expected, 31) + step) >>> 0;
    }
    await written;
    expect([...(await state.read())]).toEqual([expected]);
  });

  test('they see memory that was added after they started', async () => {
    await expectUsable();
    const kernel = await kernelOf(context, 'kernel void k(global int* p, int last) { atomic_inc(p + last); }');
    const large = context.createBuffer('int', 2 ** 27);
    kernel.launch([large, large.length - 1], { global: 2 ** 18 });
    expect([...(await large.subarray(large.length - 1).read())]).toEqual([2 ** 18]);
    large.dispose();
  });
});

describe('aborting', () => {
  test.each([
    ['a loop', 'while (*flag == 0);', { global: 64 }],
    ['a loop with a barrier', 'while (*flag == 0) barrier(CLK_LOCAL_MEM_FENCE);', { global: 64, local: 16 }],
    [
      'a range that has no end in sight',
      'if (get_global_id(2) == 0xffffffff) *flag = 1;',
      { global: [2 ** 20, 2 ** 16, 2 ** 16] },
    ],
  ])('stops %s, and the device goes on', async (_, body, range) => {
    const kernel = await kernelOf(context, `kernel void k(volatile global int* flag) { ${body} }`);
    const [flag, bystander] = [context.createBuffer('int', 1), context.createBuffer(Int32Array.of(5))];
    const controller = new AbortController();
    const events = [0, 1].map(() => kernel.launch([flag], { ...range, signal: controller.signal }));
    const reason = new Error('enough');
    setTimeout(() => controller.abort(reason), 100);
    for (const event of events) await expect(event.wait()).rejects.toBe(reason);
    await expect(flag.read()).rejects.toBe(reason);
    expect([...(await bystander.read())]).toEqual([5]);
    await expectUsable();
  });

  test('stops calls that double at each level, with no loop in sight', async () => {
    const levels = Array.from(
      { length: 50 },
      (_, level) => `int f${level + 1}(int x) { return f${level}(f${level}(x)); }`,
    );
    const source = `int f0(int x) { return x + 1; } ${levels.join('')} kernel void k(global int* p) { *p = f50(*p); }`;
    const kernel = await kernelOf(context, source);
    const event = kernel.launch([context.createBuffer('int', 1)], { global: 1, signal: AbortSignal.timeout(500) });
    await expect(event.wait()).rejects.toMatchObject({ name: 'TimeoutError' });
  });

  test('a signal that never aborts changes nothing', async () => {
    const kernel = await kernelOf(
      context,
      'kernel void k(global int* p, int n) { while (n--) p[get_global_id(0)] += n & 1; }',
    );
    const out = context.createBuffer('int', 20);
    kernel.launch([out, 200_000], { global: 20, signal: new AbortController().signal });
    expect(await out.read()).toEqual(new Int32Array(20).fill(100_000));
  });
});

test('a trap fails its own launch and no other', async () => {
  const kernel = await kernelOf(context, 'kernel void k(global int* p, int index) { p[index] = 1; }');
  const [before, spoiled, after] = [0, 1, 2].map(() => context.createBuffer('int', 1));
  kernel.launchTask([before, 0]);
  kernel.launch([spoiled, 0x3f000000], { global: 2 ** 16 });
  kernel.launchTask([after, 0]);
  await expect(spoiled.read()).rejects.toThrow(KernelTrapError);
  await expect(spoiled.read()).rejects.toThrow(/Kernel k was stopped: .*out of bounds.*checked: true/);
  expect([...(await before.read()), ...(await after.read())]).toEqual([1, 1]);
  await expectUsable();
});

test('a trap among very many launches is not lost, and names its kernel', async () => {
  const source = 'kernel void k(global int* p) { ++*p; } kernel void wild(global int* p) { p[0x3f000000] = 1; }';
  const [good, wild] = [await kernelOf(context, source), await kernelOf(context, source, 'wild')];
  const buffers = [0, 1, 2].map(() => context.createBuffer('int', 1));
  for (let step = 0; step < 2000; step++) {
    if (step === 1500) wild.launchTask([buffers[2]]);
    good.launchTask([buffers[step % 2]]);
  }
  await expect(buffers[2].read()).rejects.toThrow('Kernel wild was stopped');
  await expectUsable();
});

describe('printf', () => {
  async function outputOf(body: string, range: object): Promise<string[]> {
    const kernel = await kernelOf(context, `kernel void k(void) { uint i = get_global_id(0); ${body} }`);
    printed.length = 0;
    await kernel.launch([], range).wait();
    return printed;
  }

  test('a launch prints once, in the order of its items', async () => {
    const expected = Array.from({ length: 50 }, (_, index) => `${1000 * index} ${index}.5 ok\n`).join('');
    const body = 'if (i % 1000 == 0) printf("%u %.1f %s\\n", i, i / 1000 + 0.5, "ok");';
    expect(await outputOf(body, { global: 50_000 })).toEqual([expected]);
  });

  test('too much is cut short, and says so', async () => {
    const [text] = await outputOf('printf("x");', { global: 100_001 });
    expect(text).toBe(`${'x'.repeat(100_000)}\n[k: only the first 100000 calls of printf are shown]\n`);
  });
});

describe('memory', () => {
  test('past its limit is an error that states it, and what is freed comes back as zeros', async () => {
    const device = await openWasm();
    const most = device.createBuffer('uchar', 3 * 2 ** 30);
    expect(() => device.createBuffer('uchar', 2 ** 30)).toThrow(LimitError);
    expect(() => device.createBuffer('uchar', 2 ** 30)).toThrow('limited to 4 GiB');
    const kernel = await kernelOf(
      device,
      'kernel void k(global uchar* p, uint from) { p[from + get_global_id(0)] = 9; }',
    );
    for (const from of [0, most.length - 32]) kernel.launch([most, from], { global: 32 });
    expect(await most.subarray(most.length - 33).read()).toEqual(new Uint8Array(33).fill(9, 1));
    most.dispose();
    expect(await device.createBuffer('uchar', 32).read()).toEqual(new Uint8Array(32));
  });

  test('a new buffer is not overwritten by a pending launch on the memory that it took over', async () => {
    const kernel = await kernelOf(context, 'kernel void k(global int* p, int n) { while (n--) p[n % 4] += n; }');
    const old = context.createBuffer('int', 4);
    kernel.launchTask([old, 1_000_000]);
    old.dispose();
    expect([...(await context.createBuffer(Int32Array.of(1, 2, 3, 4)).read())]).toEqual([1, 2, 3, 4]);
  });

  test('a small write takes the values that its array had at the call', async () => {
    const [buffer, reused] = [context.createBuffer('int', 3), new Int32Array(1)];
    await Promise.all([0, 1, 2].map((offset) => buffer.write(reused.fill(offset + 1), { offset })));
    expect([...(await buffer.read())]).toEqual([1, 2, 3]);
  });

  test('the event loop runs during a large transfer', async () => {
    const buffer = context.createBuffer('uchar', 2 ** 26);
    let turns = 0;
    let pending = setImmediate(function count() {
      turns++;
      pending = setImmediate(count);
    });
    await buffer.fill(0).wait();
    const before = turns;
    await buffer.write(new Uint8Array(buffer.length));
    clearImmediate(pending);
    expect(turns - before).toBeGreaterThanOrEqual(8);
  });
});

describe('limits', () => {
  test.each([
    [
      'arguments',
      'typedef struct { char c[70000]; } Big; kernel void k(Big b) {}',
      [{ c: Array(70_000).fill(0) }],
      {},
      '65536',
    ],
    ['ids', 'kernel void k(void) {}', [], { offset: 2 ** 32 - 1 }, /32 bits|4294967295/],
    [
      'private memory',
      'kernel void k(int i) { int all[1 << 27]; all[i] = i; barrier(CLK_LOCAL_MEM_FENCE); if (all[i + 1]) printf("!"); }',
      [0],
      { local: 64 },
      'limited to 4 GiB',
    ],
  ])('too much of %s is refused', async (_, source, args, range, message) => {
    const kernel = await kernelOf(context, source);
    await expect(async () => kernel.launch(args, { global: 64, ...range }).wait()).rejects.toThrow(message);
    await expectUsable();
  });

  test('barriers that double at each level of calls are refused', async () => {
    const levels = Array.from({ length: 40 }, (_, level) => `void f${level + 1}(void) { f${level}(); f${level}(); }`);
    const source = `void f0(void) { barrier(CLK_LOCAL_MEM_FENCE); } ${levels.join('')} kernel void k(void) { f40(); }`;
    const kernel = await kernelOf(context, source);
    await expect(async () => kernel.launchTask([]).wait()).rejects.toThrow(LimitError);
  });

  test('calls that double at each level, and do nothing, compile at once', async () => {
    const levels = Array.from(
      { length: 40 },
      (_, level) => `int f${level + 1}(int x) { return f${level}(f${level}(x)); }`,
    );
    const source = `int f0(int x) { return x; } ${levels.join('')} kernel void k(global int* p) { p[0] = p[1] ? f40(1) : 2; }`;
    const out = context.createBuffer('int', 2);
    (await kernelOf(context, source)).launchTask([out]);
    expect([...(await out.read())]).toEqual([2, 0]);
  });
});

test('profiling puts launches, fills and copies on one clock, in order', async () => {
  const device = await open([wasm()], { profiling: true });
  const kernel = await kernelOf(device, 'kernel void k(global float* p) { p[get_global_id(0)] += 1; }');
  const [a, b] = [device.createBuffer('float', 2 ** 18), device.createBuffer('float', 2 ** 18)];
  const events = [a.fill(1), kernel.launch([a], { global: a.length }), a.copyTo(b)];
  await Promise.all(events.map((event) => event.wait()));
  const times = events.flatMap(({ times: { start, end } }) => [start, end]);
  expect(times).toEqual(times.toSorted((x, y) => x - y));
  expect(times[3]).toBeGreaterThan(times[2]);
});

test('a context with a kernel that never ends can be disposed, and the process exits', () => {
  const { status, stdout } = runScript(`
    import { PluginRegistry } from '@kernelport/core';
    import { wasm } from '@kernelport/wasm';
    const context = await new PluginRegistry([wasm()]).createContext();
    const program = await context.createProgram('kernel void k(volatile global int* p) { while (*p == 0); }').build();
    program.createKernel('k').launch([context.createBuffer('int', 1)], { global: 1024 });
    await new Promise((resolve) => setTimeout(resolve, 200));
    await context.dispose();
    console.log('disposed');`);
  expect([status, stdout]).toEqual([0, 'disposed']);
});
