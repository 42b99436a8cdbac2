/** The checked device on global memory and on asynchronous copies. */
import { expect, test } from 'vitest';
import { kernelOf, openWasm } from './devices.js';

const context = await openWasm({ checked: true });

/** Runs two groups of eight items. The body starts on line 3. */
async function findingsOf(body: string, options?: string) {
  const source = `kernel void k(global int* p, global int* q, global const int* alias) {
    int i = get_global_id(0), l = get_local_id(0); local int tile[16];
    ${body}
  }`;
  const kernel = (await context.createProgram(source).build({ options })).createKernel('k');
  const [p, q] = [context.createBuffer('int', 32), context.createBuffer('int', 32)];
  const event = kernel.launch([p, q, p.subarray(1)], { global: 16, local: 8 });
  return event.wait().then(
    () => [],
    (error) => error.findings,
  );
}

const LOCK = 'while (atomic_cmpxchg(q, 0, 1) != 0);';

test.each([
  [
    'different values stored to one element',
    '*p = i;',
    { line: 3, access: 'write', other: { line: 3, globalId: [0, 0, 0] } },
  ],
  ['an increment', '*p += 1;', { index: 0, globalId: [1, 0, 0] }],
  ['a volatile increment', '*(volatile global int*)p += 1;', { index: 0 }],
  [
    'a write and a later read',
    'p[i + 1] = 1;\nq[i] = p[i];',
    { line: 4, access: 'read', other: { line: 3, access: 'write' } },
  ],
  [
    'a read and a later write',
    'q[i] = p[i + 1];\np[i] = 1;',
    { line: 4, access: 'write', other: { line: 3, access: 'read' } },
  ],
  ['a read through another argument', 'q[i] = alias[i];\np[i] = 1;', { line: 4, buffer: 'p', other: { line: 3 } }],
  ['a barrier for local memory only', 'p[i] = 1; barrier(CLK_LOCAL_MEM_FENCE);\nq[i] = p[i ^ 1];', { line: 4 }],
  [
    'a write after all have read, by the first or the last',
    'q[i] = p[i / 8]; barrier(CLK_LOCAL_MEM_FENCE);\nif (i == 0 || i == 15) p[i / 8] = 1;',
    { line: 4, count: 2 },
  ],
  [
    'groups, whatever their barriers',
    'p[i] = 1; barrier(CLK_GLOBAL_MEM_FENCE);\nif (i == 9) *q = p[2];',
    {
      line: 4,
      groupId: [1, 0, 0],
      other: { line: 3, groupId: [0, 0, 0], globalId: [2, 0, 0] },
      message: expect.stringContaining('another group'),
    },
  ],
  [
    'a byte inside a word',
    'if (i == 0) *p = 1;\nif (i == 9) ((global char*)p)[3] = 7;',
    { line: 4, other: { line: 3 } },
  ],
  ['a store and an atomic', 'if (i == 0) *p = 0;\natomic_inc(p);', { line: 4, access: 'atomic', other: { line: 3 } }],
  [
    'a read and an atomic',
    'if (i == 15) *q = *p;\nelse atomic_inc(p);',
    { line: 3, access: 'read', other: { line: 4 } },
  ],
  ['an increment between unrelated atomics', 'atomic_inc(q); *p += 1; atomic_inc(q + 1);', { buffer: 'p' }],
  ['an increment after a lock is left', `${LOCK} atomic_xchg(q, 0); *p += 1;`, { buffer: 'p' }],
])('finds a race in %s', async (_, body, finding) => {
  const findings = await findingsOf(body);
  expect(findings).toContainEqual(expect.objectContaining({ kind: 'race', space: 'global' }));
  expect(findings[0]).toMatchObject(finding);
});

test.each([
  ['one value from all items', '*p = 7;'],
  ['reads by all', 'q[i] = *p + alias[3];'],
  ['neighbouring bytes and lanes', '((global char*)p)[i] = i; ((global int2*)q)[i / 2][i % 2] = i;'],
  ['a barrier within a group', 'p[i] = i; barrier(CLK_GLOBAL_MEM_FENCE); q[i] = p[i ^ 7];'],
  ['atomics', 'q[atomic_inc(p)] = i; atomic_max(p + 1, i);'],
  [
    'a counter that its group clears first',
    'if (l == 0) p[i / 8] = 5; barrier(CLK_GLOBAL_MEM_FENCE); atomic_inc(p + i / 8);',
  ],
  ['a compare-and-swap loop', 'int old; do old = *p; while (atomic_cmpxchg(p, old, old + i) != old);'],
  ['a volatile look before an atomic', 'if (*(volatile global int*)p < 5) atomic_max(p, i);'],
  ['a lock', `${LOCK} *p += 1; atomic_xchg(q, 0);`],
  [
    'a lock in local memory',
    'if (l == 0) *tile = 0; barrier(CLK_LOCAL_MEM_FENCE); while (atomic_xchg(tile, 1)); p[i / 8] += 1; atomic_xchg(tile, 0);',
  ],
  [
    'the last group to finish',
    `p[i] = i; barrier(CLK_GLOBAL_MEM_FENCE);
    if (l == 0) *tile = atomic_inc(q);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (*tile == 1) { q[1 + l] = p[l] + p[8 + l]; if (l == 0) *q = 0; }`,
  ],
  [
    'a flag behind a fence',
    `volatile global int* flag = q;
    if (i == 0) { *p = 1; mem_fence(CLK_GLOBAL_MEM_FENCE); *flag = 1; }
    else if (*flag) q[i] = *p;`,
  ],
  [
    'copies in a loop',
    `event_t e = 0;
    for (int k = 0; k < 2; k++) e = async_work_group_copy(tile + 8 * k, q + 8 * k, 8, e);
    wait_group_events(1, &e);
    e = async_work_group_strided_copy(p + get_group_id(0), tile, 16, 2, 0);
    wait_group_events(1, &e);`,
  ],
])('finds nothing in %s', async (_, body) => {
  expect(await findingsOf(body)).toEqual([]);
});

test("C11's loads and stores publish data", async () => {
  const body = `global atomic_int* flag = (global atomic_int*)q;
    if (i == 0) { *p = 1; atomic_store(flag, 1); } else if (atomic_load(flag)) q[i] = *p;`;
  expect(await findingsOf(body, '-cl-std=CL2.0')).toEqual([]);
});

test('a variable of the program can be raced on', async () => {
  const source = 'global int total; kernel void k(global int* p) { if (get_global_id(0)) *p = total; else total = 1; }';
  const kernel = (await context.createProgram(source).build({ options: '-cl-std=CL2.0' })).createKernel('k');
  await expect(kernel.launch([context.createBuffer('int', 1)], { global: 2 }).wait()).rejects.toThrow(
    /reads total\[0\] in global/,
  );
});

test('a race between the first and the last of many groups is found', async () => {
  const source = 'kernel void k(global int* p) { uint i = get_global_id(0); p[i % (get_global_size(0) - 1)] = i; }';
  const global = 1 << 18;
  const event = (await kernelOf(context, source)).launch([context.createBuffer('int', global)], { global });
  await expect(event.wait()).rejects.toMatchObject({
    findings: [{ globalId: [global - 1, 0, 0], count: 1, other: { globalId: [0, 0, 0] } }],
  });
});

test('the search goes on after its records have filled their memory', async () => {
  // One byte in each page costs the most records for the least work.
  const source = `kernel void k(global char* p, uint pages) {
    if (get_global_id(0) == 0) for (uint i = 0; i < pages; i++) p[4096 * i] = 1;
    else p[0] = p[4096 * (pages - 1)] + 1;
  }`;
  const pages = 8192;
  const event = (await kernelOf(context, source)).launch([context.createBuffer('char', 4096 * pages), pages], {
    global: 2,
  });
  await expect(event.wait()).rejects.toMatchObject({ findings: [{ access: 'read', index: 4096 * (pages - 1) }] });
});

test.each([
  ['destination', 'async_work_group_copy(tile + l, q, 1, 0)'],
  ['source', 'async_work_group_copy(tile, q + l, 8, 0)'],
  ['count', 'async_work_group_copy(tile, q, l == 1 ? 4 : 8, 0)'],
  ['stride', 'async_work_group_strided_copy(tile, q, 8, 1 + l % 2, 0)'],
])('finds a copy whose %s differs between items', async (argument, call) => {
  expect(await findingsOf(`event_t e = ${call};\nwait_group_events(1, &e);`)).toMatchObject([
    {
      kind: 'divergent-copy',
      line: 3,
      localId: [1, 0, 0],
      other: { localId: [0, 0, 0] },
      message: expect.stringContaining(argument),
    },
  ]);
});

test.each([
  ['a branch', 'if (l != 5)', 5],
  ['a loop', 'for (int k = 0; k < (l < 3 ? 2 : 1); k++)', 3],
])('finds a copy that not all items reach, in %s', async (_, head, missing) => {
  const body = `event_t e = 0;\n${head} e = async_work_group_copy(tile, q, 8, e);\nwait_group_events(1, &e);`;
  expect(await findingsOf(body)).toMatchObject([{ kind: 'divergent-copy', line: 4, localId: [missing, 0, 0] }]);
});
