/**
 * What the kernels share: their group size, and a scan across one group.
 *
 * Terms in this folder. A source "needs" the macros that its build must define. A quad is a vector of four elements. A
 * span or tile is the part of the input that one group takes. A warp is 32 neighbouring items, which an NVIDIA GPU runs
 * in step, and a lane is an item's place in its warp. PTX is NVIDIA's assembly language. Local memory is divided into
 * banks, and items that use one bank at the same time wait for each other.
 */

/**
 * Goes first in a source that is built with SUB_GROUPS, whose warps are OpenCL C's sub-groups. It is a text of its own
 * because a source that so much as names their functions takes longer to build.
 */
export const subGroupSource = `
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#define WARP_SIZE_ATTRIBUTE __attribute__((intel_reqd_sub_group_size(WARP)))
#define SHUFFLE(value, lane) sub_group_shuffle(value, (lane) % WARP)
#define BALLOT(vote) sub_group_ballot(vote).x
`;

/** Needs GROUP. A GROUP of 1 gives each work-item a run of memory to itself, which is what a CPU wants. */
export const groupSource = `
#pragma OPENCL FP_CONTRACT ON
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#if !SUB_GROUPS
#define WARP_SIZE_ATTRIBUTE
#endif
#define GROUP_KERNEL kernel WARP_SIZE_ATTRIBUTE __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#define INLINE static inline __attribute__((always_inline))
#define PASTE_TOKENS(a, b) a##b
#define PASTE(a, b) PASTE_TOKENS(a, b)
#define UNROLLED _Pragma("unroll")
#define WARP 32

INLINE void sync_group(void) { barrier(CLK_LOCAL_MEM_FENCE); }

#if GROUP == 1
#define INCREMENT(counter) (counter)++
#else
#define INCREMENT(counter) atomic_inc(&(counter))
#endif
`;

/**
 * Needs T, COMBINE (an expression of a and b) and PTX (for a T of 32 bits on NVIDIA's driver).
 * `scan_group` gives each item the combination of the values before its own, in order, and the group's total.
 * Its `shared` has SCAN_SLOTS elements, and a barrier must pass before it is used again.
 */
export const groupScanSource = `${groupSource}
typedef PASTE(T, 4) Quad;

INLINE T combine(T a, T b) { return (COMBINE); }
INLINE T combine_quad(Quad q) { return combine(combine(q.x, q.y), combine(q.z, q.w)); }

#if GROUP == 1
#define SCAN_SLOTS 1

INLINE T scan_group(T value, T identity, local T *shared, T *total) {
  *total = value;
  return identity;
}

#elif PTX || SUB_GROUPS
#define SCAN_SLOTS (GROUP / WARP)

INLINE T from_lane(T value, uint lane) {
#if SUB_GROUPS
  return SHUFFLE(value, lane);
#else
  uint bits;
  __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, -1;" : "=r"(bits) : "r"(as_uint(value)), "r"(lane));
  return PASTE(as_, T)(bits);
#endif
}

/* Each lane's result includes its own value. */
INLINE T scan_warp(T value, uint lane) {
  UNROLLED for (uint distance = 1; distance < WARP; distance *= 2) {
    T before = from_lane(value, lane - distance);
    if (lane >= distance) value = combine(before, value);
  }
  return value;
}

INLINE T scan_group(T value, T identity, local T *shared, T *total) {
  uint lane = get_local_id(0) % WARP, warp = get_local_id(0) / WARP;
  T inclusive = scan_warp(value, lane);
  if (lane == WARP - 1) shared[warp] = inclusive;
  sync_group();
  T warps = scan_warp(lane < SCAN_SLOTS ? shared[lane] : identity, lane);
  *total = from_lane(warps, SCAN_SLOTS - 1);
  T warps_before = from_lane(warps, warp - 1), lanes_before = from_lane(inclusive, lane - 1);
  return combine(warp > 0 ? warps_before : identity, lane > 0 ? lanes_before : identity);
}

#else
/* One item scans each row of values, then one scans the rows' totals. A total after each row shifts the next row's banks. */
#define ROW 16
#define ROWS (GROUP / ROW)
#define SCAN_SLOTS (ROWS * (ROW + 1) + 1)

INLINE T scan_group(T value, T identity, local T *shared, T *total) {
  uint id = get_local_id(0), row = id / ROW * (ROW + 1);
  shared[row + id % ROW] = value;
  sync_group();
  if (id < ROWS) {
    T running = identity;
    UNROLLED for (uint i = 0; i < ROW; i++) {
      T next = shared[id * (ROW + 1) + i];
      shared[id * (ROW + 1) + i] = running;
      running = combine(running, next);
    }
    shared[id * (ROW + 1) + ROW] = running;
  }
  sync_group();
  if (id == 0) {
    T running = identity;
    UNROLLED for (uint i = 0; i < ROWS; i++) {
      T next = shared[i * (ROW + 1) + ROW];
      shared[i * (ROW + 1) + ROW] = running;
      running = combine(running, next);
    }
    shared[SCAN_SLOTS - 1] = running;
  }
  sync_group();
  *total = shared[SCAN_SLOTS - 1];
  return combine(shared[row + ROW], shared[row + id % ROW]);
}
#endif
`;
