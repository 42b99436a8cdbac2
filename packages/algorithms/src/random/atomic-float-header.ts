/** `<kernelport/atomic_float.h>`. */
export const atomicFloatHeader = `#ifndef KERNELPORT_ATOMIC_FLOAT_H
#define KERNELPORT_ATOMIC_FLOAT_H

/* Each function changes *target in one indivisible step, and returns what it held before. */

#ifdef __NV_CL_C_VERSION
#define KP_INTERNAL_ADD(space, ptx_space) \\
  static inline float kp_atomic_add_##space(volatile __##space float *target, float value) { \\
    float before; \\
    __asm__ volatile("atom." ptx_space ".add.f32 %0, [%1], %2;" : "=f"(before) : "l"((ulong)target), "f"(value) : "memory"); \\
    return before; \\
  }
#else
/* It compares bits, since a NaN never equals itself. Its first guess is 0, since a plain read would race with others. */
#define KP_INTERNAL_ADD(space, ptx_space) \\
  static inline float kp_atomic_add_##space(volatile __##space float *target, float value) { \\
    volatile __##space uint *word = (volatile __##space uint *)target; \\
    uint expected, found = 0; \\
    do { \\
      expected = found; \\
      found = atomic_cmpxchg(word, expected, as_uint(as_float(expected) + value)); \\
    } while (found != expected); \\
    return as_float(found); \\
  }
#endif

/* Positive floats are in the order of their bits as ints, and negative ones in the reverse order of their bits as uints. */
#define KP_INTERNAL_EXTREME(name, space, same_order, reverse_order) \\
  static inline float name##space(volatile __##space float *target, float value) { \\
    if (isnan(value)) return as_float(atomic_or((volatile __##space uint *)target, 0u)); \\
    if (as_int(value) >= 0) return as_float(same_order((volatile __##space int *)target, as_int(value))); \\
    return as_float(reverse_order((volatile __##space uint *)target, as_uint(value))); \\
  }

/* float kp_atomic_add_global(volatile global float *target, float value), and the same for min, max and local. */
KP_INTERNAL_ADD(global, "global")
KP_INTERNAL_ADD(local, "shared")
KP_INTERNAL_EXTREME(kp_atomic_min_, global, atomic_min, atomic_max)
KP_INTERNAL_EXTREME(kp_atomic_min_, local, atomic_min, atomic_max)
KP_INTERNAL_EXTREME(kp_atomic_max_, global, atomic_max, atomic_min)
KP_INTERNAL_EXTREME(kp_atomic_max_, local, atomic_max, atomic_min)

#undef KP_INTERNAL_ADD
#undef KP_INTERNAL_EXTREME
#endif
`;
