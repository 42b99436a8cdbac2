/** Kernels for a checked device. Each takes `out` and `in` of 16 ints, `table` of 4, 8 local ints, and a zero. */

export const PARAMETERS = 'global int* out, global const int* in, constant int* table, local int* scratch, int zero';

export interface Case {
  /** Definitions before the kernel, which is on line 2. They must keep to one line. */
  readonly before?: string;
  /** Its first line is line 3. `i` is the global id, of 16, and `l` the local one, of 8. */
  readonly body: string;
}

const SYNC = 'barrier(CLK_LOCAL_MEM_FENCE);';

const bounds = (line: number, buffer: string, index: number, item: number, more = {}) => ({
  kind: 'out-of-bounds',
  line,
  buffer,
  index,
  globalId: [item, 0, 0],
  ...more,
});

export const faulty: Record<string, Case & { readonly finding: object }> = {
  'a global write past the end': {
    body: 'out[i + 1] = 1;',
    finding: bounds(3, 'out', 16, 15, { space: 'global', access: 'write', length: 16, count: 1 }),
  },
  'a global read before the start': {
    body: 'out[i] = in[i - 2];',
    finding: bounds(3, 'in', -2, 0, { access: 'read', count: 2 }),
  },
  'a write far enough to land in another buffer': { body: 'out[i + 32] = 1;', finding: bounds(3, 'out', 32, 0) },
  'a vector that starts inside': {
    body: 'out[i] = vload4(0, in + i).w;',
    finding: bounds(3, 'in', 16, 13),
  },
  'an atomic past the end': {
    body: 'atomic_inc(out + 2 * i);',
    finding: bounds(3, 'out', 16, 8, { access: 'atomic' }),
  },
  'a constant argument': { body: 'out[i] = table[l];', finding: bounds(3, 'table', 4, 4, { space: 'constant' }) },
  'a constant variable': {
    before: 'constant int primes[3] = {2, 3, 5};',
    body: 'out[i] = primes[l];',
    finding: bounds(3, 'primes', 3, 3, { space: 'constant' }),
  },
  'a local argument': { body: 'scratch[l + 1] = 1;', finding: bounds(3, 'scratch', 8, 7, { space: 'local' }) },
  'a local array': {
    body: `local int tile[4];\ntile[l] = 1;\n${SYNC} out[i] = tile[0];`,
    finding: bounds(4, 'tile', 4, 4, { space: 'local' }),
  },
  'a private array': {
    body: 'int own[4] = {1, 2, 3, zero};\nout[i] = own[l];',
    finding: bounds(4, 'own', 4, 4, { space: 'private' }),
  },
  'a row of a private array': {
    body: 'int grid[4][4] = {{zero}};\nout[i] = grid[0][l];',
    finding: bounds(4, 'grid[]', 4, 4, { length: 4 }),
  },
  'a pointer chosen at run time, in a helper': {
    before: 'int at(global const int* p, int index) { return p[index]; }',
    body: 'int value = at(i & 1 ? in : out, i + (i & 1));\nif (zero) out[i] = value;',
    finding: bounds(1, 'in', 16, 15),
  },
  'a pointer that was kept in memory': {
    body: 'global const int* rows[2] = {in, in + 8};\nout[i] = rows[l & 1][l + 1];',
    finding: bounds(4, 'in', 16, 7),
  },
  'a null pointer': {
    body: 'global int* p = zero ? out : 0;\np[i] = 1;',
    finding: { kind: 'out-of-bounds', line: 4, message: 'writes through a null pointer' },
  },
  'local memory that nothing wrote': {
    body: `if (l < 6) scratch[l] = l;\n${SYNC}\nout[i] = scratch[l];`,
    finding: { kind: 'uninitialized-read', line: 5, buffer: 'scratch', index: 6, globalId: [6, 0, 0], count: 4 },
  },
  'local memory that only an earlier group wrote': {
    body: `if (i < 8) scratch[l] = l;\n${SYNC}\nout[i] = scratch[l];`,
    finding: { kind: 'uninitialized-read', line: 5, globalId: [8, 0, 0], localId: [0, 0, 0], groupId: [1, 0, 0] },
  },
  'a local counter that was never cleared': {
    body: `atomic_inc(scratch);\n${SYNC}\nout[i] = scratch[0];`,
    finding: { kind: 'uninitialized-read', line: 3, access: 'atomic' },
  },
  'a barrier under a condition': {
    body: `if (l < 5)\n${SYNC}\nout[i] = 1;`,
    finding: { kind: 'divergent-barrier', line: 4, globalId: [5, 0, 0], count: 2 },
  },
  'a barrier after an early return': {
    body: `if (i == 10) return;\n${SYNC}\nout[i] = 1;`,
    finding: { kind: 'divergent-barrier', line: 4, globalId: [10, 0, 0], count: 1 },
  },
  'a barrier in a helper, in a loop of uneven length': {
    before: `void sync(void) { ${SYNC} }`,
    body: 'for (int turn = 0; turn < 1 + l / 4; turn++) sync();\nout[i] = 1;',
    finding: { kind: 'divergent-barrier', line: 1, globalId: [0, 0, 0] },
  },
  'a read of what the previous item writes': {
    body: 'scratch[l] = i;\nout[i] = scratch[max(l - 1, 0)];',
    finding: {
      kind: 'race',
      line: 4,
      buffer: 'scratch',
      index: 0,
      globalId: [1, 0, 0],
      other: { line: 3, globalId: [0, 0, 0] },
    },
  },
  'a read of what the next item writes': {
    body: 'scratch[l] = i;\nout[i] = scratch[min(l + 1, 7)];',
    finding: { kind: 'race', line: 3, index: 1, access: 'write', other: { line: 4, access: 'read' } },
  },
  'writes of different values': {
    body: `scratch[0] = i;\n${SYNC}\nout[i] = scratch[0];`,
    finding: { kind: 'race', line: 3, other: { line: 3 } },
  },
  'a missing barrier at the end of a loop': {
    body: `for (int turn = 0; turn < 2; turn++) {\nscratch[l] = turn + i;\n${SYNC}\nout[i] += scratch[7 - l];\n}`,
    finding: { kind: 'race', buffer: 'scratch' },
  },
  'a barrier that fences the wrong memory': {
    body: 'scratch[l] = i;\nbarrier(CLK_GLOBAL_MEM_FENCE);\nout[i] = scratch[7 - l];',
    finding: { kind: 'race', line: 5 },
  },
  'components of a vector, one of which nothing wrote': {
    body: `local int4 tile[8];\ntile[l].xy = i; ${SYNC}\nint2 v = tile[l].yw; out[i] = v.x + v.y;`,
    finding: { kind: 'uninitialized-read', line: 5, buffer: 'tile' },
  },
  'components of a vector, one of which another item writes': {
    body: `local int4 tile[8];\ntile[l] = i; ${SYNC}\ntile[l].z = 1; int2 v = tile[7 - l].xz; out[i] = v.x + v.y;`,
    finding: { kind: 'race', line: 5, buffer: 'tile' },
  },
  'a plain write beside atomics': {
    body: `if (l == 0) scratch[0] = 0;\natomic_inc(scratch);\n${SYNC}\nout[i] = scratch[0];`,
    finding: { kind: 'race', line: 4, access: 'atomic', other: { line: 3 } },
  },
};

export const correct: Record<string, Case> = {
  'a guarded stencil': { body: 'out[i] = (i > 0 ? in[i - 1] : 0) + (i < 15 && in[i + 1] > 2);' },
  'a pointer that leaves its buffer and comes back': {
    body: 'global const int* p = in - 4 + zero;\nout[i] = p[i + 4];',
  },
  'a walk up to the end': { body: 'for (global const int* p = in + i; p != in + 16; p++) out[i] += *p;' },
  'pointers kept in memory': { body: 'global const int* ends[2] = {in + 8, in + 16};\nout[i] = ends[l & 1][-1 - l];' },
  'bytes and vectors of a buffer': { body: 'out[i] = ((global const uchar*)in)[63] + vload3(4, in + 1).z + table[3];' },
  'private arrays through a helper': {
    before: 'void fill(int* p, int n) { while (n--) p[n] = n; }',
    body: 'int grid[2][4];\nfill(grid[0], 4); fill(grid[1], 4);\nout[i] = grid[l & 1][l / 2];',
  },
  'a tree reduction': {
    body: `scratch[l] = in[i];\nfor (int s = 4; s; s /= 2) { ${SYNC} if (l < s) scratch[l] += scratch[l + s]; }\nif (l == 0) out[i] = scratch[0];`,
  },
  'a local histogram': {
    body: `scratch[l] = 0; ${SYNC}\natomic_inc(scratch + in[i] % 8); ${SYNC}\nout[i] = scratch[l];`,
  },
  'writes of one value': { body: `scratch[0] = 7; ${SYNC}\nout[i] = scratch[0];` },
  'neighbouring bytes': { body: `((local char*)scratch)[l] = l; ${SYNC}\nout[i] = scratch[1];` },
  'a struct with padding in local memory': {
    before: 'typedef struct { char tag; int value; } Entry;',
    body: `local Entry entries[8];\nentries[l].tag = 1; entries[l].value = i; ${SYNC}\nEntry entry = entries[7 - l]; out[i] = entry.value + entry.tag;`,
  },
  'only the components of a vector that were written': {
    body: `local int8 tile[8];\ntile[l].s0125 = (int4)(i, 1, 2, 3); ${SYNC}
int4 v = tile[7 - l].s5002; int2 w = tile[l].s11; out[i] = v.x + 4 * v.y + 64 * v.z + v.w + w.y;`,
  },
  'a barrier that a whole group skips': {
    body: `if (i < 8) return;\nscratch[l] = i; ${SYNC}\nout[i] = scratch[7 - l];`,
  },
  'items that part after the last barrier of a loop': {
    body: `for (int turn = 0; turn < 3; turn++) { ${SYNC} if (l & 1) continue; out[i]++; }`,
  },
  'an asynchronous copy': {
    body: 'event_t copied = async_work_group_copy(scratch, in + i - l, 8, 0);\nwait_group_events(1, &copied);\nout[i] = scratch[7 - l];',
  },
};

export function sourceOf({ before = '', body }: Case): string {
  return `${before}\nkernel void k(${PARAMETERS}) { int i = get_global_id(0), l = get_local_id(0);\n${body}\n}`;
}
