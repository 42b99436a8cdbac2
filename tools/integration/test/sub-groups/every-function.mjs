/**
 * Each sub-group and work-group function beside its model, for a required size of sub-group.
 * Plain JavaScript, so that it also runs on a machine without the test framework.
 */
import assert from 'node:assert/strict';

/** The last sub-group is partly filled for every size above 2. */
const LOCAL = [5, 7, 2];
const ITEMS = 70;

const BITS = { char: 8, short: 16, int: 32, long: 64 };
export const TYPES = [...Object.keys(BITS).flatMap((name) => [name, `u${name}`]), 'half', 'float', 'double'];

/** A call's value as a `long`, by what the model makes of the item's `lane`, its sub-group's `values` and its group's. */
function typedCalls(type) {
  const bits = BITS[type.replace(/^u/, '')];
  const wrap = (value) => (bits ? BigInt[type[0] === 'u' ? 'asUintN' : 'asIntN'](bits, value) : value);
  const limits = type[0] === 'u' ? [`(T)~(T)0`, '0'] : [`${type.toUpperCase()}_MAX`, `${type.toUpperCase()}_MIN`];
  const [greatest, least] = bits ? limits.map((name) => name.replace('SHORT', 'SHRT')) : ['INFINITY', '-INFINITY'];
  const operators = {
    add: [(a, b) => wrap(a + b), '0'],
    min: [(a, b) => (a - b < 0n ? a : b), greatest],
    max: [(a, b) => (a - b > 0n ? a : b), least],
  };
  const scans = Object.entries(operators).flatMap(([name, [combine, identity]]) => {
    const upTo = (values, end) => (end === 0 ? 1n : values.slice(0, end).reduce(combine));
    const exclusive = (call, place) => `(t = ${call}, ${place} == 0 ? (long)(t == (T)${identity}) : (long)t)`;
    return [
      [`sub_group_reduce_${name}(x)`, ({ values }) => values.reduce(combine)],
      [`sub_group_scan_inclusive_${name}(x)`, ({ values, lane }) => upTo(values, lane + 1)],
      [exclusive(`sub_group_scan_exclusive_${name}(x)`, 'lane'), ({ values, lane }) => upTo(values, lane)],
      [`work_group_reduce_${name}(x)`, ({ all }) => all.reduce(combine)],
      [`work_group_scan_inclusive_${name}(x)`, ({ all, item }) => upTo(all, item + 1)],
      [exclusive(`work_group_scan_exclusive_${name}(x)`, 'item'), ({ all, item }) => upTo(all, item)],
    ];
  });
  const calls = [
    ...scans,
    ['sub_group_broadcast(x, size - 1)', ({ values }) => values.at(-1)],
    ['sub_group_non_uniform_broadcast((T3)((T)0, (T)0, x), 0).z', ({ values }) => values[0]],
    ['sub_group_broadcast_first(x)', ({ values }) => values[0]],
    ['sub_group_shuffle(x, size - 1 - lane)', ({ values, lane }) => values.at(-1 - lane)],
    ['sub_group_shuffle_xor(x, size > 1)', ({ values, lane }) => values[lane ^ 1] ?? values[lane]],
    ['sub_group_shuffle_up(x, 3)', ({ values, lane }) => values[lane - 3] ?? values[lane]],
    ['sub_group_shuffle_down(x, 2)', ({ values, lane }) => values[lane + 2] ?? values[lane]],
    ['sub_group_non_uniform_all_equal(x)', ({ values }) => values.every((value) => value === values[0])],
    ['work_group_broadcast(x, 4, 6)', ({ all }) => all[34]],
  ];
  return { wrap, calls };
}

const maskOf = (lanes) => lanes.reduce((mask, lane) => mask | (1n << BigInt(lane)), 0n);
const lanesWhere = (count, holds) => [...Array(count).keys()].filter(holds);

function untypedCalls(size) {
  const positive = ({ values }) => lanesWhere(values.length, (lane) => values[lane] > 0n);
  const masks = [
    ['sub_group_ballot(x > 0)', positive],
    ['get_sub_group_eq_mask()', ({ lane }) => [lane]],
    ['get_sub_group_ge_mask()', ({ lane }) => lanesWhere(size, (other) => other >= lane)],
    ['get_sub_group_gt_mask()', ({ lane }) => lanesWhere(size, (other) => other > lane)],
    ['get_sub_group_le_mask()', ({ lane }) => lanesWhere(size, (other) => other <= lane)],
    ['get_sub_group_lt_mask()', ({ lane }) => lanesWhere(size, (other) => other < lane)],
  ];
  return [
    ...masks.flatMap(([call, lanes]) =>
      [0, 1].map((half) => [
        `(m = ${call}, upsample(m.s${2 * half + 1}, m.s${2 * half}))`,
        (place) => maskOf(lanes(place)) >> BigInt(64 * half),
      ]),
    ),
    ['get_max_sub_group_size()', () => size],
    ['get_sub_group_size()', ({ values }) => values.length],
    ['get_sub_group_id()', ({ item }) => Math.floor(item / size)],
    ['get_enqueued_num_sub_groups()', () => Math.ceil(ITEMS / size)],
    ['(m = sub_group_ballot(x > 0), sub_group_inverse_ballot(m))', ({ values, lane }) => values[lane] > 0n],
    ['sub_group_ballot_bit_extract(m, size - 1)', ({ values }) => values.at(-1) > 0n],
    ['sub_group_ballot_bit_count((uint4)(~0u))', () => size],
    ['sub_group_ballot_inclusive_scan(m)', (place) => positive(place).filter((lane) => lane <= place.lane).length],
    ['(int)sub_group_ballot_find_lsb(m)', (place) => positive(place)[0] ?? -1],
    ['(int)sub_group_ballot_find_msb(m)', (place) => positive(place).at(-1) ?? -1],
    ['sub_group_all(x > -9)', ({ values }) => values.every((value) => value > -9n)],
    ['sub_group_non_uniform_any(x == 13)', ({ values }) => values.includes(13n)],
    ['work_group_all(x > -9)', ({ all }) => all.every((value) => value > -9n)],
  ];
}

async function check(context, type, size, calls, wrap) {
  const scale = /long|double/.test(type) ? 2n ** 33n + 1n : 1n;
  const source = `
    ${type === 'half' ? '#pragma OPENCL EXTENSION cl_khr_fp16 : enable' : ''}
    typedef ${type} T;
    typedef ${type}3 T3;
    __attribute__((intel_reqd_sub_group_size(${size}))) kernel void k(global long* out) {
      uint item = get_local_id(0) + 5 * (get_local_id(1) + 7 * get_local_id(2));
      uint lane = get_sub_group_local_id(), size = get_sub_group_size();
      T x = (T)(((long)(item * 37 % 23) - 9) * ${scale}L), t;
      uint4 m;
      ${calls.map(([call], i) => `out[${i * ITEMS} + item] = ${call};`).join('\n')}
    }`;
  const out = context.createBuffer('long', calls.length * ITEMS);
  const program = await context.createProgram(source).build();
  program.createKernel('k').launch([out], { global: LOCAL, local: LOCAL });
  const results = [...(await out.read())];
  const all = Array.from({ length: ITEMS }, (_, item) => wrap(BigInt(((item * 37) % 23) - 9) * scale));
  for (const [i, [call, model]] of calls.entries()) {
    const expected = all.map((_, item) => {
      const lane = item % size;
      return BigInt.asIntN(64, BigInt(model({ all, item, lane, values: all.slice(item - lane, item - lane + size) })));
    });
    assert.deepEqual(
      results.slice(i * ITEMS, (i + 1) * ITEMS),
      expected,
      `${call} of ${type}, in sub-groups of ${size}`,
    );
  }
}

/** The functions that take a value of any type. `keep` picks some of their calls. */
export function checkTypedFunctions(context, type, size, keep = /./) {
  const { calls, wrap } = typedCalls(type);
  return check(
    context,
    type,
    size,
    calls.filter(([call]) => keep.test(call)),
    wrap,
  );
}

/** The queries, votes and ballots. */
export function checkUntypedFunctions(context, size) {
  return check(context, 'int', size, untypedCalls(size), (value) => value);
}
