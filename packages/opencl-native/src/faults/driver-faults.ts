/**
 * The known faults of OpenCL drivers. docs/driver-faults.md shows the same table, and a test holds the two together.
 * A fault that gives a wrong result is found by running its case on the device. The others end the process or show only
 * in timing, so the driver is recognized by what it says of itself.
 */
import type { DeviceFacts } from '../addon.js';

/** A kernel that writes words to its one buffer, which starts as zeros. One work-item runs, unless `items` says more. */
export interface FaultCase {
  readonly source: string;
  readonly expected: readonly number[];
  readonly items?: number;
  readonly flags?: readonly string[];
}

export interface DriverFault {
  readonly seenOn: string;
  readonly symptom: string;
  /** Absent for a fault that no kernel shows. */
  readonly case?: FaultCase;
  /** Absent where the device is tried instead, or where the remedy suits every driver. */
  readonly affects?: (device: DeviceFacts) => boolean;
  readonly remedy: string;
}

/** Vendor ids as OpenCL drivers report them. */
const APPLE_GPU = 0x1027f00;
const NVIDIA = 0x10de;

const isPoclCpu = ({ version, type }: DeviceFacts): boolean => type === 'cpu' && /pocl/i.test(version);

export const driverFaults = {
  'triple-initializers': {
    seenOn: 'NVIDIA 580',
    symptom: 'In an initialized array or struct, what follows a 3-component vector reads back wrong',
    case: {
      source: `
        typedef struct { short3 place; int size; } Ball;
        constant int3 shared[3] = {(int3)(1, 2, 3), (int3)(4, 5, 6), (int3)(7, 8, 9)};
        kernel void k(global int* words) {
          Ball own[3] = {{(short3)(1, 2, 3), 10}, {(short3)(4, 5, 6), 20}, {(short3)(7, 8, 9), 30}};
          int last = words[0] + 2;
          words[0] = shared[last].y;
          words[1] = own[last].size;
        }`,
      expected: [8, 30],
    },
    remedy: 'The source is rewritten; a form that cannot be gets a warning',
  },
  'no-parameters': {
    seenOn: 'NVIDIA 580',
    symptom: 'A program does not build with argument information if one of its kernels has no parameters',
    case: { source: 'kernel void none(void) {} kernel void k(global int* words) { words[0] = 1; }', expected: [1] },
    remedy: 'When the log shows this failure, the program is built again without that information',
  },
  'low-group-limit': {
    seenOn: 'NVIDIA 580',
    symptom: 'Every kernel reports a limit of 256 work-items a group',
    affects: ({ vendorId }) => vendorId === NVIDIA,
    remedy: 'Larger groups are tried, and one that runs out of registers is a `LimitError`',
  },
  'slow-group-choice': {
    seenOn: 'NVIDIA 580',
    symptom: 'A launch takes a fifth longer if the driver has to choose its group size',
    affects: ({ vendorId }) => vendorId === NVIDIA,
    remedy: 'In one dimension it is given the size that it would choose: the largest divisor within the limit',
  },
  'first-layer-only': {
    seenOn: 'NVIDIA 580',
    symptom: 'A copy between a buffer and a 1D image array is refused, unless it is of the first layer alone',
    remedy: 'Each layer goes through the first layer of a temporary array',
  },
  'large-private-memory': {
    seenOn: 'PoCL 3.1',
    symptom: "The private arrays of a whole group lie on one thread's stack, and the process dies if they overflow it",
    case: {
      source: `
        kernel void k(global int* words) {
          int own[1024];
          for (int i = 0; i < 1024; i++) own[i] = i + words[1];
          if (own[(words[1] + get_global_id(0)) % 1024] == 7) atomic_inc(words);
        }`,
      expected: [4, 0],
      items: 4096,
    },
    affects: isPoclCpu,
    remedy: 'Groups are chosen to fit, and a `local` that does not is a `LimitError`',
  },
  recursion: {
    seenOn: 'PoCL 3.1',
    symptom: 'Recursion, which OpenCL C forbids, builds, and the process dies at the first launch',
    affects: isPoclCpu,
    remedy: 'A `BuildError` at the call',
  },
  'opaque-typedefs': {
    seenOn: 'PoCL 3.1',
    symptom: 'A kernel whose image or sampler parameter has its type from a `typedef` crashes, or reads zeros',
    remedy: 'The source is rewritten with the type spelt out',
  },
  'lone-buffer-image': {
    seenOn: 'PoCL 3.1',
    symptom: 'The process dies at a launch whose only memory is one `image1d_buffer_t`',
    affects: (device) => isPoclCpu(device) && Number(/\d+/.exec(device.driverVersion)) < 6,
    remedy: 'It is given an `image1d_t`; an image too wide for that is a `LimitError`',
  },
  'loads-past-barriers': {
    seenOn: 'PoCL 7.1',
    symptom: 'A load from local memory can be repeated after a barrier, and see what was stored since',
    case: {
      source: `
        kernel void k(global int* words) {
          local short cells[4];
          uint i = get_local_id(0);
          cells[i] = 1;
          char before = (char)cells[i];
          barrier(CLK_LOCAL_MEM_FENCE);
          cells[i] ^= 1;
          barrier(CLK_LOCAL_MEM_FENCE);
          words[get_global_id(0)] = before;
        }`,
      expected: [1, 1, 1, 1],
      items: 4,
      flags: ['-cl-opt-disable'],
    },
    affects: (device) => isPoclCpu(device) && Number(/\d+/.exec(device.driverVersion)) >= 7,
    remedy: '`POCL_PREGION_VALUE_REMAT=0` is set, unless you have set it; a worker cannot, and its builds warn',
  },
  'sub-groups-in-step': {
    seenOn: 'PoCL 5.0',
    symptom: "Its sub-group functions give wrong results where a group's sub-groups take different branches",
    affects: isPoclCpu,
    remedy: "A program in which they may is given Kernelport's sub-groups instead",
  },
  'cut-loops': {
    seenOn: 'rusticl 22.3 on llvmpipe',
    symptom: "A work-item's loops end without a word after 65,535 iterations in all",
    case: {
      source: `
        kernel void k(volatile global int* words) {
          int sum = 0;
          for (int i = 0; i < 70000 + words[1]; i++) sum += 1 + words[1];
          words[0] = sum;
        }`,
      expected: [70000, 0],
    },
    remedy: 'None; a build that has a loop warns',
  },
  'no-cache-folder': {
    seenOn: 'PoCL 3.1',
    symptom: 'It lists no device if it cannot write its cache, as when the user has no home folder',
    remedy: 'It is lent a temporary folder, unless `POCL_CACHE_DIR` is set or this is a worker',
  },
  'late-allocation': {
    seenOn: 'PoCL 3.1',
    symptom: "It looks for a buffer's memory at the first use, and aborts the process if there is none",
    remedy: 'On a CPU device the memory is taken when the buffer is made, and a lack is a `LimitError`',
  },
  'struct-results': {
    seenOn: 'Oclgrind 21.10',
    symptom: 'It cannot run what its optimizer makes of a function that returns a struct',
    case: {
      source: `
        typedef struct { float3 at; int id; } Hit;
        inline Hit hit(global int* words) { Hit h = { (float3)(words[0]), words[0] + 1 }; return h; }
        Hit twice(global int* words) { Hit h = hit(words); h.id *= 2; return h; }
        kernel void k(global int* words) { words[0] = twice(words).id; }`,
      expected: [2],
    },
    affects: ({ simulated }) => simulated,
    remedy: 'Programs are built with `-cl-opt-disable`',
  },
  'fill-without-event': {
    seenOn: 'macOS, as GROMACS and KNLMeansCL report',
    symptom: '`clEnqueueFillBuffer` leaves wrong data unless it is asked for an event',
    case: { source: 'kernel void k(global int* words) { words[0]++; }', expected: [1, 0] },
    affects: ({ platformName }) => platformName === 'Apple',
    remedy: 'Every fill asks for one',
  },
  'far-fills': {
    seenOn: 'NVIDIA 580',
    symptom: 'A fill that reaches past 2³¹ repeats of its pattern hangs, or loses the device',
    affects: ({ vendorId }) => vendorId === NVIDIA,
    remedy: 'Long and far fills are copies of a small buffer',
  },
  'overlapping-sub-buffers': {
    seenOn: 'NVIDIA 580',
    symptom: 'Releasing a sub-buffer that has overlapped another can end the process',
    affects: ({ failsOnOverlaps }) => failsOnOverlaps,
    remedy: 'Kernels get whole buffers and offsets; sub-buffers that must overlap are never released',
  },
  'times-in-ticks': {
    seenOn: 'Apple silicon, as OpenMM reports',
    symptom: 'Profiling times count ticks of a 24 MHz clock, not nanoseconds',
    affects: ({ vendorId }) => vendorId === APPLE_GPU,
    remedy: 'They are converted',
  },
} as const satisfies Record<string, DriverFault>;
