/** Sorts of inputs that one group can hold. */
import type { Element } from '../elements.js';
import { groupSource } from '../group-kernels.js';
import type { Kernels } from '../runtime/device-cache.js';
import type { Job } from '../runtime/job.js';
import { keyDefines, keySource, type Payload } from './keys.js';
import { shortSortTuning } from './shapes.js';
import { shortSortSource } from './short-kernels.js';

export interface ShortPlan {
  readonly kernels: Kernels;
  readonly group: number;
  /** The most keys that it takes: 0 on a device that has no such kernels. */
  readonly capacity: number;
}

export function planShortSort(job: Job, key: Element, payload: Payload): ShortPlan | Promise<ShortPlan> {
  return job.plan(shortSortTuning, `${key.name} ${payload}`, async ({ group, items }) => {
    if (items === 0) return { kernels: {}, group, capacity: 0 };
    const kernels = await job.build({
      name: 'short-sort',
      source: groupSource + keySource + shortSortSource,
      defines: { ...keyDefines(key, payload, group), ITEMS: items },
    });
    return { kernels, group, capacity: group * items };
  });
}
