/**
 * The built-in device as an NVIDIA GPU. Each PTX instruction that `matmul` uses is replaced by OpenCL C that moves
 * elements between lanes as the PTX manual says. Copies end at once, so the checked device finds a missing barrier,
 * but not a missing wait.
 */
import { open, wasmDescribedAs } from './support.js';

const MODEL = `#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#define LANE get_sub_group_local_id()

uint model_ldmatrix(local const ushort *row, uint block, bool transposes) {
  ushort8 own = *(local const ushort8 *)row;
  uint word = 0;
  for (uint e = 0; e < 2; e++) {
    uint along = LANE % 4 * 2 + e, down = LANE / 4;
    ushort8 held = sub_group_shuffle(own, block * 8 + (transposes ? along : down));
    word |= (uint)((ushort *)&held)[transposes ? down : along] << 16 * e;
  }
  return word;
}
#define LDMATRIX(t) x = model_ldmatrix(row, 0, t), y = model_ldmatrix(row, 1, t), z = model_ldmatrix(row, 2, t), w = model_ldmatrix(row, 3, t)

float dot_halves(uint a, uint b) { return dot(vload_half2(0, (half *)&a), vload_half2(0, (half *)&b)); }
#define TIMES(a, b) ((a) * (b))

/* Lanes 4 r to 4 r + 3 hold rows r and r + 8 of A, and column r of B. */
#define MMA(type, a, b, times) \\
  for (uint i = 0; i < 8; i++) { \\
    type##4 p = sub_group_shuffle(a, LANE / 4 * 4 + i / 2); \\
    type##2 q = sub_group_shuffle(b, (LANE % 4 * 2 + i % 2) * 4 + i / 2); \\
    sums[i % 2] += times(p.x, q.x) + times(p.z, q.y); \\
    sums[i % 2 + 2] += times(p.y, q.x) + times(p.w, q.y); \\
  }
`;

const INSTRUCTIONS = {
  'st.relaxed': '',
  'cp.async.cg': '*(local uint4 *)to = is_inside ? *(global const uint4 *)from : (uint4)0',
  'cp.async.ca': '*to = is_inside ? *from : 0',
  'cvt.rn.f16x2': 'vstore_half2(values.xy, 0, (half *)&low), vstore_half2(values.zw, 0, (half *)&high)',
  'cp.async.commit_group': '',
  'cp.async.wait_group': '',
  'shfl.sync.bfly': 'word = sub_group_shuffle_xor(word, 1)',
  'ldmatrix.sync.aligned.m8n8.x4.trans': 'LDMATRIX(true)',
  'ldmatrix.sync.aligned.m8n8.x4.shared': 'LDMATRIX(false)',
  'mma.sync.aligned.m16n8k16': 'MMA(uint, a, b, dot_halves)',
  'mma.sync.aligned.m16n8k8': 'MMA(double, left, right, TIMES)',
};

/** Instructions that start with `lacking` do not build. `built` lists the names of the programs that were tried. */
export async function openNvidiaModel(name, lacking = 'wgmma') {
  const limits = { maxGroupItems: 1024, localMemoryBytes: 49152 };
  const description = { name, type: 'gpu', vendorId: 0x10de, extensions: ['cl_nv_compiler_options'], limits };
  const context = await open([wasmDescribedAs({ checked: true }, description)]);
  const replace = (statement, text) => {
    const known = Object.keys(INSTRUCTIONS).find((name) => text.startsWith(name));
    return known && !text.startsWith(lacking) ? INSTRUCTIONS[known] : statement;
  };
  const createProgram = context.createProgram.bind(context);
  const built = [];
  context.createProgram = (source, options) => {
    const modelled = source.replace(/__asm__ volatile\("([^"]*)"[^;]*/g, replace);
    const program = createProgram(source.includes('mma.sync') ? MODEL + modelled : modelled, options);
    built.push(options.name);
    return program;
  };
  return { context, built };
}
