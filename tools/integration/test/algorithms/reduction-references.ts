/** Reductions along an axis, by key and into bins on the host, and checks of a device's results against them. */
import { histogram, reduce, reduceByKey } from '@kernelport/algorithms';
import { arrayTypes } from '../support/array-types.js';
import { operatorOf } from './references.js';
import { expectValues, randomArray, randomNumbers, viewOf } from './support.js';

/** Values whose combination is exact in any grouping: floats are small multiples of 1/4. */
function valuesFor(type, name, length, seed) {
  if (type === 'float' || type === 'double')
    return arrayTypes[type].from(randomArray('char', length, seed), (byte) => (byte >> 3) / 4);
  const values = randomArray(type, length, seed);
  // An even scale would soon wipe out all that came before it.
  return name === 'affine' ? values.map((map) => map | 0x10000) : values;
}

/** Combines each value, in order, into the slot that `slotOf` gives for its index, if any. */
function combineInto(type, name, slots, values, slotOf) {
  const { identity, combine } = operatorOf(name, type);
  const totals = new arrayTypes[type](slots).fill(identity);
  for (let i = 0; i < values.length; i++) {
    const slot = slotOf(i);
    if (slot !== undefined) totals[slot] = combine(totals[slot], values[i]);
  }
  return totals;
}

/** Checks both axes. With an offset, the input is a view, and so is an `out`. */
export async function checkAxes(context, type, name, shape, offset = 0) {
  const [rows, columns] = shape;
  const values = valuesFor(type, name, rows * columns, rows + columns);
  const input = viewOf(context, values, offset);
  const { op } = operatorOf(name, type);
  for (const axis of [0, 1]) {
    const slotOf = axis === 0 ? (i) => i % columns : (i) => Math.floor(i / columns);
    const expected = combineInto(type, name, shape[1 - axis], values, slotOf);
    const out = offset > 0 ? viewOf(context, randomArray(type, expected.length, 9), offset) : undefined;
    const totals = await reduce(input.buffer, { shape, axis, op, out: out?.buffer });
    expectValues(await (out ?? totals).read(), expected);
    totals.dispose();
  }
}

/** `length` keys, drawn from `distinct`. */
export function drawKeys(type, distinct, length, seed = 1) {
  return arrayTypes[type].from(randomArray('uint', length, seed), (word) => distinct[word % distinct.length]);
}

export async function checkByKey(context, keyData, type, name, offset = 0) {
  const values = valuesFor(type, name, keyData.length, 5);
  // A Set, too, takes 0 and -0 as one key, and all NaNs as one.
  const distinct = keyData.constructor.from(new Set(keyData)).sort();
  const slots = new Map(Array.from(distinct, (key, slot) => [key, slot]));
  const expected = combineInto(type, name, distinct.length, values, (i) => slots.get(keyData[i]));
  const inputs = [viewOf(context, keyData, offset), viewOf(context, values, offset)];
  const result = await reduceByKey(inputs[0].buffer, inputs[1].buffer, { op: operatorOf(name, type).op });
  expectValues(await result.keys.read(), distinct);
  expectValues(await result.values.read(), expected);
  expectValues(await inputs[0].read(), keyData);
  expectValues(await inputs[1].read(), values);
  result.keys.dispose();
  result.values.dispose();
}

/** The bins' width must be a power of two, so that the host's arithmetic is exact. */
export async function checkWeighted(context, type, weightType, range, length, offset = 0) {
  const { bins, min, max } = range;
  const data = randomNumbers(type, length, 3);
  // Neighbours in one bin take another path than scattered elements do.
  data.fill(data[0], 0, length / 3);
  const weights = valuesFor(weightType, 'sum', length, 4);
  const binOf = (i) =>
    data[i] >= min && data[i] < max ? Math.floor(((data[i] - min) * bins) / (max - min)) : undefined;
  const out = offset > 0 ? viewOf(context, randomArray(weightType, bins, 9), offset) : undefined;
  const options = { ...range, weights: viewOf(context, weights, offset).buffer, out: out?.buffer };
  const sums = await histogram(viewOf(context, data, offset).buffer, options);
  expectValues(await (out ?? sums).read(), combineInto(weightType, 'sum', bins, weights, binOf));
  sums.dispose();
}
