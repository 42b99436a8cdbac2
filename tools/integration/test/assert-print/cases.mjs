/** What every device must record. Plain JavaScript, so that bin/assert-print.mjs can run it without a test framework. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { assertPrint, KernelAssertionError } from '@kernelport/assert-print';
import { BuildError, PluginRegistry } from '@kernelport/core';

const FILES = { 'opencl-c': 'kernels.cl', wgsl: 'kernels.wgsl' };
const fileUrl = (name) => new URL(name, import.meta.url);

/** The file and the line that holds a piece of text. */
function placeOf(file, piece) {
  return `${file}:${readFileSync(fileUrl(file), 'utf8').split(piece)[0].split('\n').length}`;
}

const placeIn = ({ file, line }) => `${basename(file)}:${line}`;

/** A debug context on the target's device, and what it has printed. */
async function open({ plugins, filter, language }, options) {
  const prints = [];
  const dropped = [];
  const plugin = assertPrint({
    onPrint: (record) => prints.push(record),
    onDropped: (loss) => dropped.push(loss),
    ...options,
  });
  const context = await new PluginRegistry([...plugins, plugin]).createContext({ filter, debug: true });
  const file = FILES[language];
  const build = async (settings) => (await context.loadProgram(fileUrl(file))).build(settings);
  let built;
  const builtOnce = () => {
    built ??= build();
    return built;
  };

  /** Runs a kernel, and gives the error of its launch, if any. */
  async function run(name, args, range, program) {
    const launched = (program ?? (await builtOnce())).createKernel(name).launch(args, range);
    return launched.wait().then(
      () => undefined,
      (error) => (error instanceof KernelAssertionError ? error : Promise.reject(error)),
    );
  }

  return {
    context,
    language,
    file,
    prints,
    dropped,
    build,
    run,
    ints: (length) => context.createBuffer('int', length),
  };
}

/** The diagnostics of a kernel whose third line is `statement`, with a float `x` and an integer `n`. */
async function errorsOf({ context, language }, statement, debug = true) {
  const source = {
    'opencl-c': `kernel void k(float x, int n) {\n\n${statement}\n}`,
    wgsl: `@compute @workgroup_size(1) fn k() {\nvar x = 1.5; var n = 1;\n${statement}\n}`,
  }[language];
  const error = await context
    .createProgram(source, { language })
    .build({ debug })
    .catch((failure) => failure);
  assert(error instanceof BuildError, `${statement} was built`);
  return error.diagnostics.filter(({ severity }) => severity === 'error');
}

const shared = [
  {
    name: 'prints come by launch, then work-item, then program order',
    async check({ run, ints, prints, context, file }) {
      const out = ints(8);
      await Promise.all(
        [
          [4, 2],
          [2, 1],
        ].map((global) => run('prints', { out }, { global, local: [2, 1] })),
      );
      const hex = (i) => (0xffffffff - i).toString(16);
      const textsOf = (i) => [
        `item ${i}: ${-i || 0}  ${(i / 4).toFixed(2)} 0x${hex(i)} 100% "assert(0)" // é`,
        'hello',
        ...(i === 5 ? ['0.500000,-1.000000,5.000000|-1,5|  ok'] : []),
      ];
      assert.deepEqual(
        prints.map(({ text }) => text),
        [0, 1, 2, 3, 4, 5, 6, 7, 0, 1].flatMap(textsOf),
      );
      const { text: _, file: path, line, ...last } = prints[15];
      assert.equal(placeIn({ file: path, line }), placeOf(file, 'PRINT("item'));
      assert.deepEqual(last, {
        values: [7, -7, 1.75, 0xffffffff - 7],
        kernel: 'prints',
        device: context.primaryDevice,
        globalId: [3, 1, 0],
        localId: [1, 0, 0],
        groupId: [1, 1, 0],
      });
      assert.deepEqual([...(await out.read())], [0, 1, 2, 3, 4, 5, 6, 7]);
    },
  },
  {
    name: 'NaN, infinities and negative zero show as such',
    async check({ run, prints, context }) {
      await run(
        'floats',
        { specials: context.createBuffer(Float32Array.of(Number.NaN, Infinity, -Infinity, -0)) },
        { global: 1 },
      );
      assert.equal(prints[0].text, 'nan inf -inf -0');
    },
  },
  {
    name: 'failures give the expression, the values and the place',
    async check({ run, ints, file }) {
      const out = ints(8);
      const error = await run('compares', { out, n: 8, x: 0.1 }, { global: 8, local: 4 });
      assert.deepEqual(
        error.failures.map(({ globalId, expression, text }) => `${globalId[0]}: ${expression}: ${text}`),
        [
          '1: n == -3: got 8 and -3',
          '1: 0xfffffffeu + i != 4294967295u: got 4294967295 and 4294967295',
          '1: x < 0: got 0.1 and 0',
          '1: n > 8: got 8 and 8',
          '1: x is within 0.125f of 0.25f: got 0.1 and 0.25, with a tolerance of 0.125',
          '1: i is within 1 of 3: got 1 and 3, with a tolerance of 1',
          '2: i != 2: item 2 of 8',
          '6: i < LIMIT: ',
          '7: i < LIMIT: ',
        ],
      );
      assert.deepEqual(error.failures[2].values, [Math.fround(0.1), 0]);
      assert.equal(placeIn(error.failures[8]), placeOf(file, 'assert(i < LIMIT)'));
      assert.match(
        error.message,
        /failed 2 times: i < LIMIT\n +\d+ \| {3}assert\(i < LIMIT\);\n {2}item \(6, 0, 0\), local \(2, 0, 0\), group \(1, 0, 0\)\n/,
      );
      await assert.rejects(out.read(), KernelAssertionError);
    },
  },
  {
    name: 'an item that fails goes on to the barrier, and a later launch starts clean',
    async check({ run, ints, prints }) {
      const error = await run('before_barrier', { out: ints(8) }, { global: 8, local: 8 });
      assert.deepEqual(
        error.failures.map(({ localId }) => localId),
        [[3, 0, 0]],
      );
      assert.deepEqual(
        prints.map(({ text }) => text),
        ['3'],
      );
      assert.equal(await run('effects', { out: ints(2) }, { global: 1 }), undefined);
    },
  },
  {
    name: 'a full buffer counts what it drops, and prints crowd out no failure',
    options: { capacity: 10, failureCapacity: 4 },
    async check({ run, prints, dropped, context }, { items = 2 ** 20 }) {
      const error = await run('flood', { start: 5 }, { global: items, local: 64 });
      assert.equal(prints.length, 10);
      assert(prints.every(({ text, globalId }) => text === `${globalId[0]}`));
      assert.deepEqual(dropped, [{ kernel: 'flood', device: context.primaryDevice, count: items - 10 }]);
      assert.deepEqual(
        error.assertions.map(({ count }) => count),
        [items - 5, 1],
      );
      assert.deepEqual(
        [error.failures.length, error.dropped, error.failures[4].globalId[0]],
        [5, items - 9, items - 1],
      );
      assert(error.message.includes(`failed ${(items - 5).toLocaleString('en-US')} times: i < start`));
    },
  },
  {
    name: 'only watched items print, and every item is checked',
    options: { watch: [3, { first: [100, 0], last: [102, 0] }, [7, 1]] },
    async check({ run, prints }) {
      const error = await run('flood', { start: 128 }, { global: 128, local: 64 });
      assert.deepEqual(
        prints.map(({ text }) => text),
        ['3', '100', '101', '102'],
      );
      assert.equal(error.failures[0].globalId[0], 127);
    },
  },
  {
    name: 'a debug build evaluates each condition once, and a release build never',
    async check({ run, ints, build }) {
      for (const [debug, expected] of [
        [true, [3, 0]],
        [false, [0, 1]],
      ]) {
        const out = ints(2);
        const program = await build({ debug });
        await run('effects', { out }, { global: 1 }, program);
        assert.deepEqual([...(await out.read())], expected);
        assert(program.createKernel('effects').parameters.every(({ name }) => !name.includes('debug')));
      }
    },
  },
  {
    name: 'a format that does not fit is a build error at its line',
    async check(fixture) {
      for (const call of [
        'PRINT("%d", x)',
        'PRINT("%f", n)',
        'PRINT("%v2hld", n)',
        'PRINT("%d %d", n)',
        'PRINT("%d", n, n)',
        'PRINT("%q", n)',
        'PRINT(n)',
        'assert_msg(n > 0, "%s", n)',
        'assert_eq(n)',
        'assert()',
      ]) {
        assert.equal((await errorsOf(fixture, `${call};`))[0].line, 3, call);
      }
    },
  },
  {
    name: "the compiler's messages keep their lines in both modes",
    async check(fixture) {
      const statements = 'assert_eq(n,\n1); PRINT("%d",\nn);\nn = missing;';
      for (const debug of [true, false]) assert.equal((await errorsOf(fixture, statements, debug))[0].line, 6);
      assert.equal((await errorsOf(fixture, 'assert_msg(n > 0,\n"%d",\nmissing);'))[0].line, 5);
    },
  },
];

const openclOnly = [
  {
    name: 'calls work in helpers, macros and included files',
    async check({ run, ints }) {
      for (const kernel of ['nested', 'calls_kernel']) {
        const { failures } = await run(kernel, [ints(4), 4], { global: 1 });
        assert.deepEqual(
          failures.map((failure) => [placeIn(failure), failure.kernel, failure.expression, failure.values]),
          [[placeOf('checks.h', '  CHECK_RANGE(i, n);'), kernel, 'i < n', [4, 4]]],
        );
      }
    },
  },
  {
    name: '64-bit values are exact',
    async check({ run, prints }) {
      const { failures } = await run('wide', [-(2n ** 63n), 2n ** 64n - 1n], { global: 1 });
      assert.deepEqual(
        prints.map(({ text }) => text),
        ['-9223372036854775808 18446744073709551615 ffffffffffffffff,1 -56 k', '-1,2,3,4,5,6,7,8'],
      );
      assert.deepEqual(failures[0].values, [2n ** 64n - 1n, 1]);
    },
  },
  {
    name: 'a double keeps its digits, where the device has them',
    async check({ context, prints }) {
      const hasDouble = context.primaryDevice.features.has('fp64');
      const program = await context
        .createProgram('kernel void k() { PRINT("%.12f", 0.1); assert_eq(0.1, 0.5); }')
        .build();
      const error = await program
        .createKernel('k')
        .launch([], { global: 1 })
        .wait()
        .catch((failure) => failure);
      assert.equal(prints[0].text, hasDouble ? '0.100000000000' : '0.100000001490');
      assert.deepEqual(error.failures[0].values, [hasDouble ? 0.1 : Math.fround(0.1), 0.5]);
    },
  },
  {
    name: 'views and global offsets work, and NDEBUG switches a debug build off',
    async check({ run, ints, prints, build }) {
      const out = ints(9);
      await run('prints', { out: out.subarray(1) }, { global: 2, offset: 2 });
      assert.deepEqual(
        [prints[0].globalId, [...(await out.read())].slice(3, 5)],
        [
          [2, 0, 0],
          [2, 3],
        ],
      );
      assert.equal(await run('flood', [0], { global: 1 }, await build({ options: '-D NDEBUG' })), undefined);
      assert.equal(prints.length, 4);
    },
  },
];

/** Each case takes a conformance target with its `language`, and perhaps fewer `items` for the flood. */
export function casesFor(language) {
  return [...shared, ...(language === 'opencl-c' ? openclOnly : [])].map(({ name, options, check }) => ({
    name,
    async run(target) {
      const fixture = await open({ ...target, language }, options);
      try {
        await check(fixture, target);
      } finally {
        await fixture.context.dispose();
      }
    },
  }));
}
