/** What a function does, counting all that it calls. Both back ends and their runtimes decide by these facts. */
import type { Synchronize, WorkItemQuery } from '../ir/index.js';
import { type HasBody, type Inventory, inventoryOf } from './inventory.js';

export interface Summary {
  readonly hasBarrier: boolean;
  readonly hasAtomic: boolean;
  /** Whether it has an `xchg` or a `cmpxchg`, with which an item can wait for another without a barrier. */
  readonly hasExchange: boolean;
  /** The loops of built-in functions, which are short or seldom run, do not count. */
  readonly hasLoop: boolean;
  readonly hasLong: boolean;
  readonly prints: boolean;
  readonly usesLocalMemory: boolean;
  /** Whether it has a value that is an image or a sampler, as only the front end's functions can. */
  readonly usesImages: boolean;
  /** Whether it asks which item it is. */
  readonly usesItemIds: boolean;
  /** Whether it calls a function of which `isGroupNative` holds. */
  readonly callsGroupNative: boolean;
  /** Whether it has a barrier or asks about its group, and so can tell how the items are grouped. */
  readonly observesGroups: boolean;
  /** Its memory fences, those of its callees first. */
  readonly fences: readonly Synchronize[];
}

const GROUP_QUERIES: readonly WorkItemQuery[] = ['local_id', 'group_id', 'local_size', 'num_groups'];

/** What holds of a function if it holds of any callee. */
const INHERITED = [
  'callsGroupNative',
  'hasBarrier',
  'hasAtomic',
  'hasExchange',
  'hasLong',
  'prints',
  'usesLocalMemory',
  'usesImages',
  'usesItemIds',
  'observesGroups',
] as const;

/** Whether a function without a body is one of WGSL's for sub-groups, or a group function that is yet to be linked. */
export function isGroupNative(name: string): boolean {
  return /^(?:subgroup[A-Z]|work_group_)|sub_group/.test(name);
}

export function summarize(code: HasBody): Summary {
  const own = inventoryOf(code);
  own.summary ??= summaryFrom(own);
  return own.summary;
}

function summaryFrom(own: Inventory): Summary {
  const { queries } = own;
  const callsGroupNative = [...own.natives].some(isGroupNative);
  const summary = {
    callsGroupNative,
    hasBarrier: own.hasBarrier,
    hasAtomic: own.hasAtomic,
    hasExchange: own.hasExchange,
    hasLoop: own.hasLoop,
    hasLong: own.hasLong,
    prints: own.prints,
    usesLocalMemory: own.usesLocalMemory,
    usesImages: [...own.types].some((type) => 'opaque' in type),
    usesItemIds: queries.has('local_id') || queries.has('global_id'),
    observesGroups: own.hasBarrier || callsGroupNative || GROUP_QUERIES.some((query) => queries.has(query)),
    fences: own.fences,
  };
  if (own.calls.length === 0) return summary;
  const fences: Synchronize[] = [];
  for (const callee of own.callees) {
    const inner = summarize(callee);
    for (const fact of INHERITED) summary[fact] ||= inner[fact];
    summary.hasLoop ||= inner.hasLoop && callee.role !== 'builtin';
    for (const fence of inner.fences) fences.push(fence);
  }
  summary.fences = [...new Set(fences.concat(own.fences))];
  return summary;
}
