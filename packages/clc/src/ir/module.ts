/**
 * A checked program. The IR is immutable, so a pass builds new nodes; the functions of the built-in library are
 * shared between modules.
 */
import type { Sampler } from '@kernelport/core/plugin';
import type { Expression } from './expressions.js';
import type { Block } from './statements.js';
import type { NamedSpace, Type } from './types.js';

/** A place in the user's files, counted from 1; for code that came from a macro, where the macro was used. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** The `file` of locations inside the built-in library. Report the location of the user's call instead. */
export const libraryFile = '<built-in>';

/**
 * A variable is identified by its object. Its name is the user's, or a hint for a temporary, and need not be unique.
 * A private variable is a parameter or is declared by a statement; local and constant ones belong to the module. A
 * global one is held as a constant one that is only reached through its address, converted to a global pointer.
 */
export interface Variable {
  readonly name: string;
  readonly type: Type;
  readonly space: Exclude<NamedSpace, 'global'>;
  /** Set by an `aligned` attribute, where that asks for more than the type does. */
  readonly align?: number;
  /**
   * The value of a constant variable. It is made of `constant`, `zero`, `splat` and `construct`, and for a pointer of
   * `address`, `offset` and `convert` over other constant variables.
   */
  readonly initializer?: Expression;
  readonly location: Location;
}

/** A texture or a sampler of WebGPU. */
export interface Resource {
  readonly name: string;
  /** As WGSL writes it. */
  readonly type: string;
  /** What a launch binds to it: the image that is the kernel's argument at this position, or this sampler. */
  readonly argument: number | Required<Sampler>;
}

/** A use of an image whose result OpenCL C leaves undefined. */
export interface ImageMistake {
  readonly image: string;
  readonly access: 'read' | 'write';
  /** How many coordinates the image has. */
  readonly coordinates: number;
  /** Words to follow "reads the image". Without them, the mistake is a pixel outside it. */
  readonly problem?: string;
}

/** No function reaches itself through calls. A kernel may be called like any other function. */
export interface FunctionDefinition {
  /** Overloads share a name. */
  readonly name: string;
  /**
   * A `builtin` is the library's version of the OpenCL function `name`, for these parameter types. A back end may use an
   * instruction of its own instead, where that is exact enough.
   */
  readonly role: 'kernel' | 'helper' | 'builtin';
  /** Private variables, which the body may assign to. Structs are passed and returned by value. */
  readonly parameters: readonly Variable[];
  readonly result: Type;
  readonly body: Block;
  /** It writes only its own private variables, and has no barrier, fence, atomic or print. */
  readonly pure: boolean;
  /** It has the attribute `always_inline`. */
  readonly asksForInlining?: boolean;
  /** A kernel's `reqd_work_group_size`. */
  readonly requiredGroupSize?: readonly [number, number, number];
  /** On one of WGSL's texture functions, which has no body: what it takes before its parameters. */
  readonly resources?: readonly Resource[];
  /** On a built-in without a body that tells the checked device of this mistake. */
  readonly mistake?: ImageMistake;
  /** A kernel's `intel_reqd_sub_group_size` or `qcom_reqd_sub_group_size`. */
  readonly requiredSubGroupSize?: number;
  readonly location: Location;
}

/** What the `-cl-*` options allow. `-cl-fast-relaxed-math` sets all three. */
export interface MathOptions {
  /** Built-ins may have the precision of their `native_` forms. */
  readonly relaxed: boolean;
  /** No value is NaN or infinite. */
  readonly finiteOnly: boolean;
  /** Arithmetic may be reordered, and the sign of zero ignored. */
  readonly unsafe: boolean;
}

/** It lists only its kernels: the other functions, and the variables outside functions, are reached from them. */
export interface Module {
  /** In source order. */
  readonly kernels: readonly FunctionDefinition[];
  readonly math: MathOptions;
}
