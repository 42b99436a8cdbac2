/** The PTX instructions that the kernel for tensor cores is made of. */
import { commonSource } from './common-kernels.js';

/** Needs FACTOR_BYTES. Halves are summed in float, and the other types in double. */
export const instructionSource = `${commonSource}
#if FACTOR_BYTES == 2
typedef ushort Bits;
#else
typedef FACTOR_TYPE Bits;
#endif

#define LOCAL_ADDRESS(pointer) "r"((uint)(size_t)(pointer))

/* These fill with zeros what is not inside, and then read nothing. */
INLINE void start_copy(local Bits *to, global const Bits *from, bool is_inside) {
  __asm__ volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"
                   :: LOCAL_ADDRESS(to), "l"(from), "r"(is_inside ? 16 : 0) : "memory");
}

INLINE void start_copy_of_one(local Bits *to, global const Bits *from, bool is_inside) {
#if FACTOR_BYTES == 2
  /* The instruction takes 4 bytes at least. */
  *to = is_inside ? *from : 0;
#else
  __asm__ volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;"
                   :: LOCAL_ADDRESS(to), "l"(from), "n"(FACTOR_BYTES), "r"(is_inside ? FACTOR_BYTES : 0) : "memory");
#endif
}

INLINE void end_slice(void) { __asm__ volatile("cp.async.commit_group;" ::: "memory"); }

INLINE void await_all_slices(void) { __asm__ volatile("cp.async.wait_group 0;" ::: "memory"); }

INLINE void await_oldest_slice(void) {
  __asm__ volatile("cp.async.wait_group %0;" :: "n"(STAGES - 2) : "memory");
  sync_group();
}

INLINE uint swap_word(uint word) {
  __asm__ volatile("shfl.sync.bfly.b32 %0, %0, 1, 31, -1;" : "+r"(word));
  return word;
}

#if FACTOR_BYTES == 2
#define STEP 16
#define SWAP(sum) as_float(swap_word(as_uint(sum)))
typedef uint4 Fragment;

/* Each eight lanes give the rows of one block. */
INLINE Fragment load_blocks(local const Bits *row, bool transposes) {
  uint x, y, z, w;
  if (transposes) {
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w) : LOCAL_ADDRESS(row) : "memory");
  } else {
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w) : LOCAL_ADDRESS(row) : "memory");
  }
  return (Fragment)(x, y, z, w);
}

INLINE void multiply_add(Sum *sums, Fragment a, uint2 b) {
  __asm__ volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                   : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                   : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
}

#else
#define STEP 8
#define SWAP(sum) as_double((uint2)(swap_word(as_uint2(sum).x), swap_word(as_uint2(sum).y)))
typedef PASTE(FACTOR_TYPE, 4) Fragment;

INLINE void multiply_add(Sum *sums, Fragment a, PASTE(FACTOR_TYPE, 2) b) {
  double4 left = convert_double4(a);
  double2 right = convert_double2(b);
  __asm__ volatile("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                   : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
                   : "d"(left.x), "d"(left.y), "d"(left.z), "d"(left.w), "d"(right.x), "d"(right.y));
}
#endif
`;
