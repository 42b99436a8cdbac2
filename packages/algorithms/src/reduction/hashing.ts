/** Shortens the rows that a CPU must sort for `reduceByKey`, where the keys lie far apart but often repeat. */

import type { ComputeBuffer } from '@kernelport/core';
import { wordType } from '../elements.js';
import { groupScanSource } from '../group-kernels.js';
import type { Monoid } from '../operator.js';
import type { Job } from '../runtime/job.js';
import { ordinalSource } from './key-kernels.js';
import { type Entries, type Keys, keyDefines } from './keys.js';
import { buildWithMonoid } from './monoid-program.js';
import { runningTypeOf } from './tables.js';

/**
 * Each item makes an entry for each distinct key of its span. A hash table of 2^`bits` slots holds the entries' numbers,
 * counted from 1. The item gives up, with a count of 0, at more than `room` entries or after many collisions.
 */
const hashingSource = `${groupScanSource}${ordinalSource}
INLINE Total combine_totals(Total a, Total b) { return (COMBINE); }

GROUP_KERNEL hash_spans(global const KEY *restrict keys, global const T *restrict values, uint length, uint span, uint room,
                        uint bits, T identity, global uint *restrict table, global Total *restrict totals,
                        global KEY *restrict entry_keys, global T *restrict entry_values, global uint *counts) {
  uint group = get_group_id(0), end = min(length, (group + 1) * span), count = 0, collisions = 0;
  table += group << bits, totals += group * room, entry_keys += group * room, entry_values += group * room;
  for (uint slot = 0; slot < 1u << bits; slot++) table[slot] = 0;
  counts[group] = 0;
  for (uint at = group * span; at < end; at++) {
    KEY key = IS_FLOAT ? key_of(ORDINAL(keys[at])) : keys[at];
    uint slot = (uint)((key ^ (ulong)key >> 29) * 0x9e3779b97f4a7c15ul >> (64 - bits)), entry = table[slot];
    while (entry != 0 && entry_keys[entry - 1] != key) {
      if (++collisions > span) return;
      slot = (slot + 1) & ((1u << bits) - 1), entry = table[slot];
    }
    if (entry == 0) {
      if (count == room) return;
      entry_keys[count] = key, totals[count] = identity;
      table[slot] = entry = ++count;
    }
    totals[entry - 1] = combine_totals(totals[entry - 1], values[at]);
  }
  for (uint entry = 0; entry < count; entry++) entry_values[entry] = (T)totals[entry];
  counts[group] = count;
}
`;

const MIN_SPAN = 16384;
/** With fewer, hashing would cost more than it spares the sort. */
const MIN_ROWS_PER_ENTRY = 8;
/** For all threads together. */
const MAX_ENTRIES = 2 ** 21;

/** Gives fewer rows, which have the same result, or nothing if the keys repeat too seldom. */
export async function combineRepeats(
  job: Job,
  keys: Keys,
  values: ComputeBuffer,
  monoid: Monoid,
): Promise<Entries | undefined> {
  const { length } = values;
  if (length < MIN_SPAN) return undefined;
  const Total = runningTypeOf(job, monoid);
  const spec = { name: 'hashing', source: hashingSource, defines: { ...keyDefines(keys.element), Total } };
  const kernels = await buildWithMonoid(job, monoid, 1, spec);
  const span = Math.max(MIN_SPAN, Math.ceil(length / Math.max(1, job.device.computeUnits)));
  const groups = Math.ceil(length / span);
  const room = Math.floor(Math.min(span / MIN_ROWS_PER_ENTRY, MAX_ENTRIES / groups));
  const bits = Math.ceil(Math.log2(2 * room));
  const types = [wordType(keys.element.bits), monoid.element.name];
  const entries = types.map((type) => job.scratch(type, groups * room));
  const counted = job.scratch('uint', groups);
  const tables = [job.scratch('uint', groups * 2 ** bits), job.scratch(Total, groups * room)];
  const args = [keys.buffer, values, length, span, room, bits, monoid.identity, ...tables, ...entries, counted];
  job.launch(kernels.hash_spans, args, groups, 1);
  const counts = (await counted.read(job.options)) as Uint32Array;
  if (counts.includes(0)) return undefined;

  const total = counts.reduce((sum, count) => sum + count);
  const joined = types.map((type) => job.scratch(type, total));
  let at = 0;
  for (const [group, count] of counts.entries()) {
    for (const [i, column] of entries.entries()) {
      column.subarray(group * room, group * room + count).copyTo(joined[i].subarray(at, at + count), job.options);
    }
    at += count;
  }
  return { keys: joined[0], values: joined[1] };
}
