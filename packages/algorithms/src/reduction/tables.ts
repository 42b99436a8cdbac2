/** `reduceByKey` without a sort, for keys that lie close together. table-kernels.ts says how. */
import type { Argument, ComputeBuffer, Kernel } from '@kernelport/core';
import { type ElementName, wordType } from '../elements.js';
import type { Monoid } from '../operator.js';
import { floorToPowerOfTwo, isSerial, roundUp } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { queueAxis } from './axis.js';
import { byKeyTuning, type Entries, type Keys, keyDefines } from './keys.js';
import { buildWithMonoid, monoidKey } from './monoid-program.js';
import { localTablesSource, serialTablesSource } from './table-kernels.js';

/** A CPU's tables may have this many slots in all, or else two for each row. */
const FEW_SLOTS = 4096;
const MAX_SERIAL_SLOTS = 2 ** 22;
const MIN_ROWS_PER_THREAD = 16384;
/** Threads that write to one line of the cache wait for each other, so their tables lie this many slots apart. */
const GAP = 128;

const MIN_CAPACITY = 16;
/** With fewer items than a warp has, a sort is faster. */
const MIN_GROUP = 32;
const MAX_LOCAL_BYTES = 32768;
const MIN_ROWS_PER_ITEM = 16;
const MAX_GROUPS = 2048;

/** The type of a total that takes its values one by one. A sum of floats would be rounded too often in a float. */
export function runningTypeOf({ device }: Job, { element, expression }: Monoid): ElementName {
  const isFloatSum = element.name === 'float' && expression === 'a + b';
  return isFloatSum && device.features.has('fp64') ? 'double' : element.name;
}

/** Launches a `keep_used` kernel, whose arguments start with `tables`. */
async function keepUsed(
  job: Job,
  kernel: Kernel,
  group: number,
  tables: Argument[],
  keys: Keys,
  monoid: Monoid,
): Promise<Entries> {
  const slots = Number(keys.highestOffset) + 1;
  const [keptKeys, keptValues] = [
    job.scratch(wordType(keys.element.bits), slots),
    job.scratch(monoid.element.name, slots),
  ];
  const counted = job.scratch('uint', 1);
  job.launch(kernel, [...tables, slots, keys.lowest, keptKeys, keptValues, counted], 1, group);
  const [count] = (await counted.read(job.options)) as Uint32Array;
  return { keys: keptKeys.subarray(0, count), values: keptValues.subarray(0, count) };
}

async function inSerialTables(
  job: Job,
  keys: Keys,
  values: ComputeBuffer,
  monoid: Monoid,
): Promise<Entries | undefined> {
  const { device } = job;
  const { length } = values;
  const slots = Number(keys.highestOffset) + 1;
  const room = Math.min(MAX_SERIAL_SLOTS, device.limits.maxBufferArgumentBytes / 8, Math.max(FEW_SLOTS, 2 * length));
  if (slots > room) return undefined;
  const Total = runningTypeOf(job, monoid);
  const defines = { ...keyDefines(keys.element), Total };
  const kernels = await buildWithMonoid(job, monoid, 1, { name: 'serial-tables', source: serialTablesSource, defines });
  const stride = slots + GAP;
  const threads = Math.min(device.computeUnits, room / stride, length / Math.max(slots, MIN_ROWS_PER_THREAD));
  const span = Math.ceil(length / Math.max(1, Math.floor(threads)));
  const count = Math.ceil(length / span);
  const [tables, used] = [Total, 'uchar' as const].map((type) => job.scratch(type, count * stride - GAP));
  const args = [keys.buffer, values, length, span, keys.lowest, slots, stride, monoid.identity, tables, used];
  job.launch(kernels.fill_tables, args, count, 1);
  return keepUsed(job, kernels.keep_used, 1, [tables, used, count, stride], keys, monoid);
}

async function inLocalTables(
  job: Job,
  keys: Keys,
  values: ComputeBuffer,
  monoid: Monoid,
): Promise<Entries | undefined> {
  const { length } = values;
  const slots = Number(keys.highestOffset) + 1;
  const CAPACITY = Math.max(MIN_CAPACITY, 2 ** Math.ceil(Math.log2(slots)));
  const bytes = Math.min(MAX_LOCAL_BYTES, job.device.limits.localMemoryBytes - 4 * CAPACITY);
  const room = (8 * bytes) / (CAPACITY * monoid.element.bits);
  if (room < MIN_GROUP) return undefined;
  const key = `tables ${keys.element.name} ${CAPACITY} ${monoidKey(monoid)}`;
  const { kernels, group } = await job.plan(byKeyTuning, key, async (shape) => {
    const group = Math.min(shape.group, floorToPowerOfTwo(room));
    const spec = {
      name: 'local-tables',
      source: localTablesSource,
      defines: { ...keyDefines(keys.element), CAPACITY },
    };
    return { group, kernels: group < MIN_GROUP ? undefined : await buildWithMonoid(job, monoid, group, spec) };
  });
  if (!kernels) return undefined;
  const span = roundUp(length / MAX_GROUPS, group * Math.max(MIN_ROWS_PER_ITEM, CAPACITY));
  const groups = Math.ceil(length / span);
  const { name } = monoid.element;
  const [tables, used] = [job.scratch(name, groups * slots), job.scratch('uint', slots)];
  used.fill(0, job.options);
  const args = [keys.buffer, job.aligned(values), length, span, keys.lowest, slots, monoid.identity, tables, used];
  job.launch(kernels.fill_tables, args, groups, group);
  const totals = groups === 1 ? tables : job.scratch(name, slots);
  if (groups > 1) await queueAxis(job, monoid, { buffer: tables, rows: groups, columns: slots }, 0, totals);
  return keepUsed(job, kernels.keep_used, group, [totals, used], keys, monoid);
}

/** Gives nothing, and queues nothing, if the keys lie too far apart for the device. */
export function reduceInTables(
  job: Job,
  keys: Keys,
  values: ComputeBuffer,
  monoid: Monoid,
): Promise<Entries | undefined> {
  return (isSerial(job.device) ? inSerialTables : inLocalTables)(job, keys, values, monoid);
}
