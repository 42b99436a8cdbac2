import type { ComputeContext } from '@kernelport/core';
import type { Baseline, Bench, Suite } from '../bench.js';
import { type Measure, seconds } from '../measure.js';

const GROUP = 256;
const CALLS = 256;

/** Statements that set the float `y` from `x`: in portable OpenCL C, in WGSL, and with NVIDIA's inline PTX. */
interface Work {
  readonly portable: string;
  readonly wgsl: string;
  readonly ptx: string;
}

const eachDistance = (step: string) =>
  `y = x; float other; _Pragma("unroll") for (int d = 1; d < 32; d *= 2) { ${step} }`;

const WORK: Readonly<Record<string, Work>> = {
  Shuffle: {
    portable: 'y = sub_group_shuffle_xor(x, 1);',
    wgsl: 'y = subgroupShuffleXor(x, 1);',
    ptx: 'asm volatile("shfl.sync.bfly.b32 %0, %1, 1, 31, -1;" : "=f"(y) : "f"(x));',
  },
  Ballot: {
    portable: 'y = popcount(sub_group_ballot(x > 3).x);',
    wgsl: 'y = f32(countOneBits(subgroupBallot(x > 3).x));',
    ptx: `uint votes;
      asm volatile("{ .reg .pred p; setp.gt.f32 p, %1, 3.0; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(votes) : "f"(x));
      y = popcount(votes);`,
  },
  Sum: {
    portable: 'y = sub_group_reduce_add(x);',
    wgsl: 'y = subgroupAdd(x);',
    ptx: eachDistance(
      'asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;" : "=f"(other) : "f"(y), "r"(d)); y += other;',
    ),
  },
  Scan: {
    portable: 'y = sub_group_scan_inclusive_add(x);',
    wgsl: 'y = subgroupInclusiveAdd(x);',
    ptx: eachDistance(`asm volatile("shfl.sync.up.b32 %0, %1, %2, 0, -1;" : "=f"(other) : "f"(y), "r"(d));
      if (get_local_id(0) % 32 >= d) y += other;`),
  },
};

function inOpenclC(statements: string): string {
  return `__attribute__((reqd_work_group_size(${GROUP}, 1, 1))) kernel void work(global float* data) {
    float x = data[get_global_id(0)], y;
    for (int i = 0; i < ${CALLS}; i++) { ${statements} x += y * 1e-9f; }
    data[get_global_id(0)] = x;
  }`;
}

function inWgsl(statements: string): string {
  return `enable subgroups;
  @group(0) @binding(0) var<storage, read_write> data: array<f32>;
  @compute @workgroup_size(${GROUP}) fn work(@builtin(global_invocation_id) id: vec3u) {
    var x = data[id.x];
    var y: f32;
    for (var i = 0; i < ${CALLS}; i++) { ${statements} x += y * 1e-9; }
    data[id.x] = x;
  }`;
}

/** Measures the calls of single items in a second, in billions. */
async function measureOf(context: ComputeContext, items: number, source: string, language: string): Promise<Measure> {
  const kernel = (await context.createProgram(source, { language }).build()).createKernel('work');
  const data = context.createBuffer('float', items);
  const launches = 10;
  const run = () => {
    for (let i = 0; i < launches; i++) kernel.launch([data], { global: items, local: GROUP });
    return context.finish();
  };
  return async () => (launches * items * CALLS) / (await seconds(run)) / 1e9;
}

async function baselineFor(context: ComputeContext, items: number, { wgsl, ptx }: Work): Promise<Baseline> {
  const { nativeLanguages, features, extensions } = context.primaryDevice;
  const name = 'By hand';
  if (nativeLanguages.includes('wgsl') && features.has('subgroups')) {
    return { name, measure: await measureOf(context, items, inWgsl(wgsl), 'wgsl') };
  }
  if (!extensions.includes('cl_nv_compiler_options')) return { name, measure: 'neither WGSL sub-groups nor PTX' };
  return { name, measure: await measureOf(context, items, inOpenclC(ptx), 'opencl-c') };
}

export const suite: Suite = {
  description: "OpenCL C's sub-group functions beside WGSL or PTX that is written by hand",

  async run(bench: Bench): Promise<void> {
    const context = await bench.open();
    const items = bench.scaled(2 ** 22, GROUP);
    for (const [work, forms] of Object.entries(WORK)) {
      const measure = await measureOf(context, items, inOpenclC(forms.portable), 'opencl-c');
      await bench.compare({ work, unit: 'G calls/s', measure, baselines: [await baselineFor(context, items, forms)] });
    }
  },
};
