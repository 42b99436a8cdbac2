import { expect, test } from 'vitest';
import { summarize } from '../../src/transform/summary.js';
import { inKernel, moduleOf } from '../front/helpers.js';

/** The facts that hold of a kernel which reaches `body` through two calls. */
function factsThroughCalls(body: string): string[] {
  const helpers = `void inner(global int* out) { ${body} } void outer(global int* out) { inner(out); }`;
  const { fences, ...facts } = summarize(moduleOf(helpers + inKernel('outer(out);')).kernels[0]);
  return Object.entries({ ...facts, fences: fences.length > 0 }).flatMap(([name, holds]) => (holds ? name : []));
}

test.each([
  ['*out = get_global_size(0);', []],
  ['*out = get_global_id(0);', ['usesItemIds']],
  ['*out = get_num_groups(0);', ['observesGroups']],
  ['barrier(CLK_LOCAL_MEM_FENCE);', ['hasBarrier', 'observesGroups']],
  ['atomic_inc(out);', ['hasAtomic']],
  ['while (atomic_xchg(out, 1));', ['hasAtomic', 'hasExchange', 'hasLoop']],
  ['printf("%d", *out);', ['prints']],
  ['mem_fence(CLK_GLOBAL_MEM_FENCE);', ['fences']],
  ['return; barrier(CLK_LOCAL_MEM_FENCE);', []],
])('`%s` gives its callers %j', (body, facts) => {
  expect(factsThroughCalls(body)).toEqual(facts);
});
