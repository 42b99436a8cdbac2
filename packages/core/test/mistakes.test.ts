/** Mistakes that would give wrong data, or a misleading message, if they were let through. */
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { arrayOf, structOf, unpack } from '../dist/index.js';
import { openToys, ToyDevice } from './toy.js';

const open = () => openToys([new ToyDevice()]);

test.each([
  [{ y: 'float', x: 'float' }, { x: 'float', y: 'float' }, '.y is at byte 0, not 4'],
  [{ x: 'float' }, { x: 'float', y: 'float' }, 'an element has 1 fields, not 2'],
  [{ at: structOf({ x: 'int' }) }, { at: structOf({ x: 'float' }) }, '.at.x is int, not float'],
  [{ list: arrayOf('float', 2) }, { list: arrayOf('float', 2, 'std140') }, '.list has a stride of 4, not 16'],
])('a struct that differs is refused with the difference: %#', async (given, wanted, message) => {
  const { context } = await open();
  const [source, target] = [given, wanted].map((fields) => context.createBuffer(structOf(fields), 1));
  expect(() => source.copyTo(target)).toThrow(message);
});

test('the wrong layout rules are named, and other field names will do', async () => {
  const { context } = await open();
  const fields = { position: 'float3', mass: 'float' };
  const target = context.createBuffer(structOf(fields, 'wgsl'), 1);
  expect(() => context.createBuffer(structOf(fields), 1).copyTo(target)).toThrow(/byte 16, not 12.*layout rules/);
  context.createBuffer(structOf({ p: 'float3', m: 'float' }, 'wgsl'), [{ p: [1, 2, 3], m: 4 }]).copyTo(target);
  expect(unpack(target.type, await target.read())).toEqual([{ position: [1, 2, 3], mass: 4 }]);
});

test('a typed array is not reinterpreted as a type that has none of its numbers', async () => {
  const { context } = await open();
  const point = structOf({ x: 'float', y: 'float' });
  expect(() => context.createBuffer(point, Float64Array.of(1, 2))).toThrow('got a Float64Array');
  expect(() => unpack('int', Float32Array.of(1))).toThrow('must be an Int32Array');
  expect(() => context.createBuffer('float', Buffer.from('abcd'))).toThrow('new DataView(');
  expect(unpack(point, await context.createBuffer(point, Float32Array.of(1, 2)).read())).toEqual([{ x: 1, y: 2 }]);
});

test('packed 3 × 3 matrices are explained as triples are', async () => {
  const { context } = await open();
  expect(() => context.createBuffer(arrayOf('float3', 3), new Float32Array(18))).toThrow(/18 values .* padTriples/);
});

test('a Map, a promise or a buffer does not pass for an object', async () => {
  const { context, program, add } = await open();
  await expect(program.build({ defines: new Map([['N', 1]]) })).rejects.toThrow('must be an object; got a Map');
  expect(() => add.launchTask(Promise.resolve([]))).toThrow('a list of arguments or an object; got a Promise');
  expect(() => add.launchTask(context.createBuffer('int', 1))).toThrow('or an object; got a ComputeBuffer');
});

test('an id for a device, and source for a path, are told apart', async () => {
  const { context } = await open();
  expect(() => context.createQueue(context.primaryDevice.id)).toThrow('Give the device itself');
  await expect(context.loadProgram('add\nadd')).rejects.toThrow('createProgram takes source');
});

test("a program's name gives its language", async () => {
  const { context } = await open();
  expect(context.createProgram('add', { name: 'ADD.TOY' }).language).toBe('toy');
  expect(context.createProgram('add', { name: 'add' }).language).toBe('opencl-c');
});

test('kernels and queues tell that they went with their context', async () => {
  const { context, add } = await open();
  const queue = context.createQueue();
  expect([add.disposed, queue.disposed]).toEqual([false, false]);
  await context.dispose();
  expect([add.disposed, queue.disposed]).toEqual([true, true]);
});

test('logging a resource shows what it is, even once it is disposed', async () => {
  const { context, program, add } = await open();
  const buffer = context.createBuffer('int', 3);
  const resources = [buffer, program, add, buffer.fill(0), context.createQueue(), context];
  await context.dispose();
  expect(resources.map((resource) => inspect(resource, { breakLength: Infinity }))).toEqual([
    "ComputeBuffer { type: 'int', length: 3, device: 'toy:0:0', disposed: true }",
    "Program { language: 'toy', kernelNames: [ 'add' ], disposed: true }",
    "Kernel { name: 'add', parameters: [ 'out: int*', 'in: int*', 'amount: int' ], disposed: true }",
    "ComputeEvent { device: 'toy:0:0', times: undefined }",
    "Queue { device: 'toy:0:0', disposed: true }",
    expect.stringMatching(/^ComputeContext \{ devices: \[ '.* \(toy:0:0\)' \], .* valid: false \}$/),
  ]);
});
