/**
 * What the checker asks of the built-in library.
 *
 * The checker itself lowers the built-ins that are nodes of the IR: the work-item functions, `barrier` and the fences,
 * `atomic_*` and `atom_*`, `as_<type>`, `convert_<type>` without a suffix, `vec_step` and `printf`. It also defines the
 * standard macros (`INT_MAX`, `M_PI_F`, `NAN`, `CLK_LOCAL_MEM_FENCE`…). Every other built-in is OpenCL C source, compiled
 * the first time that a program calls it.
 */
import type { Type } from '../../ir/index.js';

/** One signature of a built-in function. */
export interface Overload {
  /** The checker picks the overload that needs the mildest conversions, and converts the arguments to these types. */
  readonly parameters: readonly Type[];
  /**
   * A translation unit that defines a function of the built-in's name with exactly these parameters. It may also hold
   * macros, constant tables and helpers, which are private to it.
   *
   * It may call any built-in, other overloads of its own name included, and the IR's intrinsics with two underscores
   * in front: `__sqrt(x)`, `__clz(x)`. A literal such as `0.5` is a `double` only if the device has that type.
   */
  source(): string;
}

/** What the device offers to the library. */
export interface LibraryTarget {
  /** Without it, no overload may mention `double`. */
  readonly fp64: boolean;
  /** Whether each operation on a `double` is a long routine. */
  readonly softwareDoubles: boolean;
}

/**
 * The overloads of `name`, or `undefined` if the library has no such function. It is asked once for each name and
 * target. Names that start with two underscores are the library's shared helpers, which users cannot call.
 */
export type Library = (name: string, target: LibraryTarget) => readonly Overload[] | undefined;
