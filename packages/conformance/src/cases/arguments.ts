import { ArgumentError, padTriples } from '@kernelport/core';
import { equal, ok, throws } from '../assert.js';
import { type Cases, when } from '../case.js';

const VALUES = {
  i: -(2 ** 31),
  u: 2 ** 32 - 1,
  f: -1.5,
  v: [1, 2, 3],
  w: [4, 5],
  item: { position: [6, 7, 8], id: 9 },
};

function bitsOf(...floats: number[]): Uint32Array {
  return new Uint32Array(Float32Array.from(floats).buffer);
}

export const argumentCases: Cases = {
  async 'a kernel tells its name, parameters, program and context'(fixture) {
    const kernel = await fixture.kernel('saxpy');
    equal(kernel.program.kernelNames, [kernel.name], 'The names');
    equal(kernel.program.createKernel(kernel.name).argumentCount, 4, 'The count');
    equal(kernel.context, fixture.context, 'The context');
    const found = kernel.parameters.map((parameter) => {
      const name = parameter.name.replace('params.', '');
      if (parameter.kind === 'buffer') return [name, parameter.element?.name, parameter.writable];
      return [name, parameter.kind === 'value' && parameter.type?.name];
    });
    equal(
      found,
      [
        ['y', 'float', true],
        ['x', 'float', false],
        ['a', 'float'],
        ['n', 'uint'],
      ],
      'The parameters',
    );
  },

  async 'arguments go in order or by name'(fixture) {
    const saxpy = await fixture.kernel('saxpy');
    const [y, x] = [fixture.floats([0, 0, 0]), fixture.floats([1, 2, 3])];
    saxpy.launch([y, x, 2.5, 3], { global: 3 });
    saxpy.launch({ n: 2, a: 100, x, y }, { global: 3 });
    equal(await y.read(), [102.5, 205, 7.5]);
  },

  async 'scalars, vectors and structs are padded and arrive exactly'(fixture) {
    const result = fixture.context.createBuffer('uint', 12);
    (await fixture.kernel('values')).launchTask({ result, ...VALUES });
    equal(await result.read(), [2 ** 31, 2 ** 32 - 1, ...bitsOf(-1.5, 1, 2, 3), 4, 5, ...bitsOf(6, 7, 8), 9]);
  },

  async 'a value that does not fit is an error that names the parameter'(fixture) {
    const kernel = await fixture.kernel('values');
    const result = fixture.context.createBuffer('uint', 12);
    for (const [name, wrong] of [
      ['i', 2 ** 31],
      ['i', 0.5],
      ['u', -1],
      ['u', Number.NaN],
      ['f', '1'],
      ['f', result],
      ['v', [1, 2]],
      ['w', 1],
      ['item', { id: 1 }],
      ['result', 0],
    ] as const) {
      throws(() => kernel.launchTask({ result, ...VALUES, [name]: wrong }), ArgumentError, new RegExp(`\\b${name}\\b`));
    }
    equal(await result.read(), new Uint32Array(12));
  },

  async 'a buffer of another type is an error that names the kernel, the parameter and both types'(fixture) {
    const saxpy = await fixture.kernel('saxpy');
    const y = fixture.floats([0]);
    const x = fixture.context.createBuffer(new Int32Array(Float32Array.of(3).buffer));
    const patterns = [new RegExp(saxpy.name), /\bx\b/, /float/, /\bint/];
    throws(() => saxpy.launch([y, x, 1, 1], { global: 1 }), ArgumentError, ...patterns);
    saxpy.launch([y, x.as('float'), 1, 1], { global: 1 });
    equal(await y.read(), [3]);
  },

  async 'a missing or unknown argument is an error that names it'(fixture) {
    const saxpy = await fixture.kernel('saxpy');
    const [y, x] = [fixture.floats([0]), fixture.floats([1])];
    saxpy.launch([y, x, 1, 1], { global: 1 });
    throws(() => saxpy.launch({ y, a: 1, n: 1 }, { global: 1 }), ArgumentError, /\bx\b/);
    throws(() => saxpy.launch([y, x, 1], { global: 1 }), ArgumentError, /\bn\b/);
    throws(() => saxpy.launch({ y, x, a: 1, n: 1, extra: 1 }, { global: 1 }), ArgumentError, /extra/);
    throws(() => saxpy.launch([y, x, 1, 1, 1], { global: 1 }), ArgumentError);
    equal(await y.read(), [1]);
  },

  async "another context's buffer is refused"(fixture) {
    const saxpy = await fixture.saxpy();
    const foreign = fixture.floats([1], await fixture.openContext());
    throws(() => saxpy(fixture.floats([0]), foreign, 1), ArgumentError, /context/);
  },

  async 'a parameter that the kernel never uses is accepted'(fixture) {
    const result = fixture.context.createBuffer('uint', 1);
    (await fixture.kernel('unused')).launchTask([result, fixture.floats([1]), 2, 1234]);
    equal(await result.read(), [1234]);
  },

  async 'packed triples are an error that explains the stride, and padTriples mends them'(fixture) {
    const kernel = await fixture.kernel('points');
    const result = fixture.context.createBuffer('float', 2);
    const packed = Float32Array.of(1, 2, 3, 10, 20, 30);
    const launch = (points: Float32Array) =>
      kernel.launch([result, fixture.context.createBuffer(points)], { global: 2 });
    throws(() => launch(packed), ArgumentError, /points/, /four|\b4\b/, /padTriples/);
    launch(padTriples(packed));
    equal(await result.read(), [6, 60]);
  },

  async 'setArgument supplies what a launch omits, until it is cleared'(fixture) {
    const saxpy = await fixture.kernel('saxpy');
    const y = fixture.floats([0]);
    saxpy.setArgument(1, fixture.floats([1]));
    saxpy.setArgument('a', 10);
    saxpy.setArgument(3, 1);
    throws(() => saxpy.setArgument('n', -1), ArgumentError);
    saxpy.launch({ y, a: 1 }, { global: 1 });
    saxpy.launch({ y }, { global: 1 });
    const sibling = await fixture.kernel('saxpy');
    throws(() => sibling.launch({ y }, { global: 1 }), ArgumentError);
    saxpy.clearArguments();
    throws(() => saxpy.launch({ y }, { global: 1 }), ArgumentError);
    equal(await y.read(), [11]);
  },

  ...when((fixture) => ['wgsl', 'glsl'].includes(fixture.language.name), {
    async "a uniform's member also goes by its full name"(fixture) {
      const y = fixture.floats([1]);
      (await fixture.kernel('saxpy')).launch(
        { y, x: fixture.floats([2]), 'params.a': 3, 'params.n': 1 },
        { global: 1 },
      );
      equal(await y.read(), [7]);
    },

    async 'a binding that the kernel never uses may be left out'(fixture) {
      const result = fixture.context.createBuffer('uint', 1);
      (await fixture.kernel('unused')).launchTask({ result, ignored: 0, key: 1234 });
      equal(await result.read(), [1234]);
    },

    async 'the uniform block can be given another binding point'(fixture) {
      const [moved, original] = [await fixture.kernel('saxpy'), await fixture.kernel('saxpy')];
      const [y, x] = [fixture.floats([0]), fixture.floats([1])];
      ok(moved.bindingPoint !== undefined && moved.bindingPoint !== 7, 'the binding point that the source gives');
      moved.setBindingPoint(7);
      moved.launch([y, x, 1, 1], { global: 1 });
      original.launch([y, x, 10, 1], { global: 1 });
      moved.launch([y, x, 100, 1], { global: 1 });
      equal([moved.bindingPoint, await y.read()], [7, [111]]);
    },
  }),
};
