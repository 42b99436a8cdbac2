/** `reduceByKey` by a stable sort, which brings each key's values together in their order. */
import type { ComputeBuffer } from '@kernelport/core';
import { ELEMENTS, wordType } from '../elements.js';
import type { Monoid } from '../operator.js';
import type { Job } from '../runtime/job.js';
import { sortedCopies } from '../sorting/radix-sort.js';
import { byKeyTuning, type Entries, type Keys, keyDefines, offsetsOf } from './keys.js';
import { buildWithMonoid, monoidKey } from './monoid-program.js';
import { runsSource } from './run-kernels.js';

const ITEMS = 8;
const SERIAL_ITEMS = 4096;

export async function reduceRuns(job: Job, keys: Keys, values: ComputeBuffer, monoid: Monoid): Promise<Entries> {
  const { length } = values;
  const { element, identity } = monoid;
  // Offsets have fewer digits than their keys, and so take fewer passes to sort.
  const bits = keys.highestOffset.toString(2).length;
  const Offset = bits > 32 ? 'ulong' : 'uint';
  const key = `runs ${keys.element.name} ${Offset} ${monoidKey(monoid)}`;
  const { kernels, group, items } = await job.plan(byKeyTuning, key, async ({ group }) => {
    const items = group === 1 ? SERIAL_ITEMS : ITEMS;
    const defines = { ...keyDefines(keys.element), Offset, ITEMS: items };
    return {
      group,
      items,
      kernels: await buildWithMonoid(job, monoid, group, { name: 'runs', source: runsSource, defines }),
    };
  });
  const offsets = { buffer: await offsetsOf(job, keys, Offset), element: ELEMENTS[Offset] };
  const sorted = [...(await sortedCopies(job, [offsets, { buffer: values, element }], bits)), length, identity];

  const tiles = Math.ceil(length / (group * items));
  const [ends, open] = [job.scratch('uint', tiles + 1), job.scratch(element.name, tiles)];
  job.launch(kernels.summarize_tiles, [...sorted, ends, open], tiles, group);
  job.launch(kernels.scan_tiles, [tiles, identity, ends, open], 1, group);
  const [count] = (await ends.subarray(tiles).read(job.options)) as Uint32Array;
  const entries = { keys: job.scratch(wordType(keys.element.bits), count), values: job.scratch(element.name, count) };
  job.launch(kernels.write_runs, [...sorted, ends, open, keys.lowest, entries.keys, entries.values], tiles, group);
  return entries;
}
