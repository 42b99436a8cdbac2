/** What a function does, counting all that it calls. Both back ends and their runtimes decide by these facts. */
import type { Synchronize, WorkItemQuery } from '../ir/index.js';
import { type HasBody, inventoryOf } from './inventory.js';
import { cached } from './nodes.js';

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
  readonly fences: ReadonlySet<Synchronize>;
}

const GROUP_QUERIES: readonly WorkItemQuery[] = ['local_id', 'group_id', 'local_size', 'num_groups'];

/** Whether a function without a body is one of WGSL's for sub-groups, or a group function that is yet to be linked. */
export function isGroupNative(name: string): boolean {
  return /^(?:subgroup[A-Z]|work_group_)|sub_group/.test(name);
}

const summaries = new WeakMap<HasBody['body'], Summary>();

export function summarize(code: HasBody): Summary {
  return cached(summaries, code.body, () => {
    const own = inventoryOf(code);
    const callees = [...own.callees].map(summarize);
    const inherits = (fact: Exclude<keyof Summary, 'fences'>) => callees.some((callee) => callee[fact]);
    const callsGroupNative = [...own.natives].some(isGroupNative) || inherits('callsGroupNative');
    return {
      callsGroupNative,
      hasBarrier: own.hasBarrier || inherits('hasBarrier'),
      hasAtomic: own.hasAtomic || inherits('hasAtomic'),
      hasExchange: own.hasExchange || inherits('hasExchange'),
      hasLoop: own.hasLoop || [...own.callees].some((callee) => callee.role !== 'builtin' && summarize(callee).hasLoop),
      hasLong: own.hasLong || inherits('hasLong'),
      prints: own.prints || inherits('prints'),
      usesLocalMemory: own.usesLocalMemory || inherits('usesLocalMemory'),
      usesImages: [...own.types].some((type) => 'opaque' in type) || inherits('usesImages'),
      usesItemIds: own.queries.has('local_id') || own.queries.has('global_id') || inherits('usesItemIds'),
      observesGroups:
        own.hasBarrier ||
        callsGroupNative ||
        GROUP_QUERIES.some((query) => own.queries.has(query)) ||
        inherits('observesGroups'),
      fences: new Set([...callees.flatMap(({ fences }) => [...fences]), ...own.fences]),
    };
  });
}
