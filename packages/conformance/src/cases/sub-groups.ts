/** OpenCL C's sub-group and work-group functions. No case assumes a size of sub-group, or which items share one. */
import type { Kernel } from '@kernelport/core';
import { equal, series } from '../assert.js';
import { type Cases, owesNewerOpenCLC, when } from '../case.js';
import type { Fixture } from '../fixture.js';

/** The most results that a kernel gives for one item. */
const RESULTS = 8;
/** Before its results, an item writes its work-group, its sub-group and its lane. */
const RECORD = 3 + RESULTS;

const HEADER = `
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
global int* record(global int* records) {
  uint item = get_global_id(0) + get_global_size(0) * (get_global_id(1) + get_global_size(1) * get_global_id(2));
  global int* own = records + item * ${RECORD};
  own[0] = get_group_id(0);
  own[1] = get_sub_group_id();
  own[2] = get_sub_group_local_id();
  return own + 3;
}
int input(void) { return (int)((get_global_id(0) * 37 + get_global_id(1) * 11 + get_global_id(2) * 5) % 23) - 9; }
`;

const COLLECTIVES = `${HEADER}
kernel void test(global int* records) {
  global int* out = record(records);
  int x = input();
  uint size = get_sub_group_size();
  out[0] = size;
  out[1] = get_num_sub_groups();
  out[2] = sub_group_reduce_add(x);
  out[3] = sub_group_scan_inclusive_max((float)x);
  out[4] = sub_group_scan_exclusive_add((long)x << 30) >> 30;
  out[5] = sub_group_broadcast(x, size - 1);
  out[6] = (sub_group_all(x > -8) != 0) + 2 * (sub_group_any(x == 3) != 0);
}`;

const SHUFFLES = `${HEADER}
kernel void test(global int* records) {
  global int* out = record(records);
  int x = input();
  uint lane = get_sub_group_local_id(), size = get_sub_group_size();
  out[0] = sub_group_shuffle((char)x, (lane * 3 + 1) % size);
  int below = sub_group_shuffle_up(x, 2u);
  out[1] = lane >= 2 ? below : 0;
  uint4 positive = sub_group_ballot(x > 0);
  out[2] = sub_group_ballot_bit_count(positive);
  out[3] = sub_group_ballot_exclusive_scan(positive);
  if (x % 3 == 0) {
    out[4] = sub_group_elect() != 0;
    out[5] = sub_group_broadcast_first(x);
    out[6] = sub_group_non_uniform_all(x >= 0) != 0;
  }
  out[7] = sub_group_ballot_bit_count(sub_group_ballot(1));
}`;

const DIVERGENT = `${HEADER}
int total(int x) { return sub_group_reduce_add(x); }
kernel void test(global int* records) {
  local int passed[128];
  global int* out = record(records);
  int x = input();
  uint id = get_sub_group_id(), lane = get_sub_group_local_id();
  if (id == 0) out[0] = total(x);
  barrier(CLK_LOCAL_MEM_FENCE);
  int sum = 0;
  for (uint turn = 0; turn < id % 3; turn++) sum += total(x + turn);
  out[1] = sum;
  if (id % 4 == 1) return;
  uint first = id * get_max_sub_group_size();
  passed[first + lane] = x;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  out[2] = passed[first + (lane + 1) % get_sub_group_size()];
}`;

const WORK_GROUP = `${HEADER}
int before(int x) { return work_group_scan_exclusive_add(x); }
kernel void test(global int* records) {
  global int* out = record(records);
  int x = input();
  out[0] = before(x);
  out[1] = work_group_reduce_min((float)x);
  out[2] = work_group_broadcast((long)x, 2, 1, 1);
  out[3] = work_group_any(x == 13) != 0;
}`;

/** A work-item, as it saw itself. */
interface Item {
  readonly x: number;
  readonly group: number;
  readonly subGroup: number;
  readonly lane: number;
  readonly results: readonly number[];
}

/** Two groups of 5 × `height` × 2 items: most sizes of sub-group leave the last partly filled. */
async function itemsOf(kernel: Kernel, height: number): Promise<Item[]> {
  const records = kernel.context.createBuffer('int', 10 * height * 2 * RECORD);
  kernel.launch([records], { global: [10, height, 2], local: [5, height, 2] });
  const words = [...(await records.read())];
  return series(words.length / RECORD).map((index) => {
    const [group, subGroup, lane, ...results] = words.slice(index * RECORD, (index + 1) * RECORD);
    const [x, y, z] = [index % 10, Math.floor(index / 10) % height, Math.floor(index / 10 / height)];
    return { x: ((x * 37 + y * 11 + z * 5) % 23) - 9, group, subGroup, lane, results };
  });
}

/** `expected` gets an item, the inputs of its sub-group by lane, and the items of its work-group in their order. */
async function check(
  fixture: Fixture,
  source: string,
  expected: (item: Item, lanes: readonly number[], group: readonly Item[]) => readonly (number | boolean)[],
): Promise<void> {
  const kernel = (await fixture.built(source)).createKernel('test');
  const items = await itemsOf(kernel, kernel.getWorkGroupInfo(fixture.device).maxItems >= 70 ? 7 : 3);
  for (const item of items) {
    const group = items.filter((other) => other.group === item.group);
    const peers = group.filter(({ subGroup }) => subGroup === item.subGroup).sort((a, b) => a.lane - b.lane);
    const place = `lane ${item.lane} of sub-group ${item.subGroup}`;
    equal(
      peers.map(({ lane }) => lane),
      series(peers.length),
      `The lanes beside ${place}`,
    );
    const inputs = peers.map(({ x }) => x);
    const wanted = expected(item, inputs, group).map(Number);
    equal(item.results.slice(0, wanted.length), wanted, `The results of ${place}`);
  }
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function countPositive(values: readonly number[]): number {
  return values.filter((value) => value > 0).length;
}

export const subGroupCases: Cases = when(owesNewerOpenCLC, {
  'sub-groups reduce, scan, broadcast and vote'(fixture) {
    return check(fixture, COLLECTIVES, ({ lane }, lanes, group) => [
      lanes.length,
      new Set(group.map(({ subGroup }) => subGroup)).size,
      sum(lanes),
      Math.max(...lanes.slice(0, lane + 1)),
      sum(lanes.slice(0, lane)),
      lanes[lanes.length - 1],
      Number(lanes.every((x) => x > -8)) + 2 * Number(lanes.includes(3)),
    ]);
  },

  'sub-groups shuffle, and count only the items that take a branch'(fixture) {
    return check(fixture, SHUFFLES, ({ x, lane }, lanes) => {
      const running = lanes.filter((other) => other % 3 === 0);
      const isFirst = lanes.findIndex((other) => other % 3 === 0) === lane;
      return [
        lanes[(lane * 3 + 1) % lanes.length],
        lanes[lane - 2] ?? 0,
        countPositive(lanes),
        countPositive(lanes.slice(0, lane)),
        ...(x % 3 === 0 ? [isFirst, running[0], running.every((other) => other >= 0)] : [0, 0, 0]),
        lanes.length,
      ];
    });
  },

  'each sub-group may branch, loop and return by itself'(fixture) {
    return check(fixture, DIVERGENT, ({ subGroup, lane }, lanes) => [
      subGroup === 0 ? sum(lanes) : 0,
      sum(series(subGroup % 3, (turn) => sum(lanes) + turn * lanes.length)),
      subGroup % 4 === 1 ? 0 : lanes[(lane + 1) % lanes.length],
    ]);
  },

  'work-groups scan, reduce, broadcast and vote'(fixture) {
    return check(fixture, WORK_GROUP, (item, _, group) => {
      const inputs = group.map(({ x }) => x);
      const source = 2 + 5 + group.length / 2;
      return [sum(inputs.slice(0, group.indexOf(item))), Math.min(...inputs), inputs[source], inputs.includes(13)];
    });
  },
});
